"""The agreement coefficients of one set of ratings, with variances by linearisation over units."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from analysis.agreement.distances import Distance, Squared, squared_norms
from analysis.agreement.intervals import Disagreement
from analysis.arrays import Floats, divide, sum_by
from analysis.estimate import Estimate
from analysis.panel import Panel, Ratings, Table, dot, tabulate

COLUMNS_PER_BLOCK = 8


@dataclass(frozen=True)
class Statistic:
    """A value, and how far each unit moves it. The squares of the influences sum to its variance."""

    value: float
    influence: Floats

    @classmethod
    def mean(cls, values: Floats, weights: Floats) -> "Statistic":
        total = weights.sum()
        value = float(values @ weights / total)
        return cls(value, (values - value) * (weights / total))

    def plus_influence(self, influence: Floats) -> "Statistic":
        return Statistic(self.value, self.influence + influence)

    def stretched(self, factor: Floats | float) -> "Statistic":
        return Statistic(self.value, self.influence * factor)


class Coefficients:
    """Needs at least one unit. Shares the work that the coefficients have in common."""

    def __init__(self, ratings: Ratings) -> None:
        self.ratings = ratings
        self.panel = ratings.panel
        self.nominal = Squared.nominal(ratings.category_count)
        self._evenly = np.ones(self.panel.unit_count)
        self._unit_disagreement = self.nominal.within_units(ratings)
        self._observed = Statistic.mean(self._unit_disagreement, self._evenly)

    def aoa(self) -> Estimate:
        return self._estimate(self._observed, Statistic(1.0, np.zeros(self.panel.unit_count)))

    def fleiss(self) -> Estimate:
        return self._kappa(self._observed, self._fleiss_chance)

    def gwet(self, possible_categories: int) -> Estimate:
        if possible_categories < 2:
            return Estimate.undefined("With only one possible answer, people cannot disagree.")
        weight = 1 / (possible_categories - 1)
        chance = self._fleiss_chance
        expected = Statistic(1 - weight * chance.value, -weight * chance.influence)
        return self._estimate(self._observed, expected)

    def cohen(self) -> Estimate:
        return self._pooled_cohen(self.nominal, self._unit_disagreement)

    def weighted_cohen(self) -> Estimate:
        distance = Squared.along(np.arange(self.ratings.category_count, dtype=np.float64))
        return self._pooled_cohen(distance, distance.within_units(self.ratings))

    def alpha(self, distance: Distance) -> Estimate:
        return self._kappa(*self._alpha_terms(distance))

    def ordinal_alpha(self) -> Estimate:
        totals, sizes = self.ratings.totals, self.panel.unit_sizes
        ranks = _midranks(totals)
        distance = Squared.along(ranks)
        observed, expected = self._alpha_terms(distance)
        # The ranks are estimated too, so a unit also acts on both terms by shifting them.
        others = self.ratings.unit_sums(ranks) / (sizes - 1)
        observed_slope = ranks * self.ratings.category_sums(sizes / (sizes - 1))
        observed_slope -= self.ratings.category_sums(others)
        expected_slope = totals * (ranks - totals @ ranks / totals.sum())

        def shift(slope: Floats) -> Floats:
            per_answer = _midranks(slope[::-1])[::-1] * 4 / (totals.sum() * distance.widest)
            return self.ratings.unit_sums(per_answer - per_answer @ totals / totals.sum())

        return self._kappa(
            observed.plus_influence(shift(observed_slope)), expected.plus_influence(shift(expected_slope))
        )

    def specific(self) -> Estimate:
        """For yes-or-no ratings: given that one person said yes, the chance that another did."""
        yes = self.ratings.unit_sums(np.array([0.0, 1.0]))
        sizes = self.panel.unit_sizes
        if not yes.any():
            return Estimate.undefined("Nobody chose this label on an item that two people answered.")
        observed = Statistic.mean(self._unit_disagreement, self.panel.ordered_pairs)
        expected = Statistic.mean(2 * yes / sizes, self.panel.ordered_pairs)
        # A few large units can hold most of a label's pairs, and pull the value toward themselves.
        leverage = yes * (sizes - 1) / (yes @ (sizes - 1))
        stretch = divide(self._evenly, np.sqrt(1 - leverage))
        return self._estimate(observed.stretched(stretch), expected.stretched(stretch), expected.value / 2)

    @cached_property
    def _fleiss_chance(self) -> Statistic:
        return self._pooled_chance(self.nominal, self._evenly)

    def _pooled_chance(self, distance: Distance, weights: Floats) -> Statistic:
        """The distance between two answers drawn from everyone's answers."""
        sizes = self.panel.unit_sizes
        shares = self.ratings.category_sums(weights / sizes) / weights.sum()
        chance = Statistic.mean(self.ratings.unit_sums(distance.to_shares(shares)) / sizes, weights)
        # A unit takes part in both draws.
        return chance.stretched(2)

    def _alpha_terms(self, distance: Distance) -> tuple[Statistic, Statistic]:
        sizes = self.panel.unit_sizes
        chance = self._pooled_chance(distance, sizes)
        observed = (
            self._unit_disagreement if distance is self.nominal else distance.within_units(self.ratings)
        )
        without_replacement = self.panel.answer_count / (self.panel.answer_count - 1)
        return (
            Statistic.mean(observed, sizes),
            Statistic(chance.value * without_replacement, chance.influence * without_replacement),
        )

    def _pooled_cohen(self, distance: Squared, unit_disagreement: Floats) -> Estimate:
        panel, categories = self.panel, self.ratings.categories
        counts = tabulate(panel.people, categories, (panel.person_count, self.ratings.category_count))
        shares = sparse.csr_array(sparse.diags_array(1 / panel.person_sizes) @ counts)
        centres, norms = shares @ distance.points, shares @ distance.norms
        team_distance = (panel.unit_sizes - 1) * (panel.attendance @ norms) - _team_products(panel, centres)
        chance = Statistic.mean(
            2 * team_distance / distance.widest / panel.ordered_pairs, panel.ordered_pairs
        )

        # An answer also moves its author's shares, and so the chance term of every pair that they are in.
        people, used = shares.nonzero()
        partners = panel.shared_units
        partner_centres = sparse.csr_array(partners @ centres @ distance.points.T)
        partner_centres.sort_indices()
        pull = partners.sum(axis=1)[people] * distance.norms[used] - 2 * partner_centres[people, used]
        pull -= sum_by(people.astype(np.int64), pull * shares[people, used])[people]
        pull *= 2 / (panel.person_sizes[people] * panel.ordered_pairs.sum() * distance.widest)
        pull = sparse.csr_array((pull, (people, used)), shape=shares.shape)[panel.people, categories]
        observed = Statistic.mean(unit_disagreement, panel.ordered_pairs)
        kappa = self._kappa(observed, chance.plus_influence(sum_by(panel.units, pull)))
        return _allow_for_short_records(kappa, panel)

    def _kappa(self, observed: Statistic, expected: Statistic) -> Estimate:
        commonest_share = self.ratings.totals.max() / self.panel.answer_count
        return self._estimate(observed, expected, minority=1 - commonest_share)

    def _estimate(self, observed: Statistic, expected: Statistic, minority: float = 1.0) -> Estimate:
        ratio = observed.value / expected.value if expected.value else 0.0
        influence = observed.influence - ratio * expected.influence
        figures = (
            observed.value,
            expected.value,
            influence @ influence,
            minority,
            self.panel.answer_count,
            self.panel.unit_count,
        )
        return Disagreement(*np.array(figures)[:, None]).estimates()[0]


