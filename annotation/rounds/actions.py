from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.db.models import Max

from annotation.access import COORDINATORS, LABELLERS, Actor
from annotation.codebooks.queries import codebook_of
from annotation.database import chunks, writing
from annotation.errors import Refused
from annotation.jobs.actions import cancel_drawing, enqueue
from annotation.models import Assignment, Event, Job, Member, Participant, Role, Round
from annotation.models.round import UNDER_WAY
from annotation.progress import Report, silent
from annotation.review import gold
from annotation.rounds import answering, drawing, leases, settling
from annotation.wording import count, listing, quote

Kind, Status, Selection = Round.Kind, Round.Status, Round.Selection
LARGEST_ROUND = 1_000_000
MOST_OVERLAP = 100


@dataclass(frozen=True)
class Plan:
    size: int
    kind: str = Kind.LABEL
    selection: str = Selection.AUTO
    criteria: dict[str, Any] = field(default_factory=dict)
    overlap: int = 1
    overlap_share: float = 1
    extra_opinion: bool = False
    suggestions: bool = False
    quota: int | None = None
    check_share: float = 0
    pass_mark: float = 0.8
    requires: int | None = None
    """The number of a qualification round that annotators must have passed."""
    people: Mapping[str, int | None] = field(default_factory=dict)
    """Name -> own quota. Empty: everyone who labels."""


def start_round(actor: Actor, plan: Plan) -> Round:
    """Draws at once if no model is involved; otherwise the worker draws, and the round opens then."""
    with writing():
        round = _create(actor, plan)
        if drawing.needs_learning(round):
            enqueue(actor.project, Job.Kind.DRAW, actor.member, round=round.pk)
            return round
    drawing.draw(round, silent)
    return round


def draw_round(
    actor: Actor, plan: Plan, report: Report = silent, rng: np.random.Generator | None = None
) -> Round:
    """Does all of the work itself, training included."""
    with writing():
        round = _create(actor, plan)
    drawing.draw(round, report, rng)
    return round


def _create(actor: Actor, plan: Plan) -> Round:
    actor.require(COORDINATORS)
    project = actor.project
    project.refresh_from_db()
    _check(plan)
    if not project.item_count:
        raise Refused("There are no items yet. Import some first.")
    settings = {name: value for name, value in vars(plan).items() if name not in ("people", "requires")}
    if plan.kind != Kind.LABEL:
        settings |= {
            "selection": Selection.RANDOM,
            "suggestions": False,
            "check_share": 0,
            "extra_opinion": False,
        }
    if plan.kind in (Kind.FINAL, Kind.QUALIFICATION):
        settings |= {"overlap": 1, "overlap_share": 1, "quota": None}
    people = _people(actor, plan)
    round = Round.objects.create(
        project=project,
        number=(project.rounds.aggregate(last=Max("number"))["last"] or 0) + 1,
        everyone=not people,
        requires=_qualification(actor, plan.requires),
        created_by=actor.member,
        **settings,
    )
    Participant.objects.bulk_create(
        Participant(round=round, member=member, quota=quota) for member, quota in people
    )
    actor.log(Event.Topic.ROUND, f"Started round {round.number}: {round.get_kind_display().lower()}")
    return round


def _check(plan: Plan) -> None:
    limits = [
        ("The size", plan.size, 1, LARGEST_ROUND),
        ("The overlap", plan.overlap, 1, MOST_OVERLAP),
        ("The share with overlap", plan.overlap_share, 0, 1),
        ("The share of check items", plan.check_share, 0, 0.5),
        ("The pass mark", plan.pass_mark, 0, 1),
        *(
            ("A quota", quota, 1, LARGEST_ROUND)
            for quota in (plan.quota, *plan.people.values())
            if quota is not None
        ),
    ]
    for name, value, least, most in limits:
        if not least <= value <= most:
            raise Refused(f"{name} must be from {least} to {most:,}.")
    if plan.kind == Kind.LABEL:
        if plan.selection == Selection.SEARCH and not any(plan.criteria.values()):
            raise Refused("Give words to search for, or a filter.")
        if plan.selection not in (Selection.SEARCH, Selection.RELABEL) and any(plan.criteria.values()):
            raise Refused(
                "A search or filter applies only when items are selected by search or for relabelling."
            )
        if plan.suggestions and plan.selection in (Selection.SEARCH, Selection.COVERAGE, Selection.RELABEL):
            raise Refused("Suggestions are for rounds drawn automatically or at random.")


