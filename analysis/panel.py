"""The answers that can be compared, numbered densely and counted sparsely."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy import sparse

from analysis.arrays import Floats, Ints, renumber, sum_by
from analysis.votes import Votes

Table: TypeAlias = "sparse.csr_array[np.float64, tuple[int, int]]"


def tabulate(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Table:
    """How often each row and column occur together."""
    height, width = shape
    if height * width > len(rows):
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
    # With more entries than cells, counting is several times quicker than sorting.
    counts = np.bincount(rows * width + columns, minlength=height * width)
    filled = np.flatnonzero(counts > 0)
    starts = np.concatenate([[0], np.bincount(filled // width, minlength=height).cumsum()])
    return sparse.csr_array((counts[filled].astype(np.float64), filled % width, starts), shape=shape)


def dot(table: Table, values: Floats) -> Floats:
    """The matrix product, typed as the dense array that it is."""
    return np.asarray(table @ values)


class Panel:
    """Who answered which unit, for the units with two or more answers."""

    def __init__(self, votes: Votes) -> None:
        _, units = renumber(votes.units)
        self.votes = votes.where(np.bincount(units)[units] >= 2)
        self.unit_ids, self.units = renumber(self.votes.units)
        self.person_ids, self.people = renumber(self.votes.people)
        self.unit_count = len(self.unit_ids)
        self.person_count = len(self.person_ids)
        self.answer_count = len(self.units)
        self.unit_sizes = sum_by(self.units, np.ones(self.answer_count))
        self.person_sizes = sum_by(self.people, np.ones(self.answer_count))
        self.ordered_pairs = self.unit_sizes * (self.unit_sizes - 1)

    @cached_property
    def attendance(self) -> Table:
        """Units by people: one where the person answered the unit."""
        return tabulate(self.units, self.people, (self.unit_count, self.person_count))

    @cached_property
    def shared_units(self) -> Table:
        """People by people: the number of units that two different people both answered."""
        together = sparse.csr_array(self.attendance.T @ self.attendance)
        together.setdiag(0)
        return together

    def ratings(self) -> "Ratings":
        """Categories are the declared labels or, for several labels an answer, the label sets."""
        if self.votes.kind == "multi":
            return Ratings(self, self.votes.choices, len(self.votes.sets))
        return Ratings(self, self.votes.single_labels(), self.votes.label_count)


@dataclass(frozen=True)
class Ratings:
    """A category for each answer of a panel."""

    panel: Panel
    categories: Ints
    category_count: int

    @cached_property
    def by_unit(self) -> Table:
        return tabulate(self.panel.units, self.categories, (self.panel.unit_count, self.category_count))

    @cached_property
    def totals(self) -> Floats:
        return self.category_sums(np.ones(self.panel.unit_count))

    def unit_sums(self, per_category: Floats) -> Floats:
        """The sum of a category's value over the answers of each unit."""
        return dot(self.by_unit, per_category)

    def category_sums(self, per_unit: Floats) -> Floats:
        """The sum of a unit's value over the answers in each category."""
        return np.asarray(per_unit @ self.by_unit)
