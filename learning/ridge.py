"""Kernel ridge regression on what a prior leaves over, with closed-form leave-one-out scores."""

import math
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
class Scores:
    corpus: Floats
    held_out: Floats
    """For each gold row, its scores with that row left out."""


def ridge_scores(corpus: Corpus, rows: Rows, targets: Floats, weights: Floats, prior: Floats) -> Scores:
    """One solve is cubic in the gold, so much gold is split into parts, and their models are averaged."""
    count = math.ceil(len(rows) / PART_ROWS)
    shuffled = np.random.default_rng(0).permutation(len(rows))  # The same gold must give the same model.
    total = np.zeros(prior.shape, np.float32)
    held_out = np.zeros(targets.shape, np.float32)
    for part in np.array_split(shuffled, count):
        scores = _fit_part(corpus, rows[part], targets[part], weights[part], prior)
        total += scores.corpus
        unseen = scores.corpus[rows]
        unseen[part] = scores.held_out
        held_out += unseen
    return Scores(total / count, held_out / count)


def _fit_part(corpus: Corpus, rows: Rows, targets: Floats, weights: Floats, prior: Floats) -> Scores:
    vectors, terms = corpus.vectors[rows], corpus.tfidf[rows]
    kernel = _closeness(vectors, vectors) + TFIDF_WEIGHT * (terms @ terms.T).toarray()
    inverse = np.linalg.inv(kernel + np.diag(PENALTY / weights))
    of_targets, of_prior = inverse @ targets, inverse @ prior[rows]
    # A coefficient over its diagonal entry is the residual of that row when it is left out.
    diagonal = inverse.diagonal()[:, None]
    prior_weight = _prior_weight(of_targets / diagonal, of_prior / diagonal, weights)
    coefficients = (of_targets - prior_weight * of_prior).astype(np.float32)

    # The TF-IDF kernel is linear, so it folds into one weight for each term.
    scores = prior_weight * prior + TFIDF_WEIGHT * (corpus.tfidf @ (terms.T @ coefficients))
    for block in blocks(len(corpus), ROWS_AT_ONCE):
        scores[block] += _closeness(corpus.vectors[block], vectors) @ coefficients
    return Scores(scores, targets - coefficients / diagonal)


def _closeness(vectors: Floats, others: Floats) -> Floats:
    cosines = vectors @ others.T
    cosines -= 1
    return np.exp(cosines, out=cosines)


def _prior_weight(target_residuals: Floats, prior_residuals: Floats, weights: Floats) -> float:
    """Leave-one-out residuals are linear in this weight, so the best one is a least-squares slope."""
    shared = weights @ (target_residuals * prior_residuals).sum(axis=1)
    spread = weights @ (prior_residuals**2).sum(axis=1)
    return max(0.0, float((shared + ASSUMED_PRIOR_WEIGHT) / (spread + 1)))