def _allow_for_short_records(kappa: Estimate, panel: Panel) -> Estimate:
    """Move the bounds of a pooled kappa up by its bias, still holding the value.

    Two people's shares come partly from the same units, so some real agreement is counted as chance.
    Where teams work in small batches, this bias does not shrink as the study grows.
    """
    if kappa.value is None or kappa.low is None or kappa.high is None:
        return kappa
    shared, inverse_sizes = panel.shared_units, 1 / panel.person_sizes
    leak = inverse_sizes @ dot(shared.power(2), inverse_sizes) / panel.ordered_pairs.sum()
    # Any kappa leaks one unit's worth, which is small beside its standard error.
    excess = max(float(leak) - 1 / panel.unit_count, 0.0)
    low, high = (
        bound / (1 - excess * (1 - bound)) if bound > 0 else bound for bound in (kappa.low, kappa.high)
    )
    return Estimate(kappa.value, min(low, kappa.value), max(high, kappa.high))


def _midranks(totals: Floats) -> Floats:
    return np.cumsum(totals) - totals / 2


def _team_products(panel: Panel, centres: Table) -> Floats:
    """For each unit, the sum of the dot products of the centres of two different people who answered it."""
    if centres.shape[1] > panel.person_count:
        # Only dot products matter, and there are never more dimensions to keep than people.
        values, vectors = np.linalg.eigh((centres @ centres.T).toarray())
        dense = vectors * np.sqrt(values.clip(min=0))
    else:
        dense = centres.toarray()
    products = -dot(panel.attendance, squared_norms(centres))
    for start in range(0, dense.shape[1], COLUMNS_PER_BLOCK):
        sums = panel.attendance @ dense[:, start : start + COLUMNS_PER_BLOCK]
        products += np.einsum("ij,ij->i", sums, sums)
    return products
