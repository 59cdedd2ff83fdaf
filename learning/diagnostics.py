"""Where a model goes wrong."""

from typing import Any

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.codebook import Question

BINS = 10
DOUBT_BELOW = 0.1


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
