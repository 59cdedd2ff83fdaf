"""Kernel ridge regression on what a prior leaves over, with closed-form leave-one-out scores."""

from dataclasses import dataclass

import numpy as np

from learning.arrays import Floats, Rows, blocks
from learning.corpus import Corpus

TFIDF_WEIGHT = 0.5
PENALTY = 0.3
"""Fixed: actively chosen gold is hard, so tuning on its leave-one-out error picks too large a penalty."""
ASSUMED_PRIOR_WEIGHT = 0.5
"""Where the prior's weight starts. A few dozen gold rows overrule it."""
PART_ROWS = 2500
ROWS_AT_ONCE = 2048


@dataclass(frozen=True, eq=False)
class Ridge:
    vectors: Floats
    coefficients: Floats
    term_weights: Floats
    """The TF-IDF kernel is linear, so it folds into one weight for each term."""
    prior_weight: float
    held_out: Floats
    """For each gold row, its scores with that row left out."""

    def scores(self, corpus: Corpus, prior: Floats) -> Floats:
        scores: Floats = self.prior_weight * prior + corpus.tfidf @ self.term_weights
        for block in blocks(len(corpus), ROWS_AT_ONCE):
            scores[block] += _closeness(corpus.vectors[block], self.vectors) @ self.coefficients
        return scores


def fit_ridge(corpus: Corpus, rows: Rows, targets: Floats, weights: Floats, prior: Floats) -> Ridge:
    vectors, terms = corpus.vectors[rows], corpus.tfidf[rows]
    kernel = _closeness(vectors, vectors) + TFIDF_WEIGHT * (terms @ terms.T).toarray()
    inverse = np.linalg.inv(kernel + np.diag(PENALTY / weights))
    of_targets, of_prior = inverse @ targets, inverse @ prior[rows]
    # A coefficient over its diagonal entry is the residual of that row when it is left out.
    diagonal = inverse.diagonal()[:, None]
    prior_weight = _prior_weight(of_targets / diagonal, of_prior / diagonal, weights)
    coefficients = (of_targets - prior_weight * of_prior).astype(np.float32)
    term_weights = TFIDF_WEIGHT * (terms.T @ coefficients)
    return Ridge(vectors, coefficients, term_weights, prior_weight, targets - coefficients / diagonal)


def _closeness(vectors: Floats, others: Floats) -> Floats:
    cosines = vectors @ others.T
    cosines -= 1
    return np.exp(cosines, out=cosines)


def _prior_weight(target_residuals: Floats, prior_residuals: Floats, weights: Floats) -> float:
    """Leave-one-out residuals are linear in this weight, so the best one is a least-squares slope."""
    shared = weights @ (target_residuals * prior_residuals).sum(axis=1)
    spread = weights @ (prior_residuals**2).sum(axis=1)
    return max(0.0, float((shared + ASSUMED_PRIOR_WEIGHT) / (spread + 1)))
