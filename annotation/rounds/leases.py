"""Hands out work.

This and `answering` run for every key press, so they are written in SQL: building the same queries
through the ORM costs several times what running them does. CROSS JOIN fixes SQLite's order of tables
where it would otherwise read all of a person's or a round's work.
"""

import random
import time
from typing import Any, NamedTuple

from django.conf import settings

from annotation.database import execute, select
from annotation.models import Member, Role, Round

MOST_HELD = 5
FEWEST_HELD = 3  # topping up in steps spares two of three calls a write to disk


class Offer(NamedTuple):
    """A round that is open to a person."""

    id: int
    kind: str
    status: str
    selection: str
    check_share: float
    quota: int | None
    last_draw: int
    held: int
    first_expiry: float | None


class Held(NamedTuple):
    id: int
    round: int
    kind: str
    shown: str
    key: str
    text: str
    context: str
    author: str
    created_at: str
    metadata: str


_IS_HELD = "a.member_id = %(member)s AND a.state = 'open' AND a.leased_until > %(now)s"
_IS_NEEDED = "(d.waiting OR d.strategy = 'known')"

_OFFERS = f"""
    SELECT r.id, r.kind, r.status, r.selection, r.check_share, COALESCE(p.quota, r.quota),
        (SELECT COALESCE(MAX(a.draw_id), 0) FROM annotation_assignment a
            WHERE a.member_id = %(member)s AND a.round_id = r.id),
        (SELECT COUNT(*) FROM annotation_assignment a JOIN annotation_draw d ON d.id = a.draw_id
            WHERE a.round_id = r.id AND {_IS_HELD} AND {_IS_NEEDED}),
        (SELECT MIN(a.leased_until) FROM annotation_assignment a WHERE a.round_id = r.id AND {_IS_HELD})
    FROM annotation_round r
    LEFT JOIN annotation_participant p ON p.round_id = r.id AND p.member_id = %(member)s
    WHERE r.project_id = %(project)s AND r.status IN ('open', 'paused') AND r.number > %(sighted)s
        AND (r.everyone OR p.id IS NOT NULL) AND COALESCE(p.quota, 1) > 0
        AND NOT (r.kind = 'qualification' AND %(coordinates)s)
        AND (r.requires_id IS NULL OR %(coordinates)s OR EXISTS (
            SELECT 1 FROM annotation_participant q
            WHERE q.round_id = r.requires_id AND q.member_id = %(member)s AND q.passed))
    ORDER BY r.kind <> 'qualification', r.number
"""

_HELD = f"""
    SELECT a.id, r.number, r.kind, CASE WHEN d.strategy = 'known' THEN '' ELSE d.reference END,
        i.key, i.text, i.context, i.author, i.created_at, i.metadata
    FROM annotation_assignment a
    JOIN annotation_round r ON r.id = a.round_id
    JOIN annotation_draw d ON d.id = a.draw_id
    JOIN annotation_item i ON i.id = d.item_id
    WHERE a.round_id IN ({{rounds}}) AND {_IS_HELD} AND {_IS_NEEDED}
    ORDER BY a.id
"""

_NOT_MINE = """NOT EXISTS (
    SELECT 1 FROM annotation_assignment a WHERE a.draw_id = d.id AND a.member_id = %(member)s
        AND (a.state <> 'open' OR a.leased_until > %(now)s))"""
_NEW_TO_ME = """(NOT %(new_only)s OR NOT EXISTS (
    SELECT 1 FROM annotation_answer n
    WHERE n.item_id = d.item_id AND +n.member_id = %(member)s AND NOT n.known))"""
_HAS_PLACE = """d.waiting AND d.wanted > (
    SELECT COUNT(*) FROM annotation_assignment a WHERE a.draw_id = d.id
        AND (a.state = 'answered' OR a.state = 'open' AND a.leased_until > %(now)s))"""
# What a person has passed over was full then. Only a lapse, a skip or an extra opinion makes room again.
_MAY_HAVE_REOPENED = """d.id IN (
    SELECT a.draw_id FROM annotation_member m CROSS JOIN annotation_assignment a
        WHERE a.member_id = m.id AND m.project_id = %(project)s AND a.round_id = %(round)s
            AND a.state = 'open' AND a.leased_until <= %(now)s
    UNION ALL SELECT a.draw_id FROM annotation_assignment a
        WHERE a.round_id = %(round)s AND a.state = 'skipped'
    UNION ALL SELECT e.id FROM annotation_round r CROSS JOIN annotation_draw e
        WHERE e.round_id = r.id AND r.id = %(round)s
            AND r.extra_opinion AND e.waiting AND e.got_extra_opinion)"""
_IS_KNOWN = "d.project_id = %(project)s AND d.strategy = 'known'"

