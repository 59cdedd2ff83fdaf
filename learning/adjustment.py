"""Adjusts raw scores so that the label with the highest one is a good decision."""

from collections.abc import Callable

import numpy as np
from scipy.fft import dct

from learning.arrays import Bools, Floats, softmax
from learning.codebook import Question

MEAN_REMOVED = 0.6
MATCHING_STEPS = 15
MATCHING_STEP = 0.03
GOLD_FOR_HALF_TRUST = 5


def fit_adjustment(
    question: Question, sample: Floats, held_out: Floats, chosen: Bools
) -> Callable[[Floats], Floats]:
    """`sample` holds the scores of rows that stand for the corpus."""
    means = sample.mean(axis=0)
    # Otherwise a label with few examples is hardly ever predicted, and so never drawn to get more.
    levelling = -MEAN_REMOVED * means
    if question.kind == "multi":
        return lambda scores: scores + levelling
    smoothing = _along_the_scale(held_out - means, chosen) if question.kind == "ordinal" else None

    def smoothed(scores: Floats) -> Floats:
        return scores if smoothing is None else (scores - means) @ smoothing + means

    # The scores tell how common each label is only once each has some gold.
    counts = chosen.sum(axis=0)
    trust = float(np.mean(counts / (counts + GOLD_FOR_HALF_TRUST)))
    offsets = trust * _matching_offsets(smoothed(sample)) + float(np.mean(1 / (counts + 1))) * levelling
    return lambda scores: smoothed(scores) + offsets


def _matching_offsets(scores: Floats) -> Floats:
    """With these, each label is predicted about as often as the scores say that it occurs.

    The highest score alone would give the common labels more than their share, which costs macro-F1.
    """
    even = 1 / scores.shape[1]
    shares = np.maximum(scores.mean(axis=0) + even, even / 10)
    offsets = np.zeros(scores.shape[1], np.float32)
    for _ in range(MATCHING_STEPS):
        predicted = softmax((scores + offsets) / MATCHING_STEP).mean(axis=0)
        offsets += MATCHING_STEP * np.log(shares / shares.sum() / (predicted + 1e-5))
    return offsets


def _along_the_scale(held_out: Floats, chosen: Bools) -> Floats:
    """Keeps the trend along an ordinal scale, and finer patterns as far as the gold bears them out."""
    waves = dct(np.eye(chosen.shape[1]), norm="ortho", axis=0)
    guessed, true = held_out @ waves.T, (chosen - chosen.sum(axis=0) / max(1, len(chosen))) @ waves.T
    assumed = 1 / np.maximum(np.arange(len(waves)), 1)
    slopes = ((guessed * true).sum(axis=0) + assumed) / ((guessed**2).sum(axis=0) + 1)
    return np.asarray(waves.T * np.clip(slopes, 0.1, 1.5) @ waves, np.float32)
