"""BADGE (Ash et al., 2020): k-means++ seeding on the gradients that each row's predicted label would give."""

import numpy as np

from learning.arrays import Rows
from learning.decision import decide
from learning.diversity import distinct_rows, varied_rows
from learning.selection.doubt import ranked, small_margin
from learning.selection.situation import Situation

POOL_ROWS = 5000
"""Each pick is a pass over the pool, so it holds only the rows in most doubt."""


def by_gradient(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    rows = ranked(situation, rows, small_margin)
    pool = distinct_rows(situation.vectors, rows, POOL_ROWS)
    if len(pool) <= size:
        return varied_rows(situation.vectors, rows, size, size, rng)
    vectors = np.asarray(situation.vectors[pool])
    errors = [(p - decide(q, p)) * asked[:, None] for q, p, asked in situation.modelled(pool)]
    residuals = np.hstack(errors) if errors else np.ones((len(pool), 1))
    # A gradient is the outer product of a residual and a vector, so its products need not build it.
    lengths = (residuals**2).sum(axis=1) * (vectors**2).sum(axis=1)
    distances, is_free = lengths, np.ones(len(pool), bool)
    for _ in range(size):
        odds = np.maximum(distances, 1e-12) * is_free
        pick = rng.choice(len(pool), p=odds / odds.sum())
        is_free[pick] = False
        products = (residuals @ residuals[pick]) * (vectors @ vectors[pick])
        distances = np.minimum(distances, lengths + lengths[pick] - 2 * products)
    return pool[~is_free]
