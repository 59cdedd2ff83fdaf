"""Kernel ridge regression on what priors leave over, with closed-form leave-one-out scores."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from learning.arrays import Floats
from learning.corpus import Features
from learning.kernel import NOISE, closeness

TFIDF_WEIGHT = 0.5
PART_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Ridge:
    vectors: Floats
    coefficients: Floats
    term_weights: Floats
    """The TF-IDF kernel is linear, so it folds into one weight for each term."""
    prior_weights: Floats
    optimism: Floats
    """For each training row, its scores less those that it would get if it were left out."""

    def scores(self, features: Features, priors: Floats) -> Floats:
        learned = closeness(features.vectors, self.vectors) @ self.coefficients
        return np.asarray(priors @ self.prior_weights + features.tfidf @ self.term_weights + learned)


def fit_ridge(features: Features, targets: Floats, weights: Floats, priors: Floats, assumed: Floats) -> Ridge:
    """`priors` is (rows, labels, priors). Their weights start at `assumed`; a few dozen rows overrule that.

    One solve is cubic in the rows, so many rows are split into parts, and the parts' models averaged.
    """
    count = max(1, math.ceil(len(targets) / PART_ROWS))
    shuffled = np.random.default_rng(0).permutation(len(targets))  # The same gold must give the same model.
    solved, diagonal = np.concatenate([targets[..., None], priors], axis=2), np.empty(len(targets))
    for part in np.array_split(shuffled, count):
        vectors, terms = features.vectors[part], features.tfidf[part]
        kernel = closeness(vectors, vectors) + TFIDF_WEIGHT * (terms @ terms.T).toarray()
        inverse = np.linalg.inv(kernel + np.diag(NOISE / weights[part]))
        solved[part], diagonal[part] = np.tensordot(inverse, solved[part], 1), inverse.diagonal()
    # A coefficient over its diagonal entry is the residual of that row when it is left out.
    prior_weights = _prior_weights(solved * (np.sqrt(weights) / diagonal)[:, None, None], assumed)
    coefficients = ((solved[..., 0] - solved[..., 1:] @ prior_weights) / count).astype(np.float32)
    optimism = coefficients * (1 / diagonal - NOISE / weights)[:, None]
    term_weights = TFIDF_WEIGHT * (features.tfidf.T @ coefficients)
    return Ridge(features.vectors, coefficients, term_weights, prior_weights, optimism)


def _prior_weights(residuals: Floats, assumed: Floats) -> Floats:
    """Leave-one-out residuals are linear in these weights, so the best ones are a least-squares fit."""
    if not len(assumed):
        return assumed
    table = np.vstack(
        [residuals.reshape(-1, len(assumed) + 1), np.column_stack([assumed, np.eye(len(assumed))])]
    )
    return np.asarray(nnls(table[:, 1:], table[:, 0])[0], np.float32)
