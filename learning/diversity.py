"""Picks rows that differ from each other, and stand for the rows around them."""

import numpy as np

from learning.arrays import Floats, Rows, blocks
from learning.clustering import cluster_centres

NEAR_DUPLICATE = 0.95
COMPARED_AT_ONCE = 512
COMPARED_WITH_LAST = 1024
MAX_CLUSTERS = 128
LARGE_POOL = 30_000


def varied_rows(vectors: Floats, ranked: Rows, size: int, pool_size: int, rng: np.random.Generator) -> Rows:
    """`size` rows that cover the first `pool_size` of `ranked`, near-duplicates counting once."""
    if size <= 0 or size >= len(ranked):
        return ranked[: max(size, 0)]
    pool = distinct_rows(vectors, ranked, max(size, min(pool_size, LARGE_POOL)))
    if len(pool) <= size:
        return np.concatenate([pool, without(ranked, pool)[: size - len(pool)]])
    return pool[_representatives(np.asarray(vectors[pool]), size, rng)]


def distinct_rows(vectors: Floats, ranked: Rows, count: int) -> Rows:
    """The first `count` rows that repeat no earlier one, or fewer if they run out."""
    # Near-duplicates score alike and so rank close together: comparing with the last rows kept is enough.
    kept = ranked[:0]
    for block in blocks(len(ranked), COMPARED_AT_ONCE):
        rows = ranked[block]
        fresh = vectors[rows]
        repeats = np.tril(fresh @ fresh.T > NEAR_DUPLICATE, -1).any(axis=1)
        repeats |= (fresh @ vectors[kept[-COMPARED_WITH_LAST:]].T > NEAR_DUPLICATE).any(axis=1)
        kept = np.concatenate([kept, rows[~repeats]])
        if len(kept) >= count:
            break
    return kept[:count]


def without(rows: Rows, taken: Rows) -> Rows:
    return rows[~np.isin(rows, taken)]


def _representatives(vectors: Floats, size: int, rng: np.random.Generator) -> Rows:
    """The row nearest each of `size` k-means centres."""
    if size > MAX_CLUSTERS:
        # k-means would be quadratic in a large batch, so halve the rows along a line through two of them.
        first, second = rng.choice(len(vectors), 2, replace=False)
        order = np.argsort(vectors @ (vectors[first] - vectors[second]), kind="stable")
        halves = zip(np.array_split(order, 2), (size - size // 2, size // 2), strict=True)
        return np.concatenate([rows[_representatives(vectors[rows], share, rng)] for rows, share in halves])
    similarity = cluster_centres(vectors, size, rng) @ vectors.T
    chosen = np.empty(size, np.intp)
    for cluster in range(size):
        chosen[cluster] = similarity[cluster].argmax()
        similarity[:, chosen[cluster]] = -np.inf
    return chosen
