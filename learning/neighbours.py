"""Nearest neighbours by cosine: exact for a small corpus, by an inverted file for a large one."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from learning.arrays import Floats, Rows, blocks, written_atomically
from learning.clustering import cluster_centres

EXACT_UP_TO = 15_000
CELLS_SEARCHED = 8
SAMPLE_PER_CELL = 30
QUERIES_AT_ONCE = 1024


def largest_columns(matrix: Floats, count: int) -> Rows:
    """For each row, the columns of its `count` largest values, in no order."""
    count = min(count, matrix.shape[1])
    return np.argpartition(matrix, -count, axis=1)[:, -count:]


def nearest_neighbours(vectors: Floats, count: int) -> Rows:
    """For each row, `count` other rows close to it. Where too few are found, the row itself fills in."""
    neighbours = np.repeat(np.arange(len(vectors), dtype=np.int32)[:, None], count, axis=1)
    closeness = np.full(neighbours.shape, -2, np.float32)
    for queries, members in _searches(vectors):
        member_vectors = vectors[members]
        for block in blocks(len(queries), QUERIES_AT_ONCE):
            rows = queries[block]
            similarity = vectors[rows] @ member_vectors.T
            similarity[rows[:, None] == members] = -np.inf
            best = largest_columns(similarity, count)
            found = np.hstack([neighbours[rows], members[best]])
            found_closeness = np.hstack([closeness[rows], np.take_along_axis(similarity, best, axis=1)])
            kept = largest_columns(found_closeness, count)
            neighbours[rows] = np.take_along_axis(found, kept, axis=1)
            closeness[rows] = np.take_along_axis(found_closeness, kept, axis=1)
    return neighbours


def _searches(vectors: Floats) -> Iterator[tuple[Rows, Rows]]:
    """Pairs of (rows that search, rows searched). With sqrt(n) cells, the work grows as n^1.5."""
    size = len(vectors)
    if size <= EXACT_UP_TO:
        yield np.arange(size), np.arange(size)
        return
    rng = np.random.default_rng(0)  # The same corpus must always give the same features.
    cells = math.isqrt(size)
    centres = cluster_centres(vectors[rng.permutation(size)[: cells * SAMPLE_PER_CELL]], cells, rng)
    home = np.empty(size, np.int32)
    searched = np.empty((size, CELLS_SEARCHED), np.int32)
    for block in blocks(size, QUERIES_AT_ONCE):
        similarity = vectors[block] @ centres.T
        home[block] = similarity.argmax(axis=1)
        searched[block] = largest_columns(similarity, CELLS_SEARCHED)
    for cell in np.unique(home):
        # A flood of copies lands in one cell, and searching all of it would be quadratic again.
        members = rng.permutation(np.flatnonzero(home == cell))[: 4 * cells]
        yield np.flatnonzero(searched == cell) // CELLS_SEARCHED, members


def save_neighbours(folder: Path, neighbours: Rows) -> None:
    with written_atomically(folder / "neighbours.npy") as file:
        np.save(file, neighbours, allow_pickle=False)


def load_neighbours(folder: Path, size: int) -> Rows | None:
    """Memory-mapped. None unless they are stored for a corpus of just this size."""
    path = folder / "neighbours.npy"
    neighbours: Rows | None = np.load(path, mmap_mode="r", allow_pickle=False) if path.exists() else None
    return neighbours if neighbours is not None and len(neighbours) == size else None
