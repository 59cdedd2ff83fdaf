"""Which of two models is better, and how much of each to use."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import bdtr

from learning.arrays import Bools, Floats, blocks
from learning.codebook import Question
from learning.evaluation import DRAWS, DRAWS_AT_ONCE, TAIL, undefined
from learning.gold import row_weights

LEAST_ROWS = 15
LEAST_EVIDENCE = 1.0
"""In standard errors. Low, since a wrong blend of two fair models costs little."""
MEASURES = ("macro_f1", "accuracy")


def blend_weight(question: Question, truth: Bools, fast: Floats, deep: Floats) -> float:
    """The deep model's share in the blend with the least squared error, in tenths.

    Squared error says more than F1 does on few rows. Rare labels weigh more, as they do in macro-F1.
    """
    if len(truth) < LEAST_ROWS:
        return 0.0
    weights, change = row_weights(truth), deep.astype(np.float64) - fast
    gains = weights * ((truth - fast) * change).sum(axis=1)
    if gains.mean() <= LEAST_EVIDENCE * gains.std(ddof=1) / np.sqrt(len(gains)):
        return 0.0
    return round(min(float(gains.sum() / (weights @ (change**2).sum(axis=1))), 1.0), 1)


def blend(fast: Floats, deep: Floats, weight: float) -> Floats:
    return ((1 - weight) * fast + weight * deep).astype(np.float32, copy=False)


def paired_test(
    question: Question,
    truth: Bools,
    predicted_a: Bools | Sequence[Bools],
    predicted_b: Bools | Sequence[Bools],
    rng: np.random.Generator,
) -> dict[str, Any]:
    """A less B: {"items": n, "macro_f1": d, "accuracy": d}, d being {"value", "low", "high", "p_value"}.

    Intervals are from a paired bootstrap. With one run a side, the p-values are from a permutation test and
    McNemar's exact test. With several, seeds are resampled as well as items (Sellam et al., 2022).
    """
    items = len(truth)
    if not items:
        return {"items": 0} | {
            name: undefined("There are no items to score.") | {"p_value": None} for name in MEASURES
        }
    shape = -1, items, len(question.labels)
    a, b = (_outcomes(truth, np.reshape(runs, shape)) for runs in (predicted_a, predicted_b))
    observed = _scores(a.sum(axis=1)).mean(axis=0) - _scores(b.sum(axis=1)).mean(axis=0)
    resampled = np.empty((DRAWS, len(MEASURES)))
    for block in blocks(DRAWS, DRAWS_AT_ONCE):
        counts = rng.multinomial(items, np.full(items, 1 / items), block.stop - block.start).astype(
            np.float32
        )
        resampled[block] = _over_seeds(_scores(counts @ a), rng) - _over_seeds(_scores(counts @ b), rng)
    if len(a) == len(b) == 1:
        p_values = [_permutation_p(a[0], b[0], observed[0], rng), _mcnemar_p(a[0, :, -1], b[0, :, -1])]
    else:
        rarer_side = np.minimum((resampled <= 0).sum(axis=0), (resampled >= 0).sum(axis=0))
        p_values = np.minimum(2 * (rarer_side + 1) / (DRAWS + 1), 1).tolist()
    lows, highs = np.quantile(resampled, [TAIL, 1 - TAIL], axis=0)
    return {"items": items} | {
        name: {"value": float(value), "low": float(low), "high": float(high), "p_value": p_value}
        for name, value, low, high, p_value in zip(MEASURES, observed, lows, highs, p_values, strict=True)
    }


def _outcomes(truth: Bools, runs: Bools) -> Floats:
    """(runs, items, counts) that add up over items: both parts of F1, one, and being right."""
    right = (runs == truth).all(axis=2, keepdims=True)
    parts = [2 * (runs & truth), runs.astype(int) + truth, np.ones_like(right), right]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _scores(sums: Floats) -> Floats:
    hits, totals = np.split(sums[..., :-2].astype(np.float64), 2, axis=-1)
    f1 = (hits / np.maximum(totals, 1)).sum(axis=-1) / np.maximum((totals > 0).sum(axis=-1), 1)
    return np.stack([f1, sums[..., -1].astype(np.float64) / sums[..., -2]], axis=-1)


def _over_seeds(scores: Floats, rng: np.random.Generator) -> Floats:
    runs, draws, _ = scores.shape
    return np.asarray(scores[rng.integers(runs, size=(runs, draws)), np.arange(draws)].mean(axis=0))


def _permutation_p(a: Floats, b: Floats, observed: float, rng: np.random.Generator) -> float:
    as_large = 0
    for block in blocks(DRAWS, DRAWS_AT_ONCE):
        moved = rng.integers(2, size=(block.stop - block.start, len(a))).astype(np.float32) @ (b - a)
        differences = _scores(a.sum(axis=0) + moved) - _scores(b.sum(axis=0) - moved)
        as_large += int((np.abs(differences[:, 0]) >= abs(observed) - 1e-12).sum())
    return (as_large + 1) / (DRAWS + 1)


def _mcnemar_p(a_right: Floats, b_right: Floats) -> float:
    only_a, only_b = int((a_right > b_right).sum()), int((b_right > a_right).sum())
    return min(1.0, 2 * float(bdtr(min(only_a, only_b), only_a + only_b, 0.5)))
