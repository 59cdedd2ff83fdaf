"""How far apart two categories are, from 0 to 1."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy import sparse

from analysis.arrays import Bools, Floats, Ints, renumber, sum_by
from analysis.panel import Ratings, Table, dot

PAIRS_PER_BLOCK = 250_000


class Distance(Protocol):
    def within_units(self, ratings: Ratings) -> Floats:
        """The mean distance between two answers of each unit."""

    def to_shares(self, shares: Floats) -> Floats:
        """The mean distance from each category to one drawn with these shares."""


@dataclass(frozen=True)
class Squared:
    """Squared distance between points, over `widest`. Sums over pairs then need no list of the pairs."""

    points: Table
    widest: float

    @classmethod
    def nominal(cls, category_count: int) -> "Squared":
        return cls(sparse.eye_array(category_count, format="csr"), 2.0)

    @classmethod
    def along(cls, positions: Floats) -> "Squared":
        return cls(sparse.csr_array(positions[:, None]), float(np.ptp(positions)) ** 2 or 1.0)

    @cached_property
    def norms(self) -> Floats:
        return squared_norms(self.points)

    def within_units(self, ratings: Ratings) -> Floats:
        norm_sums = ratings.panel.unit_sizes * ratings.unit_sums(self.norms)
        spread = norm_sums - squared_norms(ratings.by_unit @ self.points)
        return 2 * spread / ratings.panel.ordered_pairs / self.widest

    def to_shares(self, shares: Floats) -> Floats:
        centre = np.asarray(shares @ self.points)
        return (self.norms + float(shares @ self.norms) - 2 * dot(self.points, centre)) / self.widest


def squared_norms(rows: Table) -> Floats:
    return dot(rows.power(2), np.ones(rows.shape[1]))


class Masi:
    """Passonneau's distance between label sets: one minus Jaccard's index times monotonicity."""

    def __init__(self, membership: Bools) -> None:
        padded = np.pad(membership, ((0, 0), (0, -membership.shape[1] % 64)))
        self._words = np.packbits(padded, axis=1).view(np.uint64).T.copy()
        sizes, ranks = renumber(membership.sum(axis=1))
        # The distance depends only on the two sizes and the overlap, so it is looked up.
        first, second, common = np.ix_(sizes, sizes, np.arange(sizes.max() + 1))
        jaccard = common / np.maximum(first + second - common, 1)
        monotonicity = np.where(common == np.minimum(first, second), 2 / 3, 1 / 3)
        table = np.where((common == first) & (common == second), 0.0, 1 - jaccard * monotonicity)
        self._table: Floats = table.ravel()
        self._first_offsets = ranks * table[0].size
        self._second_offsets = ranks * table.shape[2]

    def _between(self, first: Ints, second: Ints) -> Floats:
        entries = self._first_offsets[first] + self._second_offsets[second]
        for word in self._words:
            entries += np.bitwise_count(word[first] & word[second])
        distances: Floats = self._table[entries]
        return distances

    def within_units(self, ratings: Ratings) -> Floats:
        cells = ratings.by_unit.tocoo()
        units, sets = cells.row.astype(np.int64), cells.col.astype(np.int64)
        totals = np.zeros(ratings.panel.unit_count)
        unit_ends = ratings.by_unit.indptr[units + 1]
        first = np.arange(len(units))
        for gap in range(1, np.diff(ratings.by_unit.indptr).max()):
            first = first[first + gap < unit_ends[first]]
            pairs = 2 * cells.data[first] * cells.data[first + gap]
            totals += sum_by(units[first], pairs * self._between(sets[first], sets[first + gap]), len(totals))
        return totals / ratings.panel.ordered_pairs

    def to_shares(self, shares: Floats) -> Floats:
        """Sets that nobody chose are left at zero."""
        used = np.flatnonzero(shares)
        distances = np.zeros(len(shares))
        step = PAIRS_PER_BLOCK // len(used) + 1
        for start in range(0, len(used), step):
            block = used[start : start + step]
            distances[block] = self._between(block[:, None], used) @ shares[used]
        return distances
