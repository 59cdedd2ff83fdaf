"""The review queue, and what bulk resolution would do to it."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from analysis.aggregation import dawid_skene, majority
from annotation.access import COORDINATORS, Actor
from annotation.agreement.votes import independent_answers
from annotation.codebooks.choices import LabelSet
from annotation.codebooks.queries import codebook_of
from annotation.loop import results
from annotation.models import Draw, Event, Gold
from annotation.review import gold
from annotation.review.verdicts import Cause, Source, State, Verdict, Verdicts, gold_choices, news
from annotation.rounds.blindness import hidden_items

Pair = tuple[int, int]
METHODS = {"majority": ("majority vote", majority), "dawid-skene": ("Dawid-Skene", dawid_skene)}


@dataclass
class Dispute:
    item: int
    group: int
    is_test: bool
    contested: dict[int, LabelSet] = field(default_factory=dict)
    causes: set[str] = field(default_factory=set)

    @property
    def pairs(self) -> set[Pair]:
        return {pair for labels in self.contested.values() for pair in combinations(labels, 2)}


def disputes(actor: Actor, among: list[int] | None = None) -> list[Dispute]:
    actor.require(COORDINATORS)
    project = actor.project
    codebook, tests = codebook_of(project), set(gold.test_items(project))
    rows = gold.disputed(project).exclude(item_id__in=hidden_items(actor)).order_by("item_id")
    rows = rows if among is None else rows.filter(item_id__in=among)
    found: dict[int, Dispute] = {}
    for item, group, question, labels, cause in rows.values_list(
        "item_id", "item__group", "question", "labels", "cause"
    ):
        dispute = found.setdefault(item, Dispute(item, group, item in tests))
        dispute.contested[question] = codebook.read_set(labels)
        dispute.causes.add(cause)
    return list(found.values())


def pair_counts(found: list[Dispute]) -> Counter[Pair]:
    return Counter(pair for dispute in found for pair in dispute.pairs)


def in_teaching_order(actor: Actor, found: list[Dispute]) -> list[Dispute]:
    """Test items first, as scores wait for them. Then those whose ruling teaches the most.

    A ruling teaches the team when the same two labels are confused often or someone asked for one, and it
    teaches the model when that cannot choose between the labels either.
    """
    common = pair_counts(found)
    commonest = max(common.values(), default=1)
    predictions = results.predictions(actor.project)

    def lesson(dispute: Dispute) -> float:
        for_team = math.sqrt(max((common[pair] for pair in dispute.pairs), default=0) / commonest)
        for_team += Cause.DOUBT in dispute.causes
        if dispute.is_test or predictions is None:
            return for_team
        sure = [
            max((predictions.probability(label, dispute.group) or 0 for label in labels), default=1)
            for labels in dispute.contested.values()
        ]
        return for_team + 1 - min(sure)

    return sorted(found, key=lambda dispute: (not dispute.is_test, -lesson(dispute)))


class Proposal(NamedTuple):
    item: int
    verdicts: Verdicts
    confidence: float


def proposals(actor: Actor, method: str, threshold: float) -> list[Proposal]:
    """Settles differing answers only: a doubt or a conflict with a file asked for a person's judgement."""
    actor.require(COORDINATORS)
    project = actor.project
    codebook, hidden = codebook_of(project), set(hidden_items(actor))
    differing = gold.disputed(project).filter(cause=Cause.DISAGREEMENT)
    # A validator's objection is not among the blind answers, so no vote on those can settle it.
    items = (
        set(differing.exclude(draw__strategy=Draw.Strategy.RECHECK).values_list("item_id", flat=True))
        - hidden
    )
    standing = gold.standing(project, items)
    answers = independent_answers(project)
    # Answers from before an item was relabelled were given under another codebook.
    since = dict(
        differing.filter(draw__strategy=Draw.Strategy.RELABEL).values_list("item_id", "draw__round__number")
    )
    counting = answers.rounds >= [since.get(item, 0) for item in answers.items.tolist()] if since else None
    fresh: dict[int, dict[int, Verdict]] = defaultdict(dict)
    confidence: dict[int, float] = defaultdict(lambda: 1.0)
    for question in codebook.asked:
        votes = answers.votes(question, counting)
        consensus, scale = METHODS[method][1](votes), codebook.scale(question)
        voters = Counter(votes.units.tolist())
        for item, labels, sure, tied in zip(
            consensus.units.tolist(),
            consensus.labels,
            consensus.confidence.tolist(),
            consensus.tied,
            strict=True,
        ):
            before = standing[item].get(question.id) if item in items else None
            if before is None or before.cause != Cause.DISAGREEMENT or tied or sure < threshold:
                continue
            after = {**standing[item], **fresh[item]}
            is_ruled_out = question.when.keys() & after.keys() and not question.applies(gold_choices(after))
            if is_ruled_out or voters[item] < before.answers or any(scale[at].retired for at in labels):
                continue
            chosen = tuple(sorted(scale[position].id for position in labels))
            fresh[item][question.id] = Verdict(State.GOLD, chosen, Source.AGGREGATED, answers=voters[item])
            confidence[item] = min(confidence[item], sure)
    return [
        Proposal(item, news(codebook, standing[item], verdicts), confidence[item])
        for item, verdicts in fresh.items()
        if verdicts
    ]


def last_decision(actor: Actor) -> Event | None:
    """The person's latest decision that has not been undone."""
    decisions = actor.project.events.filter(
        member=actor.member, topic=Event.Topic.REVIEW, undoes=None, undone_by=None
    )
    return (
        decisions.filter(id__in=Gold.objects.exclude(event=None).values("event_id")).order_by("-id").first()
    )
