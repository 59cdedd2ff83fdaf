"""Which examples a network sees in which stage, and in what batches."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learning.arrays import Floats, Rows, evenly
from learning.errors import LearningError
from learning.gold import Gold, row_weights
from learning.models.task import Task
from learning.models.validation import gold_of, is_held_out, label_columns

WEAK_ROWS = 20_000
WEAK_WEIGHT = 0.3
"""Of a weak label beside a gold one."""
WEAK_SHARE_IN_SECOND_STAGE = 0.3
WEAK_PER_GOLD = 2
ORDER_JITTER = 0.3
"""In batches. It changes who shares a batch from epoch to epoch, at the cost of a little padding."""


@dataclass(frozen=True, eq=False)
class Examples:
    """Training gold, then weak labels, then validation gold. A row may be in both of the first two."""

    rows: Rows
    targets: Floats
    """(examples, labels of all questions)"""
    weights: Floats
    """(examples, questions). Zero where an example does not answer a question."""
    gold: Rows
    weak: Rows
    validation: Rows


class Stage(NamedTuple):
    name: str
    gold: Rows
    weak: Rows
    heads_only: bool = False

    @property
    def weak_per_epoch(self) -> int:
        """Beside gold, a new sample each epoch, so that a large corpus does not drown the gold."""
        return min(len(self.weak), WEAK_PER_GOLD * len(self.gold) or len(self.weak))

    def steps(self, batch_size: int) -> int:
        return math.ceil((len(self.gold) + self.weak_per_epoch) / batch_size)

    def batches(self, lengths: Rows, batch_size: int, rng: np.random.Generator) -> list[Rows]:
        """Each batch has its share of both kinds of label, and texts of like length to spare padding."""
        dealt, steps = [], self.steps(batch_size)
        for items in (self.gold, rng.choice(self.weak, self.weak_per_epoch, replace=False)):
            ordered = items[np.argsort(lengths[items] + rng.random(len(items)))]
            places = np.linspace(0, steps, len(items)) + rng.normal(0, ORDER_JITTER, len(items))
            dealt.append(np.array_split(ordered[np.argsort(places)], steps))
        batches = [np.concatenate(parts) for parts in zip(*dealt, strict=True)]
        return [batches[place] for place in rng.permutation(len(batches)) if len(batches[place])]


def gather_examples(
    task: Task, training: Mapping[int, Gold], validation: Mapping[int, Gold], regime: str
) -> Examples:
    weak = {} if regime == "gold" else _weak_labels(task)
    parts = [_side_by_side(task, labels) for labels in (training, weak, validation)]
    if regime != "gold" and not len(parts[1][0]):
        raise LearningError(
            f"The {regime} regime needs weak labels on items that have no gold. "
            "Add phrases or keywords to the codebook, or train on gold only."
        )
    rows, targets, weights = (np.concatenate(each) for each in zip(*parts, strict=True))
    gold, weak_ones, held = np.split(np.arange(len(rows)), np.cumsum([len(part[0]) for part in parts[:2]]))
    weights[weak_ones] *= WEAK_WEIGHT
    return Examples(rows, targets, weights, gold, weak_ones, held)


def stages_of(regime: str, examples: Examples, seed: int) -> list[Stage]:
    gold, weak = examples.gold, examples.weak
    if regime in ("gold", "hybrid"):
        return [Stage("gold and weak labels" if len(weak) else "gold", gold, weak)]
    share = WEAK_SHARE_IN_SECOND_STAGE if regime == "two-stage-hybrid" else 0
    some = np.random.default_rng(seed).choice(weak, round(share * len(weak)), replace=False)
    second = Stage("heads on gold and weak labels" if share else "heads on gold", gold, some, heads_only=True)
    return [Stage("weak labels", gold[:0], weak), *([second] if len(gold) else [])]


def _weak_labels(task: Task) -> dict[int, Gold]:
    lending = {}
    for question in task.questions:
        if question.id in task.weak:
            lends = np.asarray(task.weak[question.id].chosen.any(axis=1))
            lends[gold_of(task, question).rows] = False
            lending[question.id] = lends if task.trainable is None else lends & task.trainable
    rows = evenly(np.flatnonzero(np.any(list(lending.values()), axis=0)), WEAK_ROWS)
    # With or without gold today, these rows may be validation gold in a run that starts from this one.
    rows = rows[~is_held_out(task.corpus.texts, rows)]
    return {key: Gold(rows, task.weak[key].chosen[rows]).only(lends[rows]) for key, lends in lending.items()}


def _side_by_side(task: Task, labels: Mapping[int, Gold]) -> tuple[Rows, Floats, Floats]:
    rows = np.unique(np.concatenate([np.empty(0, np.intp), *(each.rows for each in labels.values())]))
    targets = np.zeros((len(rows), sum(len(question.labels) for question in task.questions)), np.float32)
    weights = np.zeros((len(rows), len(task.questions)), np.float32)
    for number, (key, columns) in enumerate(label_columns(task.questions).items()):
        if key in labels:
            places = np.searchsorted(rows, labels[key].rows)
            targets[places, columns] = labels[key].chosen
            weights[places, number] = row_weights(labels[key].chosen)
    return rows, targets, weights
