"""Kernel ridge regression on what a prior leaves over, with closed-form leave-one-out scores."""

import math
from dataclasses import dataclass

import numpy as np

from learning.arrays import Floats, Rows, blocks
from learning.corpus import Corpus

SHARPNESS = 2.0
TFIDF_WEIGHT = 1.0
PENALTIES = (0.3, 1.0, 3.0)
ASSUMED_PRIOR_WEIGHT = 0.5
ASSUMED_PRIOR_STRENGTH = 1.0
PART_ROWS = 2000
ROWS_AT_ONCE = 2048


@dataclass(frozen=True, eq=False)
class Scores:
    corpus: Floats
    held_out: Floats
    """For each gold row, its scores from a model that did not see it."""


@dataclass(frozen=True, eq=False)
class _Solution:
    coefficients: Floats
    prior_weight: float
    held_out: Floats
    error: float


def ridge_scores(corpus: Corpus, rows: Rows, targets: Floats, weights: Floats, prior: Floats) -> Scores:
    """Much gold is split into parts whose models are averaged (Zhang, Duchi and Wainwright, 2013).

    One solve would be cubic in the gold; this is linear.
    """
    count = math.ceil(len(rows) / PART_ROWS)
    shuffled = np.random.default_rng(0).permutation(len(rows))  # The same gold must give the same model.
    total = np.zeros(prior.shape, np.float32)
    held_out = np.zeros(targets.shape, np.float32)
    penalties: tuple[float, ...] = PENALTIES
    for part in np.array_split(shuffled, count):
        kernel = _kernel(corpus, rows[part])
        solutions = {
            penalty: _solve(kernel, penalty / weights[part], targets[part], weights[part], prior[rows[part]])
            for penalty in penalties
        }
        penalty, solution = min(solutions.items(), key=lambda entry: entry[1].error)
        penalties = (penalty,)
        scores = _corpus_scores(corpus, rows[part], solution.coefficients) + solution.prior_weight * prior
        total += scores
        scores[rows[part]] = solution.held_out
        held_out += scores[rows]
    return Scores(total / count, held_out / count)


def _closeness(vectors: Floats, others: Floats) -> Floats:
    cosines = vectors @ others.T
    cosines -= 1
    cosines *= SHARPNESS
    return np.exp(cosines, out=cosines)


def _kernel(corpus: Corpus, rows: Rows) -> Floats:
    vectors, terms = corpus.vectors[rows], corpus.tfidf[rows]
    return np.asarray(_closeness(vectors, vectors) + TFIDF_WEIGHT * (terms @ terms.T).toarray(), np.float64)


def _solve(kernel: Floats, penalties: Floats, targets: Floats, weights: Floats, prior: Floats) -> _Solution:
    inverse = np.linalg.inv(kernel + np.diag(penalties))
    of_targets, of_prior = inverse @ targets, inverse @ prior
    # Leave-one-out residuals are linear in the prior's weight, so the best weight is a least-squares slope.
    target_residuals, prior_residuals = (
        each / inverse.diagonal()[:, None] for each in (of_targets, of_prior)
    )
    shared = weights @ (target_residuals * prior_residuals).sum(axis=1)
    spread = weights @ (prior_residuals**2).sum(axis=1)
    assumed = ASSUMED_PRIOR_STRENGTH * ASSUMED_PRIOR_WEIGHT
    prior_weight = max(0.0, float((shared + assumed) / (spread + ASSUMED_PRIOR_STRENGTH)))
    residuals = target_residuals - prior_weight * prior_residuals
    return _Solution(
        coefficients=(of_targets - prior_weight * of_prior).astype(np.float32),
        prior_weight=prior_weight,
        held_out=targets - residuals,
        error=float(weights @ (residuals**2).sum(axis=1)),
    )


def _corpus_scores(corpus: Corpus, rows: Rows, coefficients: Floats) -> Floats:
    # The TF-IDF kernel is linear, so it folds into one weight for each term that the gold uses.
    terms = corpus.tfidf[rows]
    scores = np.asarray(TFIDF_WEIGHT * (corpus.tfidf @ (terms.T @ coefficients)), np.float32)
    vectors = corpus.vectors[rows]
    for block in blocks(len(corpus), ROWS_AT_ONCE):
        scores[block] += _closeness(corpus.vectors[block], vectors) @ coefficients
    return scores