def _people(actor: Actor, plan: Plan) -> list[tuple[Member, int | None]]:
    roles = {Kind.FINAL.value: COORDINATORS, Kind.QUALIFICATION.value: (Role.ANNOTATOR,)}.get(
        plan.kind, LABELLERS
    )
    able = {member.name: member for member in actor.project.members.filter(role__in=roles)}
    for name in plan.people.keys() - able.keys():
        raise Refused(
            f"{quote(name)} cannot label in this round. It is open to: {listing(able) or 'nobody yet'}."
        )
    if plan.kind == Kind.FINAL and not plan.people:
        if not able:
            raise Refused("A final pass needs a coordinator. Invite one first.")
        return [(member, None) for member in ([actor.member] if actor.member else able.values())]
    return [(able[name], quota) for name, quota in plan.people.items()]


def _qualification(actor: Actor, number: int | None) -> Round | None:
    if number is None:
        return None
    found = actor.project.rounds.filter(number=number, kind=Kind.QUALIFICATION).first()
    if found is None:
        raise Refused(f"Round {number} is not a qualification round.")
    return found


def set_paused(actor: Actor, round: Round, paused: bool) -> None:
    actor.require(COORDINATORS)
    with writing():
        status = Status.PAUSED if paused else Status.OPEN
        if not Round.objects.filter(pk=round.pk, status__in=UNDER_WAY).update(status=status):
            raise Refused(f"{round} is not under way.")
        actor.log(Event.Topic.ROUND, f"{'Paused' if paused else 'Resumed'} round {round.number}")


def close_round(actor: Actor, round: Round) -> None:
    """Items with some answers or skips go to review. Those with none can be drawn again."""
    actor.require(COORDINATORS)
    with writing():
        round.refresh_from_db()
        project = round.project
        if round.status == Status.CLOSED:
            return
        if round.status == Status.DRAWING:
            cancel_drawing(round)
            actor.log(Event.Topic.ROUND, f"Withdrew round {round.number}")
            round.delete()
            return
        waiting = round.draws.filter(waiting=True)
        begun = waiting.filter(assignments__answers__isnull=False).distinct()
        facts = begun.values_list("item_id", "id", "wanted", "got_extra_opinion", "strategy", "reference")
        for rows in chunks(list(facts)):
            draws = {item: settling.Drawn._make((*row, round.kind, round.gold_mark)) for item, *row in rows}
            answers, standing = (
                answering.given_on([draw.id for draw in draws.values()]),
                gold.standing(project, draws),
            )
            verdicts = (
                (
                    item,
                    settling.settle(
                        codebook_of(project), draw, list(answers[draw.id].values()), standing[item]
                    ),
                )
                for item, draw in draws.items()
            )
            gold.append(project, verdicts)
        unfinished = waiting.update(waiting=False)
        settling.finish(round)
        actor.log(
            Event.Topic.ROUND, f"Closed round {round.number} with {count(unfinished, 'item')} unfinished"
        )


def step_out(actor: Actor, round: Round) -> None:
    """For good: the coordinator gives up labelling in this round, and so may see all of it."""
    member = actor.person(COORDINATORS)
    with writing():
        Participant.objects.update_or_create(round=round, member=member, defaults={"quota": 0})
        Assignment.objects.filter(round=round, member=member, state=Assignment.State.OPEN).update(
            leased_until=0
        )
        actor.log(Event.Topic.ROUND, f"Stepped out of labelling in round {round.number}")


def next_assignments(actor: Actor) -> list[leases.Held]:
    member = actor.person(LABELLERS)
    with writing():
        return leases.top_up(member)


def answer(user: int, assignment: int, submission: answering.Submission) -> dict[str, Any]:
    """The permission check is part of loading the assignment: it must be this user's, and they must label."""
    with writing():
        return answering.store(user, assignment, submission)
