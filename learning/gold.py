"""The labels that a model may learn from, and how it takes them."""

from dataclasses import dataclass

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.codebook import Question


@dataclass(frozen=True, eq=False)
class Gold:
    rows: Rows
    """Corpus rows, each once. Never test items."""
    chosen: Bools
    """(rows, labels). For a multi-label question, a row of False means that none apply."""

    @classmethod
    def empty(cls, labels: int) -> "Gold":
        return cls(np.empty(0, np.intp), np.empty((0, labels), bool))

    def only(self, kept: Bools) -> "Gold":
        return Gold(self.rows[kept], self.chosen[kept])


def centred_targets(question: Question, chosen: Bools) -> Floats:
    """Centred, so that a row like no training row is given an even chance of each answer."""
    return chosen - 1 / (len(question.labels) + (question.kind == "multi"))


def row_weights(chosen: Bools) -> Floats:
    """The inverse square root of the count of each row's rarest label, "none apply" being one too."""
    classes = np.column_stack([chosen, ~chosen.any(axis=1)])
    weights: Floats = (classes / np.sqrt(np.maximum(classes.sum(axis=0), 1))).max(axis=1)
    return weights / weights.mean() if len(weights) else weights
