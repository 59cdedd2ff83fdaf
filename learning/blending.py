"""Centres embeddings and blends each with its neighbours, which evens out accidents of wording."""

import numpy as np

from learning.arrays import Floats, Rows, blocks, unit_rows
from learning.neighbours import largest_columns, nearest_neighbours

NEIGHBOURS = 10
NEIGHBOUR_WEIGHT = 0.7
ROWS_PER_NEIGHBOUR = 20
ROWS_AT_ONCE = 2048
SHORT_LIST = 200
SAME_TEXT = 0.999


def blended_rows(embeddings: Floats, centre: Floats) -> tuple[Floats, Rows]:
    """And each row's neighbours. In one buffer, as two copies of a large corpus would not fit in memory."""
    neighbours: Rows = np.empty((len(embeddings), 0), np.int32)
    vectors = np.empty(embeddings.shape, np.float32)
    for block in blocks(len(vectors), ROWS_AT_ONCE):
        vectors[block] = unit_rows(embeddings[block] - centre)
    if count := _neighbour_count(len(vectors)):
        neighbours = nearest_neighbours(vectors, count)
        for block in blocks(len(vectors), ROWS_AT_ONCE):
            around = unit_rows(embeddings[neighbours[block].ravel()] - centre)
            vectors[block] = _blend(vectors[block], around.reshape(-1, count, len(centre)))
    return vectors, neighbours


def blended_with(new: Floats, embeddings: Floats, vectors: Floats, centre: Floats) -> Floats:
    """Further embeddings, blended with the rows of a corpus whose blended `vectors` are known."""
    blended = unit_rows(new - centre)
    if count := _neighbour_count(len(vectors)):
        for row, vector in enumerate(blended):
            # The blended vectors are quick to search, and good enough for a short list.
            around = unit_rows(embeddings[largest_columns((vectors @ vector)[None], SHORT_LIST)[0]] - centre)
            cosines = around @ vector
            # A text that is in the corpus is not its own neighbour.
            nearest = np.argsort(-cosines)[int(cosines.max() > SAME_TEXT) :][:count]
            blended[row] = _blend(vector[None], around[None, nearest])[0]
    return blended


def _neighbour_count(rows: int) -> int:
    # In a tiny corpus the nearest rows are not near, and would only blur the labels.
    return min(NEIGHBOURS, rows // ROWS_PER_NEIGHBOUR)


def _blend(vectors: Floats, around: Floats) -> Floats:
    return unit_rows(vectors + NEIGHBOUR_WEIGHT * around.mean(axis=1))
