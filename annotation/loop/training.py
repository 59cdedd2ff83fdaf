"""Brings a project's weak labels and model up to date with its items, codebook and gold."""

import time
import uuid
from typing import TYPE_CHECKING, Any

import numpy as np

from annotation.database import writing
from annotation.loop.learner import Learner
from annotation.loop.results import latest
from annotation.loop.snapshot import Snapshot
from annotation.models import Project, TrainedModel, WeakLabelling
from annotation.progress import Report
from learning import diagnostics
from learning.arrays import Bools, save_arrays
from learning.codebook import Question
from learning.decision import decide

if TYPE_CHECKING:
    from learning.classifier import Fit

ARRAY_FILES_KEPT = 3
MOST_DOUBTED = 200


def refresh(project: Project, report: Report, without_gold: bool = False) -> Learner:
    """Does only what is out of date, and leaves `project` as it stood when its data was read.

    With `without_gold`, a project that has no gold gets a model too, from its codebook alone.
    """
    with project.lock("learn"):
        report("Reading gold", 0, 0)
        project.refresh_from_db()
        learner = Learner(project, report)
        snapshot = learner.snapshot
        if not project.group_count:
            return learner
        weak, model = latest(WeakLabelling, project), latest(TrainedModel, project)
        # Gold only weighs the sources against each other, so it takes twice as much to be worth a new run.
        if not (weak and weak.stands_on(snapshot.weak_inputs()) and snapshot.size <= 2 * weak.trained_on):
            _label_weakly(learner)
        is_wanted = snapshot.has_gold or without_gold or model
        if is_wanted and not (model and model.stands_on(snapshot.provenance())):
            _train(learner, number=model.number + 1 if model else 1)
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
    _publish(WeakLabelling, learner.snapshot, arrays, counts)


def _train(learner: Learner, number: int) -> None:
    snapshot = learner.snapshot
    arrays, scores = {}, {}
    questions = snapshot.questions
    learner.load()
    started = time.perf_counter()
    for done, question in enumerate(questions):
        learner.report("Training", done, len(questions))
        fitted = learner.fit(question)
        arrays[f"{question.id}.probabilities"] = fitted.probabilities
        scores[question.id] = _score(snapshot, question, fitted)
    details = {"number": number, "encoder": learner.encoder.name, "device": learner.encoder.device}
    _publish(TrainedModel, snapshot, arrays, scores, seconds=time.perf_counter() - started, **details)


def _score(snapshot: Snapshot, question: Question, fitted: "Fit") -> dict[str, Any]:
    from learning.evaluation import evaluate

    training, test = snapshot.training[question.id], snapshot.test[question.id]
    is_tested = len(test.rows) > 0
    truth = test.chosen if is_tested else training.chosen
    guessed = fitted.probabilities[test.rows] if is_tested else fitted.held_out
    predicted = decide(question, guessed)
    unseen = decide(question, fitted.held_out)
    doubted = diagnostics.doubted(question, training.chosen, fitted.held_out, unseen)[:MOST_DOUBTED]
    ids = np.array([label.id for label in question.labels])
    return evaluate(question, truth, predicted, np.random.default_rng(0)) | {
        "method": "test" if is_tested else "cross-validated",
        "scored_items": len(truth),
        "test_items": len(test.rows),
        "training_items": len(training.rows),
        "disputed_test_items": snapshot.disputed_tests[question.id],
        "calibration": diagnostics.reliability(question, truth, guessed),
        "confusion": None if question.kind == "multi" else diagnostics.confusion(truth, predicted),
        # (group, the labels that the model would give it)
        "doubted": [(int(training.rows[row]), ids[unseen[row]].tolist()) for row in doubted],
    }


def _publish(
    kind: type[TrainedModel | WeakLabelling],
    snapshot: Snapshot,
    arrays: dict[str, Any],
    results: Any,
    **details: Any,
) -> None:
    project = snapshot.project
    file = f"runs/{uuid.uuid4().hex}.npz"
    save_arrays(project.folder / file, **arrays)
    with writing():
        kind.objects.create(
            project=project,
            file=file,
            results=results,
            trained_on=snapshot.size,
            **snapshot.provenance(),
            **details,
        )
    files = kind.objects.filter(project=project).order_by("-id").values_list("file", flat=True)
    for old in files[ARRAY_FILES_KEPT:]:
        (project.folder / old).unlink(missing_ok=True)
