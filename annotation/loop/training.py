"""Brings a project's weak labels and model up to date with its items, codebook and gold."""

import time
from typing import Any

from annotation.database import writing
from annotation.loop import handover, results, storage
from annotation.loop.learner import Learner
from annotation.loop.scoring import Outcome, scored
from annotation.models import Project, TrainedModel, WeakLabelling
from annotation.progress import Report
from learning.arrays import Bools
from learning.codebook import Question


def refresh(
    project: Project, report: Report, without_gold: bool = False, reconsider: bool = False
) -> Learner:
    """Does only what is out of date, and leaves `project` as it stood when its data was read.

    With `without_gold`, a project that has no gold gets a model too, from its codebook alone. With
    `reconsider`, the deep models are weighed against the fast one even if that is up to date.
    """
    with project.lock("learn"):
        return refresh_locked(project, report, without_gold, reconsider)


def refresh_locked(project: Project, report: Report, without_gold: bool, reconsider: bool = False) -> Learner:
    report("Reading gold", 0, 0)
    project.refresh_from_db()
    learner = Learner(project, report)
    snapshot = learner.snapshot
    if not project.group_count:
        return learner
    weak, fast = results.weak_labels(project), results.newest_fast(project)
    # Gold only weighs the sources against each other, so it takes twice as much to be worth a new run.
    if not (weak and weak.run.stands_on(snapshot.weak_inputs()) and snapshot.size <= 2 * weak.run.trained_on):
        _label_weakly(learner)
    is_current = (
        fast and fast.stands_on(snapshot.provenance()) and fast.has_arrays and results.predictions(project)
    )
    if (snapshot.has_gold or without_gold or fast) and (reconsider or not is_current):
        _train(learner, fast if is_current else None)
    return learner


def _label_weakly(learner: Learner) -> None:
    questions = learner.snapshot.questions
    arrays: dict[str, Any] = {}
    counts = {}
    found: dict[int, tuple[Question, Bools]] = {}
    learner.load()
    for done, question in enumerate(questions):
        learner.report("Finding weak labels", done, len(questions))
        weak = learner.weak_labels(question)
        for parent_id, wanted in question.when.items():
            parent, above = found[parent_id]
            applies = above[:, [label.id in wanted for label in parent.labels]].any(axis=1)
            weak.chosen[above.any(axis=1) & ~applies] = False
        found[question.id] = question, weak.chosen
        arrays |= {f"{question.id}.{name}": array for name, array in weak.as_arrays().items()}
        counts[question.id] = {
            "covered": int(weak.chosen.any(axis=1).sum()),
            "labels": weak.chosen.sum(axis=0).tolist(),
        }
    run = storage.new_run(WeakLabelling, learner.snapshot, arrays, results=counts)
    with writing():
        run.save()
    storage.prune(learner.project)


def _train(learner: Learner, fast: TrainedModel | None) -> None:
    """`fast` is the run that this one would repeat, if there is one."""
    snapshot = learner.snapshot
    learner.load()
    started, outcomes = time.perf_counter(), []
    for done, question in enumerate(snapshot.questions):
        learner.report("Training", done, len(snapshot.questions))
        fitted = learner.fit(question)
        outcomes.append(
            Outcome(question, fitted.probabilities, snapshot.training[question.id], fitted.held_out)
        )
    fast = fast or storage.new_run(
        TrainedModel,
        snapshot,
        {f"{each.question.id}.probabilities": each.probabilities for each in outcomes},
        encoder=learner.encoder.name,
        device=learner.encoder.device,
        seconds=time.perf_counter() - started,
        **scored(learner, outcomes, "cross-validated"),
    )
    best, before = handover.successor(learner, outcomes) or fast, results.in_use(learner.project)
    if (
        fast.pk
        and not best.pk
        and before
        and before.settings == best.settings
        and before.number > fast.number
    ):
        best.path.unlink()  # the same blend again
        return
    with writing():
        for model in (fast, best):
            if not model.pk:
                storage.add(model)
        storage.take_into_use(best)
    storage.prune(learner.project)
