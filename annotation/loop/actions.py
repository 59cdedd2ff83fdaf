from annotation.access import COORDINATORS, Actor
from annotation.errors import Refused
from annotation.loop import results, training
from annotation.models import TrainedModel
from annotation.progress import Report


def train(actor: Actor, report: Report) -> TrainedModel:
    """Does the work itself, where `jobs.actions.retrain` leaves it to the worker."""
    actor.require(COORDINATORS)
    if not training.take_snapshot(actor.project).size:
        raise Refused(
            "There is no gold to train on yet, outside the test reserve. Run a round, or import gold."
        )
    training.refresh(actor.project, report)
    model = results.latest(TrainedModel, actor.project)
    if model is None:
        raise Refused("The gold was withdrawn before training began.")
    return model


def bring_up_to_date(actor: Actor, report: Report, needs_gold: bool) -> None:
    """With `needs_gold`, a project that has none is left as it is, since no model could come of it."""
    actor.require(COORDINATORS)
    if not needs_gold or training.take_snapshot(actor.project).size:
        training.refresh(actor.project, report)
