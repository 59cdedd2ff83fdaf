"""Strategies that need no model. `rows` come shuffled."""

import numpy as np

from learning.arrays import Bools, Rows
from learning.diversity import distinct_rows, varied_rows, without
from learning.selection.situation import Situation
from learning.weak import WeakLabels

POOL_BATCHES = 100


def at_random(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """Not a sample to estimate from, since near-duplicates count once."""
    return varied_rows(situation.vectors, rows, size, size, rng)


def spread(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    return varied_rows(situation.vectors, rows, size, POOL_BATCHES * size, rng)


def by_weak_label(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """An equal share for each weak label, and the rest spread over the corpus."""
    columns = [column for labels in situation.weak.values() for column in _likely_labels(labels).T]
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


def _likely_labels(weak: WeakLabels) -> Bools:
    """A bare name matches the few texts that say it, which are not typical. Add those that fit it best."""
    likely = weak.chosen.copy()
    unlabelled, best = ~weak.chosen.any(axis=1), weak.scores.argmax(axis=1)
    for column in weak.name_only:
        likely[:, column] |= unlabelled & (best == column)
    return likely
