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
    columns = written_labels(situation)
    shares = sum(weak.chosen.shape[1] for weak in situation.weak.values())
    picked = rows[:0]
    for place, index in enumerate(rng.permutation(len(columns))):
        share = len(range(place, size, shares))
        found = spread(situation, rows[columns[index][rows]], share, rng)
        picked, rows = np.concatenate([picked, found]), without(rows, found)
    # A label may have only copies of one text, and two labels may have drawn the same text.
    distinct = distinct_rows(situation.vectors, picked, size)
    if len(distinct) == size:
        return distinct
    ranked = np.concatenate([distinct, spread(situation, rows, size - len(distinct), rng)])
    spare = without(np.concatenate([rows, picked]), ranked)
    return at_random(situation, np.concatenate([ranked, spare]), size, rng)


def written_labels(situation: Situation) -> list[Bools]:
    """The rows of each weak label. A bare name matches the few texts that say it, which are not typical."""
    return [
        rows
        for weak in situation.weak.values()
        for column, rows in enumerate(weak.chosen.T)
        if column not in weak.name_only
    ]
