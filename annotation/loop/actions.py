from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from annotation.access import COORDINATORS, READERS, Actor
from annotation.database import writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.jobs.actions import enqueue, request_learning
from annotation.loop import deep, queries, results, training
from annotation.models import Event, Item, Job, Project, TrainedModel
from annotation.models.run import FAST
from annotation.progress import Report
from annotation.review import gold
from annotation.review.actions import record
from annotation.review.verdicts import Cause, dispute
from annotation.rounds.blindness import hidden_items, note_seen
from annotation.wording import count
from learning.errors import LearningError
from learning.models import Settings, check

LONGEST_TRIAL = 50_000
MOST_SEEDS = 5


def train(actor: Actor, report: Report, name: str = FAST, settings: Settings | None = None) -> TrainedModel:
    """Does the work itself, where `start_training` leaves it to the worker."""
    settings = settings or Settings()
    _check_training(actor, name, settings)
    if name == FAST:
        training.refresh(actor.project, report, without_gold=True)
        model = results.models_of(actor.project).filter(name=FAST).latest("number")
    else:
        model = deep.train(actor.project, name, settings, report)
    with writing():
        request_learning(actor.project)  # the worker adds the learning curve
    return model


def start_training(actor: Actor, name: str, settings: Settings, seeds: int = 1) -> list[Job]:
    """One run for each of so many seeds, counted up from that of the settings."""
    _check_training(actor, name, settings)
    if not 1 <= seeds <= MOST_SEEDS:
        raise Refused(f"The number of seeds must be from 1 to {MOST_SEEDS}.")
    with writing():
        if name == FAST:
            return [enqueue(actor.project, Job.Kind.LEARN, actor.member)]
        each = (asdict(replace(settings, seed=(settings.seed + step) % 2**32)) for step in range(seeds))
        return [
            enqueue(actor.project, Job.Kind.TRAIN, actor.member, model=name, settings=own, follows=False)
            for own in each
        ]


def _check_settings(name: str, settings: Settings) -> None:
    try:
        check(name, settings)
    except LearningError as error:
        raise Refused(str(error)) from error


def _check_training(actor: Actor, name: str, settings: Settings) -> None:
    actor.require(COORDINATORS)
    _check_settings(name, settings)
    if not gold.settled(actor.project).exists():
        raise Refused(deep.NO_GOLD)


def set_follower(actor: Actor, name: str, settings: Settings | None = None) -> None:
    """Chooses the model that is retrained after each gold batch: a deep model's name, `auto` or `none`."""
    actor.require(COORDINATORS)
    if name == FAST:
        raise Refused("The fast model always retrains. Choose a deep model to follow it.")
    if name not in ("auto", "none"):
        _check_settings(name, settings or Settings())
    chosen = {"deep_model": name, "deep_settings": asdict(settings) if settings else {}}
    with writing():
        if Project.objects.filter(pk=actor.project.pk).exclude(**chosen).update(**chosen):
            actor.log(Event.Topic.PROJECT, f"Set the model that follows each gold batch to {name}")
            request_learning(actor.project)


def check_may_download(actor: Actor) -> None:
    actor.require(READERS)
    if hidden_items(actor).exists():
        raise Refused(
            "A model would give you its predictions for items that you could still label blind. Finish the"
            " open round, or step out of it."
        )
    note_seen(actor)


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
        model = results.in_use(actor.project)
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
