"""How well a row fits each label by meaning. The codebook's own texts are the training set."""

from collections.abc import Callable

import numpy as np

from learning.arrays import Floats, softmax, unit_rows
from learning.codebook import Question
from learning.encoders import Encoder, encode_wording
from learning.kernel import NOISE, closeness
from learning.neighbours import largest_columns
from learning.prior.standard import Standard
from learning.prior.wording import descriptions_of

PULL_ROWS = 30
SELF_TRAINING_STEPS = 2
SELF_TRAINING_SHARPNESS = 2.0
BALANCING_STEPS = 3

Scorer = Callable[[Floats], Floats]
"""From vectors to (rows, labels) standard scores."""


def meaning_scorer(question: Question, sample: Floats, encoder: Encoder) -> Scorer:
    """Regression, unlike the nearest phrase, discounts what the phrases of several labels share."""
    by_label = [descriptions_of(label) for label in question.labels]
    counts = np.array([len(texts) for texts in by_label])
    embeddings = encode_wording(encoder, tuple(text for texts in by_label for text in texts))
    written = unit_rows(embeddings - embeddings.mean(axis=0))
    # A name or phrase is not worded like an item, so it moves toward the items closest to it.
    nearest = largest_columns(written @ sample.T, max(1, min(PULL_ROWS, len(sample) // (2 * len(counts)))))
    written = unit_rows(written + sample[nearest].mean(axis=1))
    targets = np.repeat(np.eye(len(counts)) - 1 / len(counts), counts, axis=0)
    # A label weighs the same however much is written about it.
    penalties = NOISE * np.repeat(counts / counts.mean(), counts)
    solved = np.linalg.solve(closeness(written, written) + np.diag(penalties), targets).astype(np.float32)
    standard = Standard.of(closeness(sample, written) @ solved)
    return lambda vectors: standard(closeness(vectors, written) @ solved)


def self_trained(sample: Floats, scores: Floats) -> Scorer:
    """Similarity to the centre of the rows that `scores` gives to each label."""
    refined = scores
    for _ in range(SELF_TRAINING_STEPS):
        shares = softmax(SELF_TRAINING_SHARPNESS * Standard.of(refined)(refined))
        # Left alone, the large labels would swallow the small ones.
        for _ in range(BALANCING_STEPS):
            shares /= shares.sum(axis=0)
            shares /= shares.sum(axis=1, keepdims=True)
        centres = unit_rows(shares.T @ sample)
        standard = Standard.of(sample @ centres.T)
        refined = scores + standard(sample @ centres.T)
    return lambda vectors: standard(vectors @ centres.T)
