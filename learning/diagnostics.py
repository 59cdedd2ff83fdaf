"""Where a model goes wrong."""

from typing import Any

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.codebook import Question
from learning.evaluation import evaluate, undefined

BINS = 10
DOUBT_BELOW = 0.1
ROC_POINTS = 100


def confusion(truth: Bools, predicted: Bools) -> list[list[int]]:
    """Rows are gold and columns predictions. For questions with one label to an item."""
    counts: list[list[int]] = (truth.T.astype(np.int64) @ predicted).tolist()
    return counts


def reliability(question: Question, truth: Bools, probabilities: Floats) -> dict[str, Any]:
    """Stated confidence against the share that is right, in bins, and the expected calibration error."""
    if question.kind == "multi":
        stated, right = probabilities.ravel(), truth.ravel()
    else:
        stated, right = probabilities.max(axis=1), truth[np.arange(len(truth)), probabilities.argmax(axis=1)]
    places = np.minimum((stated * BINS).astype(int), BINS - 1)
    bins = [
        {
            "stated": float(stated[inside].mean()),
            "right": int(right[inside].sum()),
            "items": int(inside.sum()),
        }
        for place in np.unique(places)
        for inside in [places == place]
    ]
    gaps = sum(abs(each["stated"] * each["items"] - each["right"]) for each in bins)
    return {"bins": bins, "error": gaps / len(stated) if bins else None}


def doubted(question: Question, chosen: Bools, held_out: Floats, predicted: Bools) -> Rows:
    """Gold rows whose label the model, not having seen them, finds unlikely. The least likely come first."""
    if question.kind == "multi":
        likelihood = np.where(chosen, held_out, 1 - held_out).min(axis=1)
    else:
        # Against the favourite, since among many labels every probability is small.
        likelihood = (held_out * chosen).sum(axis=1) / held_out.max(axis=1)
    # With few examples of a label, it is the model that is in doubt.
    is_learnt = ~(chosen & (chosen.sum(axis=0) < 5)).any(axis=1)
    rows = np.flatnonzero((likelihood < DOUBT_BELOW) & is_learnt & (chosen != predicted).any(axis=1))
    return rows[np.argsort(likelihood[rows], kind="stable")]


def roc(question: Question, truth: Bools, probabilities: Floats) -> list[dict[str, Any]]:
    """For each label against the rest: `auc`, and `points` as [false positive rate, true positive rate]."""
    # Imported here, as in `length_effect`: these libraries take a second to load.
    from sklearn.metrics import auc, roc_curve

    curves: list[dict[str, Any]] = []
    for label, applies, scores in zip(question.labels, truth.T, probabilities.T, strict=True):
        if applies.all() or not applies.any():
            reason = "A curve needs items with this label and items without it."
            curves.append({"label": label.name, "auc": {"value": None, "reason": reason}, "points": []})
            continue
        points = np.column_stack(roc_curve(applies, scores)[:2])
        kept = np.unique(np.linspace(0, len(points) - 1, ROC_POINTS).round().astype(int))
        area = {"value": float(auc(*points.T))}
        curves.append({"label": label.name, "auc": area, "points": points[kept].round(4).tolist()})
    return curves


def length_effect(
    question: Question, lengths: Rows, truth: Bools, predicted: Bools, cut: int = 170
) -> dict[str, Any]:
    """Whether longer texts are classified better. An odds ratio above one says that they are."""
    from scipy.stats import mannwhitneyu
    from scipy.stats.contingency import odds_ratio

    lengths = np.asarray(lengths)
    right, above = (truth == predicted).all(axis=1), lengths > cut
    ranks: dict[str, Any] = {
        "value": None,
        "reason": "It needs right and wrong predictions of varied length.",
    }
    if right.any() and not right.all() and np.ptp(lengths):
        test = mannwhitneyu(lengths[right], lengths[~right])
        ranks = {
            "value": float(test.statistic),
            "p_value": float(test.pvalue),
            "median_right": float(np.median(lengths[right])),
            "median_wrong": float(np.median(lengths[~right])),
        }
    table = np.array([[(side & right).sum(), (side & ~right).sum()] for side in (above, ~above)])
    odds = undefined(f"It needs right and wrong predictions on both sides of {cut} characters.")
    if table.all():
        ratio = odds_ratio(table, kind="sample")
        low, high = ratio.confidence_interval()
        odds = {"value": float(ratio.statistic), "low": float(low), "high": float(high)}
    scores = evaluate(question, truth[above], predicted[above], np.random.default_rng(0))
    return {
        "cut": cut,
        "mann_whitney": ranks,
        "odds_ratio": odds,
        "above": {"items": int(above.sum()), **scores},
    }
