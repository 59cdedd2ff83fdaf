"""Confusion matrices, cut to a size that a page can show."""

from collections.abc import Sequence
from typing import Any

import numpy as np

MOST_LABELS = 20


def confusion_table(counts: np.ndarray, labels: Sequence[Any]) -> dict[str, Any]:
    """With many labels, those that are confused the most. Each cell has its share of the worst confusion."""
    errors = counts - np.diag(counts.diagonal())
    kept = np.sort(
        np.argsort(-(errors.sum(axis=0) + errors.sum(axis=1)), kind="stable")[:MOST_LABELS]
    ).tolist()
    worst = max(int(errors.max()), 1)
    rows = [(labels[i], [(labels[j], int(counts[i, j]), counts[i, j] / worst) for j in kept]) for i in kept]
    return {"labels": [labels[index] for index in kept], "rows": rows, "left_out": len(labels) - len(kept)}