# Finding a place and taking it is one statement, so two people cannot take the same one.
_LEASE = """
    INSERT INTO annotation_assignment (draw_id, round_id, member_id, state, leased_until, informed)
    SELECT d.id, d.round_id, %(member)s, 'open', %(until)s, %(informed)s OR d.reference <> '' OR EXISTS (
        SELECT 1 FROM annotation_draw e CROSS JOIN annotation_assignment a
        WHERE a.draw_id = e.id AND e.item_id = d.item_id AND a.member_id = %(member)s AND a.informed)
    FROM annotation_draw d
    WHERE d.round_id = %(round)s AND {condition}
    ORDER BY d.id LIMIT %(count)s
    ON CONFLICT (draw_id, member_id) DO UPDATE SET leased_until = excluded.leased_until
"""
_IS_FREE = f"{_HAS_PLACE} AND {_NOT_MINE} AND {_NEW_TO_ME}"
_LEASE_AHEAD = _LEASE.format(condition=f"d.id > %(last_draw)s AND {_IS_FREE}")
_LEASE_BEHIND = _LEASE.format(condition=f"{_MAY_HAVE_REOPENED} AND {_IS_FREE}")
_LEASE_KNOWN = _LEASE.format(condition=f"{_IS_KNOWN} AND {_NOT_MINE} AND {_NEW_TO_ME}")

_RENEW = f"""
    UPDATE annotation_assignment AS a SET leased_until = %(until)s WHERE a.round_id = %(round)s AND {_IS_HELD}
"""

_USED = """
    SELECT COUNT(*) FROM annotation_assignment a JOIN annotation_draw d ON d.id = a.draw_id
    WHERE a.member_id = %(member)s AND a.round_id = %(round)s AND d.strategy <> 'known'
        AND (a.state = 'answered' OR a.state = 'open' AND a.leased_until > %(now)s AND d.waiting)
"""

_LEFT = """
    SELECT COUNT(*) FROM annotation_draw d
    WHERE d.round_id = %(round)s AND {condition} AND {new_to_me} AND NOT EXISTS (
        SELECT 1 FROM annotation_assignment a
        WHERE a.draw_id = d.id AND a.member_id = %(member)s AND a.state <> 'open')
"""


def _parameters(member: Member) -> dict[str, Any]:
    now = time.time()
    return {
        "member": member.pk,
        "project": member.project_id,
        "sighted": member.sighted_through,
        "coordinates": member.role == Role.COORDINATOR,
        "now": now,
        "until": now + settings.LEASE_SECONDS,
    }


def offers(member: Member) -> list[Offer]:
    """The open and paused rounds in which this person may label."""
    if member.role not in (Role.ANNOTATOR, Role.COORDINATOR):
        return []
    return [Offer._make(row) for row in select(_OFFERS, _parameters(member))]


def top_up(member: Member) -> list[Held]:
    """Renews and tops up the person's leases, and returns them. Call inside a transaction."""
    running = [offer for offer in offers(member) if offer.status == Round.Status.OPEN]
    if not running:
        return []
    parameters = _parameters(member)
    held = sum(offer.held for offer in running)
    needed = MOST_HELD - held if held < FEWEST_HELD else 0
    for offer in running:
        in_round = parameters | {"round": offer.id}
        if offer.first_expiry and offer.first_expiry < parameters["now"] + settings.LEASE_SECONDS / 2:
            execute(_RENEW, in_round)
        if needed > 0:
            needed -= _lease(offer, needed, in_round)
    rounds = ", ".join(str(offer.id) for offer in running)
    return [Held._make(row) for row in select(_HELD.format(rounds=rounds), parameters)]


def _lease(offer: Offer, count: int, parameters: dict[str, Any]) -> int:
    def take(sql: str, count: int, new_only: bool = False) -> int:
        # Whoever chose items by their gold label cannot label them blind.
        informed = parameters["coordinates"] and offer.selection == Round.Selection.RELABEL
        limits = {"count": count, "last_draw": offer.last_draw, "new_only": new_only, "informed": informed}
        return execute(sql, parameters | limits) if count > 0 else 0

    if offer.kind == Round.Kind.QUALIFICATION:
        return take(_LEASE_KNOWN, count)
    if offer.quota is not None:
        count = min(count, offer.quota - select(_USED, parameters)[0][0])
    validates = offer.kind == Round.Kind.VALIDATION
    # Starting after the person's last item avoids rereading all that they are ahead of the others by.
    taken = take(_LEASE_AHEAD, count, validates)
    if offer.last_draw:
        taken += take(_LEASE_BEHIND, count - taken, validates)
    checks = (
        0 if parameters["coordinates"] else sum(random.random() < offer.check_share for _ in range(taken))
    )
    # In a small team everyone has answered all the gold, so an item may have to come a second time.
    unseen = take(_LEASE_KNOWN, checks, new_only=True)
    return taken + unseen + take(_LEASE_KNOWN, checks - unseen)


def items_left(member: Member, offer: Offer) -> int:
    """At most this many are still to do for this person; others may take some first."""
    parameters = _parameters(member) | {"round": offer.id, "new_only": offer.kind == Round.Kind.VALIDATION}
    condition = _IS_KNOWN if offer.kind == Round.Kind.QUALIFICATION else "d.waiting"
    left = int(select(_LEFT.format(condition=condition, new_to_me=_NEW_TO_ME), parameters)[0][0])
    if offer.quota is None or offer.kind == Round.Kind.QUALIFICATION:
        return left
    answered = select(_USED, parameters | {"now": float("inf")})[0][0]
    return max(min(left, offer.quota - int(answered)), 0)
