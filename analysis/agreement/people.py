"""Agreement of each pair of people, and of each person with the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from analysis.agreement.intervals import Disagreement
from analysis.arrays import Floats, Ints, divide, renumber, sum_by
from analysis.estimate import Estimate
from analysis.panel import Panel, Ratings, tabulate
from analysis.votes import Votes


@dataclass(frozen=True)
class PairAgreement:
    first: int
    second: int
    items: int
    aoa: Estimate
    cohen: Estimate
    weighted_cohen: Estimate | None


@dataclass(frozen=True)
class PersonAgreement:
    items: int
    aoa: Estimate


def person_agreement(votes: Votes) -> dict[int, PersonAgreement]:
    """The share of the others who gave the same answer, averaged over each person's shared units."""
    panel = Panel(votes)
    if not panel.unit_count:
        return {}
    ratings = panel.ratings()
    sizes = panel.unit_sizes[panel.units]
    disagreeing = (sizes - ratings.by_unit[panel.units, ratings.categories]) / (sizes - 1)
    estimates = _observed_agreement(panel.people, disagreeing, np.ones(panel.answer_count), sizes)
    return {
        person: PersonAgreement(int(items), aoa)
        for person, items, aoa in zip(panel.person_ids.tolist(), panel.person_sizes, estimates, strict=True)
    }


def pair_agreement(votes: Votes) -> list[PairAgreement]:
    """Each pair that shares a unit, on their shared units, ordered by id with `first` below `second`."""
    panel = Panel(votes)
    if not panel.unit_count:
        return []
    pairs = []
    for person, tables in zip(panel.person_ids.tolist(), _tables_by_person(panel.ratings()), strict=True):
        items = tables.units.astype(np.int64).tolist()
        aoa = _observed_agreement(tables.pairs, tables.differs, tables.counts, sizes=2.0)
        weighted = (
            tables.weighted_cohen(votes.label_count) if votes.kind == "ordinal" else [None] * len(items)
        )
        rows = zip(
            panel.person_ids[tables.partners].tolist(), items, aoa, tables.cohen(), weighted, strict=True
        )
        pairs += [PairAgreement(person, *row) for row in rows]
    return pairs


def _observed_agreement(
    groups: Ints, disagreement: Floats, counts: Floats, sizes: Floats | float
) -> list[Estimate]:
    """Each row stands for `counts` units of its group, each with `sizes` answers."""
    units = sum_by(groups, counts)
    observed = sum_by(groups, counts * disagreement) / units
    variance = sum_by(groups, counts * (disagreement - observed[groups]) ** 2) / units**2
    ones = np.ones(len(units))
    return Disagreement(observed, ones, variance, ones, sum_by(groups, counts * sizes), units).estimates()


class _Tables:
    """One person's contingency table with each partner, as a list of the filled cells."""

    def __init__(self, partners: Ints, own: Ints, theirs: Ints, counts: Floats) -> None:
        self.partners, self.pairs = renumber(partners)
        self.own, self.theirs, self.counts = own, theirs, counts
        self.differs = (own != theirs).astype(np.float64)
        self.units = sum_by(self.pairs, counts)
        self._shares = counts / self.units[self.pairs]

        width = max(own.max(initial=0), theirs.max(initial=0)) + 1
        margins, slots = renumber(np.concatenate([self.pairs * width + own, self.pairs * width + theirs]))
        self._own_slots, self._their_slots = np.split(slots, 2)
        self._own_margin = sum_by(self._own_slots, self._shares, len(margins))
        self._their_margin = sum_by(self._their_slots, self._shares, len(margins))
        self._commonest = np.zeros(len(self.units))
        np.maximum.at(self._commonest, margins // width, (self._own_margin + self._their_margin) / 2)

    def cohen(self) -> list[Estimate]:
        return self._kappa(
            self.differs, 1 - self._their_margin[self._own_slots], 1 - self._own_margin[self._their_slots]
        )

    def weighted_cohen(self, label_count: int) -> list[Estimate]:
        span = max(label_count - 1, 1)
        own, theirs = self.own / span, self.theirs / span
        return self._kappa(
            (own - theirs) ** 2, self._squared_gap(own, theirs), self._squared_gap(theirs, own)
        )

    def _mean(self, values: Floats) -> Floats:
        return sum_by(self.pairs, self._shares * values)

    def _squared_gap(self, positions: Floats, partner: Floats) -> Floats:
        centre = self._mean(partner)[self.pairs]
        return (positions - centre) ** 2 + self._mean((partner - centre) ** 2)[self.pairs]

    def _kappa(self, distance: Floats, own_chance: Floats, their_chance: Floats) -> list[Estimate]:
        """Each chance term is the mean distance from that side's answer to the other side's answers."""
        observed, expected = self._mean(distance), self._mean(own_chance)
        ratio = divide(observed, expected)[self.pairs]
        influence = distance - ratio * (own_chance + their_chance - expected[self.pairs])
        variance = self._mean(influence**2) / self.units
        minority = 1 - self._commonest
        return Disagreement(observed, expected, variance, minority, 2 * self.units, self.units).estimates()


def _tables_by_person(ratings: Ratings) -> Iterator[_Tables]:
    """Each person's tables with the people after them. Taking one at a time bounds the memory."""
    panel, width = ratings.panel, ratings.category_count
    keys, columns = renumber(panel.people * width + ratings.categories)
    people, categories = np.divmod(keys, width)
    by_unit = tabulate(panel.units, columns, (panel.unit_count, len(keys)))
    by_column = by_unit.T.tocsr()
    starts = np.searchsorted(people, np.arange(panel.person_count + 1))
    for start, end in pairwise(starts.tolist()):
        cells = (by_column[start:end] @ by_unit).tocoo()
        later = cells.col >= end
        own, theirs = cells.row[later] + start, cells.col[later]
        yield _Tables(people[theirs], categories[own], categories[theirs], cells.data[later])
