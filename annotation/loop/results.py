"""Reads what learning has left behind: predictions, weak labels and scores. Never loads a model."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from annotation.codebooks.choices import Choices, LabelSet
from annotation.codebooks.queries import codebook_of
from annotation.models import Project, TrainedModel, WeakLabelling
from annotation.models.run import Run
from learning.arrays import Bools, Floats, load_arrays
from learning.codebook import Question
from learning.decision import decide

if TYPE_CHECKING:
    from learning.weak import WeakLabels

SomeRun = TypeVar("SomeRun", TrainedModel, WeakLabelling)
_arrays = lru_cache(maxsize=2)(load_arrays)


def latest(kind: type[SomeRun], project: Project) -> SomeRun | None:
    run = kind.objects.filter(project=project).order_by("-id").first()
    if run:
        run.project = project
    return run


@dataclass
class Labelling:
    """A run's arrays. Their columns are the labels of the codebook version that it ran on."""

    run: Run
    prefix: str

    @cached_property
    def arrays(self) -> dict[str, Any]:
        return _arrays(Path(self.run.path))

    @cached_property
    def questions(self) -> list[Question]:
        asked = codebook_of(self.run.project, self.run.codebook_version).asked
        return [question for question in asked if f"{self.prefix}{question.id}" in self.arrays]

    def chosen(self, question: Question, group: int) -> Bools | None:
        row: Bools = self.arrays[f"{self.prefix}{question.id}"][group]
        return row if row.any() else None

    def choices(self, group: int) -> Choices:
        """Leaves out questions that have no label here, or that an earlier one rules out."""
        choices: dict[int, LabelSet] = {}
        for question in self.questions if group < self.run.group_count else ():
            row = self.chosen(question, group)
            if row is not None and (question.applies(choices) or not question.when.keys() <= choices.keys()):
                choices[question.id] = tuple(question.labels[column].id for column in np.flatnonzero(row))
        return choices


class Predictions(Labelling):
    @cached_property
    def probabilities(self) -> dict[int, Floats]:
        return {question.id: self.arrays[f"{self.prefix}{question.id}"] for question in self.questions}

    @cached_property
    def _decided(self) -> dict[int, Bools]:
        return {question.id: decide(question, self.probabilities[question.id]) for question in self.questions}

    def chosen(self, question: Question, group: int) -> Bools:
        row: Bools = self._decided[question.id][group]
        return row

    @cached_property
    def _columns(self) -> dict[int, tuple[int, int]]:
        return {label.id: (q.id, column) for q in self.questions for column, label in enumerate(q.labels)}

    def probability(self, label: int, group: int) -> float | None:
        if label not in self._columns or group >= self.run.group_count:
            return None
        question, column = self._columns[label]
        return float(self.probabilities[question][group, column])


class Weak(Labelling):
    @property
    def by_question(self) -> "dict[int, WeakLabels]":
        from learning.weak import WeakLabels

        return {
            q.id: WeakLabels(self.arrays[f"chosen{q.id}"], self.arrays[f"scores{q.id}"])
            for q in self.questions
        }


def predictions(project: Project) -> Predictions | None:
    run = latest(TrainedModel, project)
    found = run and Predictions(run, "probabilities")
    return found if found and found.questions else None


def weak_labels(project: Project) -> Weak | None:
    run = latest(WeakLabelling, project)
    return Weak(run, "chosen") if run else None


def results_by_name(run: Run) -> dict[str, dict[str, Any]]:
    """A run's results under today's names, with each per-label entry keyed by its label."""
    now, then = codebook_of(run.project), codebook_of(run.project, run.codebook_version)
    named = {}
    for question in then.asked:
        result = dict(run.results[str(question.id)])
        if "labels" in result:
            names = (now.labels[label.id].name for label in question.labels)
            result["labels"] = dict(zip(names, result["labels"], strict=True))
        named[now.by_id[question.id].name] = result
    return named


def model_as_json(model: TrainedModel) -> dict[str, Any]:
    def complete(scores: dict[str, Any]) -> dict[str, Any]:
        undefined = {"value": None, "low": None, "high": None, "reason": scores.get("missing")}
        return {"test_items": 0, "macro_f1": undefined, "accuracy": undefined} | scores

    details = ("number", "name", "encoder", "device", "trained_on", "codebook_version", "seconds")
    return {name: getattr(model, name) for name in details} | {
        "created_at": model.created_at.isoformat(),
        "questions": {name: complete(scores) for name, scores in results_by_name(model).items()},
    }


def learning_curves(project: Project) -> dict[str, list[dict[str, Any]]]:
    """By question: the latest test score at each amount of training gold."""
    runs = list(TrainedModel.objects.filter(project=project).order_by("id").values_list("results", flat=True))
    curves = {}
    for question in codebook_of(project).asked:
        scores = (results.get(str(question.id), {}) for results in runs)
        points = {each["training_items"]: each for each in scores if each.get("test_items")}
        curves[question.name] = [points[size] for size in sorted(points)]
    return curves
