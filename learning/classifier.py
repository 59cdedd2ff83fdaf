"""The loop's fast model: a prior from the codebook, corrected by kernel ridge regression on the gold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from learning import ridge
from learning.arrays import Bools, Floats, softmax
from learning.calibration import platt_scaling, temperature_scaling
from learning.codebook import Question
from learning.corpus import Corpus
from learning.encoders import Encoder
from learning.errors import NotEnoughGold
from learning.gold import Gold
from learning.prototypes import label_prototypes
from learning.weak import WeakLabels

PRIOR_SHARPNESS = 5.0
MEAN_SCORE_REMOVED = 0.6


@dataclass(frozen=True, eq=False)
class Fit:
    probabilities: Floats
    """(corpus rows, labels). Rows sum to one, unless the question is multi-label."""
    held_out: Floats
    """(gold rows, labels): what the model gives each gold row when that row is left out."""
    predict: Callable[[Sequence[str], Encoder], Floats]
    """The probabilities of new texts."""


def fit(
    question: Question,
    corpus: Corpus,
    encoder: Encoder,
    gold: Gold,
    weak: WeakLabels | None = None,
    trainable: Bools | None = None,
) -> Fit:
    if not question.labels:
        raise NotEnoughGold(f"The question '{question.name}' has no labels to learn.")
    is_multi = question.kind == "multi"
    prototypes = label_prototypes(question, corpus, encoder)
    prior = _prior(corpus.vectors @ prototypes.T)
    # Centred, so that a row like no gold row is given an even chance of each answer.
    targets = gold.chosen - 1 / (len(question.labels) + is_multi)
    parts = np.array_split(
        np.random.default_rng(0).permutation(len(targets)), max(1, -(-len(targets) // ridge.PART_ROWS))
    )
    weights = _row_weights(gold.chosen)
    models = [ridge.fit_ridge(corpus, gold.rows[part], targets[part], weights[part], prior) for part in parts]
    total, held_out = np.zeros_like(prior), np.zeros(targets.shape, np.float32)
    for part, model in zip(parts, models, strict=True):
        scores = model.scores(corpus, prior) / len(parts)
        total += scores
        unseen = scores[gold.rows]
        unseen[part] = model.held_out / len(parts)
        held_out += unseen
    # Otherwise a label with few examples is hardly ever predicted, and so never drawn to get more.
    offsets = MEAN_SCORE_REMOVED * total.mean(axis=0)
    calibrate = (platt_scaling if is_multi else temperature_scaling)(held_out - offsets, gold.chosen)

    def predict(texts: Sequence[str], encoder: Encoder) -> Floats:
        new = corpus.beside(texts, encoder)
        prior = _prior(new.vectors @ prototypes.T)
        return calibrate(np.mean([model.scores(new, prior) for model in models], axis=0) - offsets)

    return Fit(calibrate(total - offsets), calibrate(held_out - offsets), predict)


def _prior(similarity: Floats) -> Floats:
    return np.asarray(softmax(PRIOR_SHARPNESS * similarity) - 1 / similarity.shape[1])


def _row_weights(chosen: Bools) -> Floats:
    """The inverse square root of the count of each row's rarest label, "none apply" being one too."""
    classes = np.column_stack([chosen, ~chosen.any(axis=1)])
    weights = (classes / np.sqrt(np.maximum(classes.sum(axis=0), 1))).max(axis=1)
    return np.asarray(weights * len(weights) / max(weights.sum(), 1e-9))
