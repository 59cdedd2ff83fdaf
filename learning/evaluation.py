"""Scores of predictions against gold, with 95% intervals."""

from typing import Any

import numpy as np
from scipy.special import betaincinv

from learning.arrays import Bools, Floats, blocks
from learning.codebook import Question

DRAWS = 2000
DRAWS_AT_ONCE = 100
TAIL = 0.025
UNSEEN_PER_LABEL = 0.5
"""Half an item, as in Jeffreys' prior. Less falls short of 95% coverage on a dozen labels."""


def evaluate(question: Question, truth: Bools, predicted: Bools, rng: np.random.Generator) -> dict[str, Any]:
    """Macro-F1 is over the labels present in truth or prediction. Accuracy is exact match."""
    hits, support, claimed = (cells.sum(axis=0).tolist() for cells in (truth & predicted, truth, predicted))
    labels = [
        {
            "support": support[column],
            "precision": _ratio(hits[column], claimed[column]),
            "recall": _ratio(hits[column], support[column]),
            "f1": _ratio(2 * hits[column], support[column] + claimed[column]),
        }
        for column in range(len(question.labels))
    ]
    if not len(truth):
        reason = "There are no items to score."
        return {"macro_f1": undefined(reason), "accuracy": undefined(reason), "labels": labels}
    return {
        "macro_f1": _macro_f1_estimate(truth, predicted, rng),
        "accuracy": _accuracy_estimate(truth, predicted),
        "labels": labels,
    }


def macro_f1(truth: Bools, predicted: Bools) -> float | None:
    """None when no label occurs at all, which only a multi-label question allows."""
    totals = truth.sum(axis=0) + predicted.sum(axis=0)
    if not totals.any():
        return None
    return float(np.mean(2 * (truth & predicted).sum(axis=0)[totals > 0] / totals[totals > 0]))


def accuracy(truth: Bools, predicted: Bools) -> float:
    return float(np.mean(np.all(truth == predicted, axis=1)))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def undefined(reason: str) -> dict[str, Any]:
    return {"value": None, "low": None, "high": None, "reason": reason}


def _accuracy_estimate(truth: Bools, predicted: Bools) -> dict[str, Any]:
    """The exact interval of Clopper and Pearson, which keeps its coverage on any number of items."""
    value = accuracy(truth, predicted)
    right = round(value * len(truth))
    wrong = len(truth) - right
    return {
        "value": value,
        "low": float(betaincinv(right, wrong + 1, TAIL)) if right else 0.0,
        "high": float(betaincinv(right + 1, wrong, 1 - TAIL)) if wrong else 1.0,
    }


def _macro_f1_estimate(truth: Bools, predicted: Bools, rng: np.random.Generator) -> dict[str, Any]:
    """A Bayesian bootstrap, with unseen items added as Clopper and Pearson's interval adds one.

    They are errors for the lower end and hits for the upper. A plain bootstrap knows only the outcomes
    that it saw, so it gives 20 right answers out of 20 an interval of no width.
    """
    value = macro_f1(truth, predicted)
    if value is None:
        return undefined("No label was chosen or predicted for any of these items.")
    present = (truth | predicted).any(axis=0)
    # Items with the same outcome are drawn together, so the time hardly grows with their number.
    outcomes, counts = np.unique(
        np.hstack([truth[:, present], predicted[:, present]]), axis=0, return_counts=True
    )
    true, claimed = np.hsplit(outcomes.astype(np.float64), 2)
    lows, highs = np.empty(DRAWS), np.empty(DRAWS)
    for block in blocks(DRAWS, DRAWS_AT_ONCE):
        weights = rng.gamma(counts, size=(block.stop - block.start, len(counts)))
        hits, totals = weights @ (true * claimed), weights @ (true + claimed)
        unseen = rng.gamma(max(UNSEEN_PER_LABEL, 1 / hits.shape[1]), size=hits.shape)
        lows[block] = _mean_f1(hits, totals + 2 * unseen)
        highs[block] = _mean_f1(hits + unseen, totals + 2 * unseen)
    low, high = float(np.quantile(lows, TAIL)), float(np.quantile(highs, 1 - TAIL))
    return {"value": value, "low": min(low, value), "high": max(high, value)}


def _mean_f1(hits: Floats, totals: Floats) -> Floats:
    return np.asarray(np.mean(2 * hits / totals, axis=1))
