"""Strategies that need no model. `rows` come shuffled."""

import numpy as np

from learning.arrays import Bools, Rows
from learning.diversity import distinct_rows, varied_rows, without
from learning.selection.situation import Situation

POOL_BATCHES = 100


def at_random(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """Not a sample to estimate from, since near-duplicates count once."""
    return varied_rows(situation.vectors, rows, size, size, rng)


def spread(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    return varied_rows(situation.vectors, rows, size, POOL_BATCHES * size, rng)


def by_weak_label(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """An equal share for each weak label, and the rest spread over the corpus."""
    columns = _rows_by_label(situation)
    picked = rows[:0]
    for place, index in enumerate(rng.permutation(len(columns))):
        share = len(range(place, size, len(columns)))
        found = spread(situation, rows[columns[index][rows]], share, rng)
        picked, rows = np.concatenate([picked, found]), without(rows, found)
    # A label may have only copies of one text, and two labels may have drawn the same text.
    distinct = distinct_rows(situation.vectors, picked, size)
    if len(distinct) == size:
        return distinct
    ranked = np.concatenate([distinct, spread(situation, rows, size - len(distinct), rng)])
    spare = without(np.concatenate([rows, picked]), ranked)
    return at_random(situation, np.concatenate([ranked, spare]), size, rng)


def _rows_by_label(situation: Situation) -> list[Bools]:
    """A label with no matches, or with only the few that say its name, takes the rows that fit it best."""
    return [
        best == column if column in weak.name_only or not rows.any() else rows
        for weak in situation.weak.values()
        for best in [weak.scores.argmax(axis=1)]
        for column, rows in enumerate(weak.chosen.T)
    ]
