"""Whether a label's share differs between two parts of a corpus, allowing for the classifier's errors.

Each part's predictions are corrected by its own sampled items, as in design-based supervised learning (Egami
et al., 2023). With gold for everything and no clusters, this is Welch's t-test, or Student's where that has
the larger standard error.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.sparse import csr_array

from analysis.arrays import Floats, Ints, renumber, sum_by
from analysis.estimate import Estimate
from analysis.prevalence import TINY, Evidence

LEVEL = 0.05
FEWEST_ITEMS = 8
FEWEST_CLUSTERS = 3


class Contrast(NamedTuple):
    """One entry for each label."""

    first: Floats
    second: Floats
    error: Floats
    """The standard error of the difference."""
    degrees: Floats

    @property
    def difference(self) -> Floats:
        return self.first - self.second

    @property
    def t(self) -> Floats:
        return np.where(self.error > 1e-9, self.difference / np.maximum(self.error, TINY), 0)

    @property
    def p(self) -> Floats:
        return np.asarray(2 * stats.t.sf(np.abs(self.t), self.degrees))

    def estimate(self, label: int) -> Estimate:
        value, margin = self.difference[label], stats.t.ppf(0.975, self.degrees[label]) * self.error[label]
        return Estimate(float(value), float(value - margin), float(value + margin))

    @property
    def cohens_h(self) -> Floats:
        first, second = 2 * np.arcsin(np.sqrt(np.clip([self.first, self.second], 0, 1)))
        return np.asarray(first - second)


class _Part(NamedTuple):
    share: Floats
    masses: Floats
    """(2, rows): each row's part in the mean prediction, and in the mean error."""
    terms: tuple[Floats, Floats]
    """(rows, labels): what each row adds to the one and to the other."""


class Comparer:
    """`texts` and `clusters` give each row's text, and its author or funder. Errors are clustered by both."""

    def __init__(self, evidence: Evidence, texts: Ints, clusters: Ints) -> None:
        design = evidence.design
        errors = np.zeros(evidence.predicted.shape)
        errors[evidence.rows] = evidence.errors
        self.columns = evidence.predicted[texts].astype(np.float64), errors[texts]
        self.weights, self.counts = design.weights[texts], ~(design.unreached | design.repeated)[texts]
        self.texts, self.clusters = texts, renumber(clusters)[1]
        self.cells = renumber(self.clusters * (texts.max() + 1) + texts)[1]

    def compare(self, first: Floats, second: Floats) -> Contrast | None:
        """Each gives every row's weight in a part, and they may overlap. None if either is too small."""
        a, b = self._part(first), self._part(second)
        if a is None or b is None:
            return None
        sizes = [min(self._effective(part, each) for each in (self.texts, self.clusters)) for part in (a, b)]
        if min(sizes) < FEWEST_CLUSTERS:
            return None
        by_cluster, by_text, by_cell = (
            self._variances(a, b, each) for each in (self.clusters, self.texts, self.cells)
        )
        clustered = np.max([by_cluster[0] + by_text[0] - by_cell[0], by_cluster[0], by_text[0]], axis=0)
        own = np.maximum(by_cluster[1:], by_text[1:])
        degrees = own.sum(axis=0) ** 2 / np.maximum((1 / (np.array(sizes) - 1)) @ own**2, TINY**3)
        # A small part with no case of a rare label has no variance of its own, and would look certain.
        variance = np.maximum(clustered, self._pooled(a, b))
        return Contrast(a.share, b.share, np.sqrt(variance), np.maximum(degrees, min(sizes) - 1))

    def _part(self, mass: Floats) -> _Part | None:
        masses = np.array([mass * self.counts, mass * self.weights])
        if np.count_nonzero(sum_by(self.texts, masses[1])) < FEWEST_ITEMS:
            return None
        masses /= masses.sum(axis=1, keepdims=True)
        means = [each @ columns for each, columns in zip(masses, self.columns, strict=True)]
        totals = means[0] + means[1]
        if totals[-1] < 1e-6:
            return None
        share = totals[:-1] / totals[-1]
        predicted, error = (
            (columns[:, :-1] - mean[:-1] - share * (columns[:, -1:] - mean[-1])) / totals[-1]
            for columns, mean in zip(self.columns, means, strict=True)
        )
        return _Part(share, masses, (predicted, error))

    @staticmethod
    def _effective(part: _Part, groups: Ints) -> float:
        """Kish's number of clusters, which is small when a few carry most of the weight."""
        return float(min(1 / (sum_by(groups, mass) ** 2).sum() for mass in part.masses))

    @staticmethod
    def _variances(a: _Part, b: _Part, groups: Ints) -> Floats:
        """Of the difference, and of each part, with Bell and McCaffrey's correction for few clusters."""

        def sums(part: _Part) -> Floats:
            total = np.zeros((groups.max() + 1, len(part.share)))
            for mass, terms in zip(part.masses, part.terms, strict=True):
                rows = np.flatnonzero(mass)
                scaled = mass[rows] / np.sqrt(np.maximum(1 - sum_by(groups, mass), TINY))[groups[rows]]
                total += csr_array((scaled, (groups[rows], rows)), (len(total), len(mass))) @ terms
            return total

        first, second = sums(a), sums(b)
        return np.array([np.einsum("ij,ij->j", each, each) for each in (first - second, first, second)])

    def _pooled(self, a: _Part, b: _Part) -> Floats:
        """The variance of the difference if the texts of both parts varied alike."""
        sizes = np.array([self._effective(part, self.texts) for part in (a, b)])
        moments = np.zeros((3, len(a.share)))
        for part, size in zip((a, b), sizes, strict=True):
            predicted, error = part.terms
            each = (
                part.masses[0] @ predicted**2,
                part.masses[1] @ (predicted * error),
                part.masses[1] @ error**2,
            )
            moments += size * np.array(each) / (sizes.sum() - 2)
        on_predicted, on_error = (sum_by(self.texts, each) for each in a.masses - b.masses)
        factors = np.array([on_predicted @ on_predicted, 2 * on_predicted @ on_error, on_error @ on_error])
        return np.asarray(factors @ moments)


def holm(p_values: Sequence[float]) -> list[float]:
    """Not statsmodels', which collects the whole process's garbage on every call."""
    order, adjusted = np.argsort(p_values), np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return list(np.minimum(adjusted, 1).tolist())
