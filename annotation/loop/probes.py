"""Questions from a page that need the encoder. The worker answers them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from annotation.errors import Refused
from annotation.loop import portable, results, training
from annotation.loop.learner import Learner
from annotation.models import Project
from annotation.progress import Report
from learning.arrays import Floats
from learning.codebook import Question
from learning.decision import decide
from learning.models import load

THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7)
LABELS_SHOWN = 5


def predict(project: Project, report: Report, text: str) -> list[dict[str, Any]]:
    learner = training.refresh(project, report, without_gold=True)
    found = []
    choices: dict[int, list[int]] = {}
    for question, probabilities in _probabilities(learner, text):
        if question.applies(choices):
            chosen = decide(question, probabilities)[0]
            choices[question.id] = [
                label.id for label, is_chosen in zip(question.labels, chosen, strict=True) if is_chosen
            ]
            likeliest = np.argsort(-probabilities[0])[:LABELS_SHOWN].tolist()
            labels = [
                (question.labels[at].name, float(probabilities[0, at]), bool(chosen[at])) for at in likeliest
            ]
            found.append({"question": question.name, "labels": labels})
    return found


def _probabilities(learner: Learner, text: str) -> Iterator[tuple[Question, Floats]]:
    from learning.models.comparison import blend

    model = results.in_use(learner.project)
    deep = model and results.deep_part(model)
    by_deep = {}
    if deep:
        loaded = load(portable.folder_of(deep))
        by_deep = dict(
            zip((each.id for each in loaded.questions), loaded.predict_proba([text]).values(), strict=True)
        )
    for question in learner.snapshot.questions:
        probabilities = learner.fit(question).predict([text], learner.encoder)
        if model and (weight := model.deep_weight(question.id)):
            probabilities = blend(probabilities, by_deep[question.id], weight)
        yield question, probabilities


def save(project: Project, report: Report, model: str) -> dict[str, int]:
    return {"number": portable.saved_model(project, model, report).number}


def _question_with(learner: Learner, label: int) -> tuple[Question, int]:
    for question in learner.snapshot.questions:
        for column, each in enumerate(question.labels):
            if each.id == label:
                return question, column
    raise Refused("This label is no longer offered.")


def preview(project: Project, report: Report, label: int, threshold: float, **draft: Any) -> dict[str, Any]:
    """Weak labels as they would be with one label's phrases and keywords changed."""
    from learning.weak.quality import summarise

    learner = Learner(project, report)
    question, column = _question_with(learner, label)
    texts: dict[str, Any] = {name: tuple(draft[name]) for name in ("phrases", "keywords")}
    labels = list(question.labels)
    labels[column] = replace(labels[column], **texts)
    weak = learner.weak_labels(
        learner.snapshot.without_test_texts(replace(question, labels=tuple(labels))), threshold
    )
    return summarise(weak, learner.snapshot.training[question.id], column, learner.snapshot.are_trainable)


def draw_map(project: Project, report: Report, label: int) -> dict[str, Any]:
    from learning.weak.quality import layout

    learner = Learner(project, report)
    question, _ = _question_with(learner, label)
    counts = []
    for done, threshold in enumerate(THRESHOLDS):
        report("Trying thresholds", done, len(THRESHOLDS))
        counts.append(learner.weak_labels(question, threshold).sources["phrases"].sum(axis=0).tolist())
    report("Laying out the map", 0, 0)
    candidates = np.flatnonzero(learner.snapshot.trainable)
    found = layout(learner.corpus.embeddings, learner.weak_labels(question).chosen, candidates)
    labels = [
        (each.id, each.name, by_threshold)
        for each, *by_threshold in zip(question.labels, *counts, strict=True)
    ]
    return found | {"thresholds": THRESHOLDS, "labels": labels}


PROBES: dict[str, Callable[..., Any]] = {
    "predict": predict,
    "preview": preview,
    "map": draw_map,
    "save": save,
}
