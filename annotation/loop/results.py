"""Reads what learning has left behind: predictions, weak labels and scores. Never loads a model."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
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
        return _arrays(self.run.path)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return codebook_of(self.run.project, self.run.codebook_version).asked

    def chosen(self, question: Question, group: int) -> Bools | None:
        row: Bools = self.arrays[f"{question.id}.{self.prefix}"][group]
        return row if row.any() else None

    def choices(self, group: int) -> Choices:
        """Leaves out questions that have no label here, or that an earlier one rules out."""
        choices: dict[int, LabelSet] = {}
        for question in self.questions if group < self.run.group_count else ():
            row = self.chosen(question, group)
            if row is not None and not question.is_ruled_out(choices):
                choices[question.id] = tuple(question.labels[column].id for column in np.flatnonzero(row))
        return choices


class Predictions(Labelling):
    @cached_property
    def probabilities(self) -> dict[int, Floats]:
        return {question.id: self.arrays[f"{question.id}.{self.prefix}"] for question in self.questions}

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

        def own(question: Question) -> dict[str, Any]:
            prefix = f"{question.id}."
            return {
                name.removeprefix(prefix): each
                for name, each in self.arrays.items()
                if name.startswith(prefix)
            }

        return {question.id: WeakLabels.from_arrays(own(question)) for question in self.questions}


def predictions(project: Project) -> Predictions | None:
    run = latest(TrainedModel, project)
    return Predictions(run, "probabilities") if run else None


def weak_labels(project: Project) -> Weak | None:
    run = latest(WeakLabelling, project)
    return Weak(run, "chosen") if run else None


def results_by_name(run: Run) -> dict[str, dict[str, Any]]:
    """A run's results under today's names, with each per-label entry keyed by its label."""
    now, then = codebook_of(run.project), codebook_of(run.project, run.codebook_version)
    named = {}
    for question in then.asked:
        result = dict(run.results[str(question.id)])
        names = (now.labels[label.id].name for label in question.labels)
        result["labels"] = dict(zip(names, result["labels"], strict=True))
        named[now.by_id[question.id].name] = result
    return named


def model_as_json(model: TrainedModel) -> dict[str, Any]:
    details = ("number", "name", "encoder", "device", "trained_on", "codebook_version", "seconds")
    questions = results_by_name(model)
    for question, later in model.assessment.items():
        questions[codebook_of(model.project).by_id[int(question)].name] |= later
    for scores in questions.values():
        del scores["doubted"]  # these name items, which a coordinator may yet have to label blind
    found = {name: getattr(model, name) for name in details}
    return found | {"created_at": model.created_at.isoformat(), "questions": questions}
