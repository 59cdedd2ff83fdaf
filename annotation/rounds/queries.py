"""How rounds are going."""

import json
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db.models import Count, Q, Sum
from django.shortcuts import get_object_or_404

from annotation.access import LABELLERS, Actor
from annotation.codebooks.choices import unpack
from annotation.codebooks.queries import codebook_of
from annotation.models import Answer, Assignment, Draw, Member, Participant, Project, Role, Round
from annotation.models.label_studio import StudioProject
from annotation.models.round import UNDER_WAY
from annotation.rounds import leases
from annotation.rounds.qualification import check_record
from annotation.wording import count

State = Assignment.State
LONGEST_PAUSE = timedelta(minutes=5)  # a longer gap between answers is a break, not work
SHORTEST_GAP_SECONDS = 0.05  # anything quicker is a script, whose pace tells nothing
PACE_SAMPLE = 300
RECENT_ANSWERS = 20


def round_numbered(project: Project, number: int) -> Round:
    return get_object_or_404(project.rounds, number=number)


@dataclass(frozen=True)
class Progress:
    round: Round
    answers: int
    wanted: int
    finished_items: int


def progress_of(rounds: list[Round]) -> list[Progress]:
    draws = Draw.objects.filter(round__in=rounds).values("round_id")
    sums = {
        row["round_id"]: row
        for row in draws.annotate(places=Sum("wanted"), unfinished=Count("id", filter=Q(waiting=True)))
    }
    done = Assignment.objects.filter(round__in=rounds, state=State.ANSWERED, correct=None)
    answers = dict(done.values_list("round_id").annotate(Count("id")))
    return [
        Progress(
            round,
            answers.get(round.pk, 0),
            sums[round.pk]["places"],
            round.size - sums[round.pk]["unfinished"],
        )
        if round.pk in sums
        else Progress(round, 0, 0, 0)
        for round in rounds
    ]


def strategies_in(round: Round) -> list[tuple[str, int]]:
    counted = round.draws.values_list("strategy").annotate(items=Count("id")).order_by("-items")
    return [(Draw.Strategy(strategy).label, items) for strategy, items in counted]


@dataclass(frozen=True)
class Pace:
    per_hour: float
    left: timedelta


def pace_of(progress: Progress) -> Pace | None:
    """Of the team while it works, from the gaps between its latest answers."""
    answers = Answer.objects.filter(assignment__round=progress.round, revision=1, skipped=False)
    times = answers.order_by("-id").values_list("created_at", flat=True)[:PACE_SAMPLE]
    gaps = [
        (later - earlier).total_seconds()
        for later, earlier in pairwise(times)
        if later - earlier < LONGEST_PAUSE
    ]
    if len(gaps) < 3 or statistics.fmean(gaps) < SHORTEST_GAP_SECONDS:
        return None
    gap = statistics.fmean(gaps)
    return Pace(3600 / gap, timedelta(seconds=gap * max(progress.wanted - progress.answers, 0)))


def team_of(round: Round) -> dict[Member, int | None]:
    """Who is expected to label, with their quotas. A coordinator counts once named, or once they begin."""
    named = set(round.participants.values_list("member_id", flat=True))
    team = {}
    for member in round.project.members.filter(role__in=LABELLERS).order_by("name"):
        offer = next((offer for offer in leases.offers(member) if offer.id == round.pk), None)
        if offer and (member.role == Role.ANNOTATOR or member.pk in named or offer.last_draw):
            team[member] = offer.quota
    return team


def obstacles(round: Round) -> list[str]:
    """Why the round cannot fill with the people that it has."""
    if round.status not in UNDER_WAY or round.kind == Round.Kind.QUALIFICATION:
        return []
    if StudioProject.objects.filter(round=round).exists():
        return []  # its people are in Label Studio
    team = {member.pk: quota for member, quota in team_of(round).items()}
    if not team:
        needs = f"has passed round {round.requires.number}" if round.requires else "can label in it"
        return [f"Nobody {needs} yet. Invite annotators, or label yourself."]
    finished = round.assignments.exclude(state=State.OPEN)
    used = Counter(
        dict(
            finished.filter(state=State.ANSWERED, correct=None).values_list("member_id").annotate(Count("id"))
        )
    )
    able = {member for member, quota in team.items() if quota is None or used[member] < quota}
    waiting = round.draws.filter(waiting=True)
    had: dict[int, set[int]] = defaultdict(set)
    answered: Counter[int] = Counter()
    skipped = set()
    for item, member, state in finished.filter(draw__waiting=True).values_list(
        "draw__item_id", "member_id", "state"
    ):
        had[item].add(member)
        answered[item] += state == State.ANSWERED
        if state == State.SKIPPED:
            skipped.add(item)
    if round.kind == Round.Kind.VALIDATION:
        for item, member in Answer.objects.filter(
            item__in=waiting.values("item_id"), known=False
        ).values_list("item_id", "member_id"):
            had[item].add(member)
    missing = {item: wanted - answered[item] for item, wanted in waiting.values_list("item_id", "wanted")}
    stuck = {item for item, places in missing.items() if len(able - had.get(item, set())) < places}

    found = []
    if short := len(stuck - skipped):
        found.append(
            f"{count(short, 'item')} cannot get enough answers from the"
            f" {count(len(team), 'person', 'people')} in this round."
            " Invite another annotator, label yourself, or close the round."
        )
    if passed_over := len(stuck & skipped):
        found.append(
            f"{count(passed_over, 'item')} cannot be finished because of skips."
            " Closing the round sends them to review."
        )
    if None not in team.values():
        capacity = sum(max((team[member] or 0) - used[member], 0) for member in able)
        if 0 < capacity < sum(missing.values()):
            found.append(
                f"Quotas leave room for {capacity:,} of the {sum(missing.values()):,} answers still wanted."
            )
    return found


