"""Reads what learning has left behind: predictions, weak labels and scores. Never loads a model."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from django.db.models import QuerySet

from annotation.codebooks.choices import Choices, LabelSet
from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.models import Project, TrainedModel, WeakLabelling
from annotation.models.run import BLEND, FAST, Run
from annotation.wording import quote
from learning.arrays import Bools, Floats, load_arrays
from learning.codebook import Question
from learning.decision import decide

if TYPE_CHECKING:
    from learning.weak import WeakLabels

SomeRun = TypeVar("SomeRun", TrainedModel, WeakLabelling)
ROWS_DECIDED = 4096
_arrays = lru_cache(maxsize=4)(load_arrays)


def latest_weak(project: Project) -> WeakLabelling | None:
    run = WeakLabelling.objects.filter(project=project).order_by("-id").first()
    if run:
        run.project = project
    return run


def models_of(project: Project) -> QuerySet[TrainedModel]:
    return TrainedModel.objects.filter(project=project).select_related("project").defer("analysis")


def in_use(project: Project) -> TrainedModel | None:
    return models_of(project).filter(in_use=True).first()


def newest_fast(project: Project) -> TrainedModel | None:
    return models_of(project).filter(name=FAST).order_by("-number").first()


def deep_part(model: TrainedModel) -> TrainedModel | None:
    """The model itself if it is deep, and the deep model in it if it is a blend."""
    if model.name == BLEND:
        return models_of(model.project).get(number=model.settings["deep"])
    return model if model.is_deep else None


def model_named(project: Project, name: str) -> TrainedModel:
    """By its number, or the newest of that name."""
    wanted = {"number": int(name)} if name.isdecimal() and len(name) < 10 else {"name": name}
    model = models_of(project).filter(**wanted).order_by("-number").first()
    if model is None:
        raise Refused(f"The project has no model {quote(name)}.")
    return model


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

    def chosen(self, question: Question, group: int) -> Bools | None:
        if question.id in self.untrained:
            return None
        start = group - group % ROWS_DECIDED
        if (question.id, start) not in self._decided:
            block = self.probabilities[question.id][start : start + ROWS_DECIDED]
            self._decided[question.id, start] = decide(question, block)
        row: Bools = self._decided[question.id, start][group - start]
        return row

    @cached_property
    def _decided(self) -> dict[tuple[int, int], Bools]:
        """A block at a time, so that a page that shows one item does not decide a million."""
        return {}

    @cached_property
    def untrained(self) -> list[int]:
        return list(getattr(self.run, "settings", {}).get("untrained", []))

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
        return {question.id: weak_in(self.run.path, question.id) for question in self.questions}


def weak_in(path: Path, question: int) -> "WeakLabels":
    from learning.weak import WeakLabels

    prefix = f"{question}."
    own = {name.removeprefix(prefix): each for name, each in _arrays(path).items() if name.startswith(prefix)}
    return WeakLabels.from_arrays(own)


def predictions(project: Project, model: TrainedModel | None = None) -> Predictions | None:
    """Of the model in use, unless another is given."""
    run = model or in_use(project)
    return Predictions(run, "probabilities") if run and run.has_arrays else None


def weak_labels(project: Project) -> Weak | None:
    run = latest_weak(project)
    return Weak(run, "chosen") if run and run.has_arrays else None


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


def assessment_for(model: TrainedModel) -> dict[str, Any]:
    """Learning curves take many refits, so the fast model's stands for that of any model in use."""
    fast = newest_fast(model.project) if model.in_use else None
    return dict((fast or model).assessment)


def model_summary(model: TrainedModel) -> dict[str, Any]:
    details = (
        "number",
        "name",
        "in_use",
        "encoder",
        "device",
        "trained_on",
        "codebook_version",
        "seconds",
        "settings",
    )
    scores = ("method", "scored_items", "test_items", "macro_f1", "accuracy")
    return {name: getattr(model, name) for name in details} | {
        "seed": model.settings.get("seed", 0),
        "gold_snapshot": {"newest_row": model.gold_mark, "last_import": model.last_batch},
        "can_be_downloaded": bool(model.saved),
        "created_at": model.created_at.isoformat(),
        "questions": {
            question: {name: each[name] for name in scores}
            for question, each in results_by_name(model).items()
        },
    }


def model_as_json(model: TrainedModel) -> dict[str, Any]:
    questions, now = results_by_name(model), codebook_of(model.project)
    for more in (assessment_for(model), model.analysis):
        for key, later in more.items():
            questions.get(now.by_id[int(key)].name, {}).update(later)
    for scores in questions.values():
        # These name items, which a coordinator may yet have to label blind.
        del scores["doubted"]
        scores.pop("guesses", None)
    return model_summary(model) | {"epochs": model.epochs, "stopped": model.stopped, "questions": questions}
