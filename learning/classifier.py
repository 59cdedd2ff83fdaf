"""The loop's fast model: a prior from the codebook, corrected by kernel ridge regression on the gold."""

from dataclasses import dataclass

import numpy as np

from learning.arrays import Bools, Floats, softmax
from learning.calibration import platt_scaling, temperature_scaling
from learning.codebook import Question
from learning.corpus import Corpus
from learning.encoders import Encoder
from learning.errors import NotEnoughGold
from learning.gold import Gold
from learning.prototypes import label_similarity
from learning.ridge import ridge_scores

PRIOR_SHARPNESS = 5.0
MEAN_SCORE_REMOVED = 0.6


@dataclass(frozen=True, eq=False)
class Fit:
    probabilities: Floats
    """(corpus rows, labels). Rows sum to one, unless the question is multi-label."""
    held_out: Floats
    """(gold rows, labels): what the model gives each gold row when that row is left out."""


def fit(question: Question, corpus: Corpus, encoder: Encoder, gold: Gold) -> Fit:
    if not question.labels:
        raise NotEnoughGold(f"The question '{question.name}' has no labels to learn.")
    if not len(gold.rows):
        raise NotEnoughGold(
            f"The question '{question.name}' has no gold to train on yet. Finish a round, or import gold."
        )
    is_multi = question.kind == "multi"
    prior = _prior(label_similarity(question, corpus, encoder))
    # Centred, so that a row like no gold row is given an even chance of each answer.
    targets = gold.chosen - 1 / (len(question.labels) + is_multi)
    scores = ridge_scores(corpus, gold.rows, targets, _row_weights(gold.chosen), prior)
    # Otherwise a label with few examples is hardly ever predicted, and so never drawn to get more.
    offsets = MEAN_SCORE_REMOVED * scores.corpus.mean(axis=0)
    calibrate = (platt_scaling if is_multi else temperature_scaling)(scores.held_out - offsets, gold.chosen)
    return Fit(calibrate(scores.corpus - offsets), calibrate(scores.held_out - offsets))


def _prior(similarity: Floats) -> Floats:
    return np.asarray(softmax(PRIOR_SHARPNESS * similarity) - 1 / similarity.shape[1])


def _row_weights(chosen: Bools) -> Floats:
    """The inverse square root of the count of each row's rarest label, "none apply" being one too."""
    classes = np.column_stack([chosen, ~chosen.any(axis=1)])
    weights = (classes / np.sqrt(np.maximum(classes.sum(axis=0), 1))).max(axis=1)
    return np.asarray(weights / weights.mean())
