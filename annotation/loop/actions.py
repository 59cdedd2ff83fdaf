from collections.abc import Collection
from typing import Any

from annotation.access import COORDINATORS, READERS, Actor
from annotation.database import writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.jobs.actions import enqueue, request_learning
from annotation.loop import queries, results, training
from annotation.loop.snapshot import take_snapshot
from annotation.models import Item, Job, TrainedModel
from annotation.progress import Report
from annotation.review.actions import record
from annotation.review.verdicts import Cause, dispute
from annotation.rounds.blindness import hidden_items
from annotation.wording import count

LONGEST_TRIAL = 50_000


def train(actor: Actor, report: Report) -> TrainedModel:
    """Does the work itself, where `jobs.actions.retrain` leaves it to the worker."""
    actor.require(COORDINATORS)
    if not take_snapshot(actor.project).has_gold:
        raise Refused("There is no gold to train on yet. Run a round, or import gold.")
    bring_up_to_date(actor, report, with_model=True)
    with writing():
        request_learning(actor.project)  # the worker adds the learning curve
    return TrainedModel.objects.filter(project=actor.project).latest("number")


def bring_up_to_date(actor: Actor, report: Report, with_model: bool) -> None:
    actor.require(COORDINATORS)
    training.refresh(actor.project, report, without_gold=with_model)


def probe(actor: Actor, what: str, **arguments: Any) -> Job:
    """Asks the worker. It replaces the person's earlier probe of this kind."""
    member = actor.person(READERS)
    if not actor.project.item_count:
        raise Refused("There are no items yet. Import some first.")
    with writing():
        actor.project.jobs.filter(kind=Job.Kind.PROBE, member=member, arguments__what=what).delete()
        return enqueue(actor.project, Job.Kind.PROBE, member, what=what, given=arguments)


def try_text(actor: Actor, text: str) -> Job:
    actor.require(READERS)
    if not 0 < len(text.strip()) <= LONGEST_TRIAL:
        raise Refused(f"Type a text of up to {LONGEST_TRIAL:,} characters.")
    if fold(text) in map(
        fold, Item.objects.filter(id__in=hidden_items(actor)).values_list("text", flat=True)
    ):
        raise Refused("This text is still open to you in a round.")
    return probe(actor, "predict", text=text)


def send_doubted_to_review(actor: Actor, question: int, items: Collection[int]) -> int:
    actor.require(COORDINATORS)
    with writing():
        actor.project.refresh_from_db()
        model = results.latest(TrainedModel, actor.project)
        verdicts = [
            (
                each.item.pk,
                {question: dispute(Cause.MODEL, [each.gold.labels, each.predicted], each.gold.answers)},
            )
            for each in (queries.doubted_gold(actor, model, question) if model else [])
            if each.item.pk in items
        ]
        if verdicts:
            record(actor, f"Sent {count(len(verdicts), 'item')} that {model} doubts to review", verdicts, "")
    return len(verdicts)
