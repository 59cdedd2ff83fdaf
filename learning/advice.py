"""Signs of whether more labels would still help."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from learning.arrays import Bools
from learning.evaluation import macro_f1

FEWEST_LABELS = 10
RESAMPLES = 300


def curve_sizes(labels: int, step: int) -> list[int]:
    """Amounts of gold to refit on: halvings for the curve, and the last two steps for stability."""
    sizes = {labels // 8, labels // 4, labels // 2, labels - 2 * step, labels - step}
    return [*sorted(size for size in sizes if size >= FEWEST_LABELS), labels]


def stability(predictions: Sequence[Bools]) -> float:
    """The lowest Cohen's kappa between successive models' predictions for the same rows."""
    kinds = np.unique(np.concatenate(predictions), axis=0, return_inverse=True)[1].reshape(
        len(predictions), -1
    )
    shares = [np.bincount(each, minlength=kinds.max() + 1) / len(each) for each in kinds]
    kappas = []
    for (first, first_shares), (second, second_shares) in pairwise(zip(kinds, shares, strict=True)):
        chance = first_shares @ second_shares
        # Models that give every row one label agree, but show nothing by it.
        kappas.append(((first == second).mean() - chance) / (1 - chance) if chance < 1 else 0.0)
    return float(min(kappas))


def forecast(
    sizes: Sequence[int], truth: Bools, predictions: Sequence[Bools], more: int, rng: np.random.Generator
) -> dict[str, Any]:
    """The macro-F1 that `more` labels would add, if each doubling of the gold goes on adding what it has.

    The interval resamples the test items. It does not cover a curve that bends.
    """
    if len(sizes) < 3:
        return {
            "value": None,
            "low": None,
            "high": None,
            "reason": "There is too little gold to see a trend.",
        }
    steps = np.log(sizes)
    weights = (steps - steps.mean()) / ((steps - steps.mean()) ** 2).sum() * np.log1p(more / sizes[-1])

    def gain(rows: Any) -> float:
        return float(weights @ [macro_f1(truth[rows], each[rows]) or 0 for each in predictions])

    resampled = [gain(rng.integers(len(truth), size=len(truth))) for _ in range(RESAMPLES)]
    value, (low, high) = gain(slice(None)), np.quantile(resampled, [0.025, 0.975]).tolist()
    return {"value": value, "low": min(low, value), "high": max(high, value)}