def people_in(round: Round) -> list[dict[str, Any]]:
    team = {member.pk: quota for member, quota in team_of(round).items()} if round.status in UNDER_WAY else {}
    tallies = {
        row["member_id"]: row
        for row in round.assignments.values("member_id").annotate(
            answered=Count("id", filter=Q(state=State.ANSWERED, correct=None)),
            skipped=Count("id", filter=Q(state=State.SKIPPED)),
            extra=Count("id", filter=Q(state=State.EXTRA)),
            holding=Count("id", filter=Q(state=State.OPEN, leased_until__gt=time.time(), draw__waiting=True)),
        )
    }
    marks = marks_by_member(round.assignments.all())
    seconds = median_seconds(Answer.objects.filter(assignment__round=round))
    passed = dict(round.participants.values_list("member_id", "passed"))
    people = []
    for member in round.project.members.filter(pk__in=[*team, *tallies]).order_by("name"):
        own = marks.get(member.pk, [])
        people.append(
            {
                **tallies.get(member.pk, {}),
                "member": member,
                "quota": team.get(member.pk),
                "seconds": seconds.get(member.pk),
                "marks": len(own),
                "right": sum(own),
                "drifts": round.kind != Round.Kind.QUALIFICATION and check_record(own, round.pass_mark)[1],
                "passed": passed.get(member.pk),
            }
        )
    return people


def marks_by_member(assignments: Any) -> dict[int, list[bool]]:
    marks = defaultdict(list)
    for member, correct in (
        assignments.exclude(correct=None).order_by("id").values_list("member_id", "correct")
    ):
        marks[member].append(correct)
    return marks


def median_seconds(answers: Any) -> dict[int, float]:
    times = defaultdict(list)
    for member, seconds in (
        answers.filter(revision=1, skipped=False).exclude(seconds=None).values_list("member_id", "seconds")
    ):
        times[member].append(seconds)
    return {member: statistics.median(values) for member, values in times.items()}


def drifting(round: Round) -> list[str]:
    if not round.check_share:
        return []
    marks = marks_by_member(round.assignments.all())
    members = round.project.members.filter(pk__in=marks).exclude(role="")
    return [member.name for member in members if check_record(marks[member.pk], round.pass_mark)[1]]


def work_of(actor: Actor) -> dict[str, Any]:
    """What the labelling screen says about a person's own progress."""
    member = actor.person(LABELLERS)
    offers = leases.offers(member)
    running = [offer for offer in offers if offer.status == Round.Status.OPEN]
    own = Assignment.objects.filter(member=member, round_id__in=[offer.id for offer in running])
    results = Participant.objects.filter(member=member).exclude(passed=None).order_by("-round_id").first()
    return {
        "answered": own.exclude(state=State.OPEN).count(),
        "left": sum(leases.items_left(member, offer) for offer in running),
        "paused": len(running) < len(offers),
        "qualification": results and _result(results),
    }


def _result(participant: Participant) -> dict[str, Any]:
    marks = marks_by_member(participant.round.assignments.filter(member=participant.member))[
        participant.member_id
    ]
    return {"passed": participant.passed, "right": sum(marks), "items": len(marks)}


def recent_answers(actor: Actor) -> list[tuple[leases.Held, dict[str, Any]]]:
    """A person's own latest answers, newest first, which they may still change."""
    answers = Answer.objects.filter(member=actor.person(LABELLERS), assignment__isnull=False)
    answers = answers.select_related("item", "assignment__round", "assignment__draw").order_by("-id")
    latest: dict[int, tuple[leases.Held, dict[str, Any]]] = {}
    for answer in answers[: 3 * RECENT_ANSWERS]:
        turn, item = answer.assignment, answer.item
        if turn and turn.pk not in latest and turn.round.kind != Round.Kind.QUALIFICATION:
            shown = "" if answer.known else turn.draw.reference
            cells = (
                item.key,
                item.text,
                item.context,
                item.author,
                item.created_at,
                json.dumps(item.metadata),
            )
            given = {name: getattr(answer, name) for name in ("skipped", "doubt", "comment")}
            given["labels"] = codebook_of(actor.project).named(unpack(answer.labels))
            latest[turn.pk] = leases.Held(turn.pk, turn.round.number, turn.round.kind, shown, *cells), given
    return list(latest.values())[:RECENT_ANSWERS]
