"""Margin with diversity: of the rows in doubt, those whose labels would say most about the others."""

import numpy as np

from learning.arrays import Floats, Rows, evenly
from learning.codebook import Question
from learning.diversity import distinct_rows, varied_rows
from learning.kernel import NOISE, closeness
from learning.neighbours import largest_columns
from learning.selection.doubt import interest_in, ranked, small_margin
from learning.selection.situation import Situation

SEARCHED_BATCHES = 400
"""In a huge corpus the very smallest margins are all oddities, so only a sample of it is searched."""
SEARCHED_AT_LEAST = 20_000
POOL_BATCHES = 30
CLUSTERED_BATCHES = 10
LARGEST_POOL = 2000
GOLD_ROWS = 1000
RARITY_IN_RANKING = 0.3


def by_information(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    def rarity(question: Question, probabilities: Floats) -> Floats:
        """Macro-F1 counts a rare label as much as a common one, so doubt about it matters more."""
        weights = (situation.gold_counts(question) + 2) ** -0.5
        return np.asarray((weights / weights.mean())[largest_columns(probabilities, 2)].mean(axis=1))

    vectors, rows = situation.vectors, rows[: max(SEARCHED_AT_LEAST, SEARCHED_BATCHES * size)]
    rows = ranked(situation, rows, lambda q, p: small_margin(q, p) * rarity(q, p) ** RARITY_IN_RANKING)
    pool = distinct_rows(vectors, rows, min(POOL_BATCHES * size, LARGEST_POOL))
    if not 0 < 4 * size <= len(pool):
        # So large a share of the pool leaves little to choose, and k-means is quicker.
        return varied_rows(vectors, rows, size, CLUSTERED_BATCHES * size, rng)
    weights = interest_in(situation, pool, lambda q, p: small_margin(q, p) * rarity(q, p)) + 1e-6
    labelled = np.unique(np.concatenate([rows[:0], *(gold.rows for gold in situation.gold.values())]))
    covariance = _covariance(np.asarray(vectors[pool]), np.asarray(vectors[evenly(labelled, GOLD_ROWS)]))
    return pool[_most_telling(covariance, weights.astype(np.float32), size)]


def _covariance(pool: Floats, labelled: Floats) -> Floats:
    """What the gold leaves unknown, with ridge regression read as a Gaussian process."""
    across = closeness(labelled, pool)
    known = closeness(labelled, labelled) + NOISE * np.eye(len(labelled), dtype=np.float32)
    return np.asarray(closeness(pool, pool) - across.T @ np.linalg.solve(known, across))


def _most_telling(covariance: Floats, weights: Floats, size: int) -> Rows:
    """Each pick removes the most weighted variance that the earlier picks have left (Cohn et al., 1996)."""
    picks = np.empty(size, np.intp)
    gains, variances = covariance**2 @ weights, covariance.diagonal() + NOISE
    # The covariance less `removed.T @ removed` is what is left; it is never built.
    removed = np.zeros((size, len(weights)), np.float32)
    for step in range(size):
        worth = np.sqrt(weights) * gains / variances
        worth[picks[:step]] = -np.inf
        pick = picks[step] = worth.argmax()
        change = (covariance[pick] - removed[:, pick] @ removed) / np.sqrt(variances[pick])
        weighted = weights * change
        gains += change**2 * (change @ weighted) - 2 * change * (
            covariance @ weighted - removed @ weighted @ removed
        )
        variances = variances - change**2
        removed[step] = change
    return picks
