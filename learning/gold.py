"""The labels that a model may learn from."""

from dataclasses import dataclass

import numpy as np

from learning.arrays import Bools, Rows


@dataclass(frozen=True, eq=False)
class Gold:
    rows: Rows
    """Corpus rows, each once. Never test items."""
    chosen: Bools
    """(rows, labels). For a multi-label question, a row of False means that none apply."""

    @classmethod
    def empty(cls, labels: int) -> "Gold":
        return cls(np.empty(0, np.intp), np.empty((0, labels), bool))
