"""From probabilities to predicted labels."""

import numpy as np

from learning.arrays import Bools, Floats
from learning.codebook import Question

MULTI_LABEL_THRESHOLD = 0.3
"""F1 is highest at a threshold of half the F1 that can be reached (Lipton et al., 2014), not at 0.5."""


def decide(question: Question, probabilities: Floats) -> Bools:
    """Each row is decided by itself, so any part of the corpus gets the same labels as the whole."""
    if question.kind == "multi":
        return probabilities >= MULTI_LABEL_THRESHOLD
    chosen: Bools = probabilities.argmax(axis=1)[:, None] == np.arange(probabilities.shape[1])
    return chosen


def margins(question: Question, probabilities: Floats) -> Floats:
    """How far each row is from being decided otherwise: 0 on the boundary, 1 when certain."""
    if question.kind == "multi":
        offsets = probabilities - MULTI_LABEL_THRESHOLD
        distances = np.maximum(offsets / (1 - MULTI_LABEL_THRESHOLD), -offsets / MULTI_LABEL_THRESHOLD)
        return np.asarray(distances.min(axis=1))
    if probabilities.shape[1] == 1:
        return np.ones(len(probabilities), np.float32)
    top_two = np.partition(probabilities, -2, axis=1)[:, -2:]
    return top_two[:, 1] - top_two[:, 0]
