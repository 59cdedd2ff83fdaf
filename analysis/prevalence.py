"""Label shares by prediction-powered inference (PPI++; Angelopoulos, Duchi and Zrnic, 2023).

The mean prediction is corrected by gold minus prediction on a weighted random sample.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import gammaincinv

from analysis.arrays import Bools, Floats, Ints
from analysis.design import Design
from analysis.estimate import Estimate
from analysis.proportion import NORMAL_QUANTILE

FEWEST_SAMPLED = 5
FEWEST_TO_TUNE = 20
MOST_UNKNOWN = 0.5
FEW_CASES = 3.5
TINY = 1e-12


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that is known of one question. Arrays have a column for each label, and a last one for whether
    the question applies at all."""

    design: Design
    predicted: Floats
    """For every text, from a model that did not train on it."""
    rows: Ints
    """The texts that people have looked at."""
    gold: Floats
    """For those. Where an item is skipped or disputed, a best guess."""
    least: Floats
    most: Floats
    """What `gold` could yet turn out to be."""

    @classmethod
    def at_face_value(cls, labels: Floats) -> Self:
        """Takes every text's labels for true, as counting predictions does."""
        return cls(Design.census(len(labels)), labels, np.arange(len(labels)), labels, labels, labels)

    @cached_property
    def errors(self) -> Floats:
        return self.gold - self.predicted[self.rows]

    @property
    def corrected(self) -> Floats:
        """Far off for any one text, but right on average in every sum over texts (Egami et al., 2023)."""
        values = self.predicted.copy()
        values[self.rows] += self.design.weights[self.rows, None] * self.errors
        return values

    def tuned(self, sizes: Ints) -> Self:
        """Shrinks each label's predictions as far as the sample doubts them, so a bad model does no harm."""
        mass = np.maximum(self.design.weights[self.rows] - 1, 0) * sizes[self.rows]
        if not mass.any():
            return self
        mass = mass / mass.sum()
        guessed = self.predicted[self.rows]
        mean, centred = mass @ guessed, guessed - mass @ guessed
        # The corpus's own variance keeps the slope small where the sample holds no likely case of a label.
        variance = np.maximum(mass @ centred**2, self.predicted.var(axis=0))
        slope = np.clip(mass @ (centred * self.gold) / np.maximum(variance, TINY), 0, 1)
        slope *= 1 / (mass @ mass) >= FEWEST_TO_TUNE
        return replace(self, predicted=np.clip(mass @ self.gold + slope * (self.predicted - mean), 0, 1))


class Shares(NamedTuple):
    """A row for each part of the corpus, and a column for each label."""

    value: Floats
    low: Floats
    high: Floats
    sampling_margin: Floats
    """Half the width that is due to sampling, and so shrinks with more labels."""
    is_defined: Bools
    sampled: Ints

    def estimate(self, part: int, label: int) -> Estimate:
        if self.is_defined[part]:
            value, low, high = (float(each[part, label]) for each in (self.value, self.low, self.high))
            return Estimate(value, low, high)
        if not self.sampled[part]:
            return Estimate.undefined("No randomly drawn item has gold here. Label a random round.")
        if self.sampled[part] < FEWEST_SAMPLED:
            return Estimate.undefined(
                f"Fewer than {FEWEST_SAMPLED} randomly drawn items have gold here. Label a random round."
            )
        return Estimate.undefined(
            "Most of these items came after the last random draw, or were out of its reach. Label another"
            " random round."
        )


def score_bounds(share: Floats, variance: Floats, size: Floats) -> tuple[Floats, Floats]:
    """Wilson's interval, extended to a share that a model helps to estimate.

    `variance` is that of one item's error. A share further from the estimate would take more errors, and
    each bound allows for their variance. So a model that was never wrong on the sample still leaves a margin.
    """
    pull = NORMAL_QUANTILE**2 / size
    explained = np.clip(1 - variance / np.maximum(share * (1 - share), TINY), 0, 1)

    def reach(room: Floats) -> Floats:
        growth = pull * (1 - 2 * (1 - room) * (1 - explained))
        return np.asarray((growth + np.sqrt(growth**2 + 4 * (1 + pull) * pull * variance)) / (2 + 2 * pull))

    def lower(share: Floats) -> Floats:
        # Wilson's bound is too high for one to three cases (Brown, Cai and DasGupta, 2001).
        poisson = gammaincinv(np.clip(share * size, TINY, FEW_CASES), 0.05) / size
        return np.clip(np.minimum(share - reach(share), np.where(share * size < FEW_CASES, poisson, 1)), 0, 1)

    return lower(share), 1 - lower(1 - share)


def shares(evidence: Evidence, parts: csr_array, among_asked: bool = True) -> Shares:
    """`parts` is (parts, texts): how much of each part a text makes up, in rows, spend or impressions."""
    design, rows, predicted, errors = evidence.design, evidence.rows, evidence.predicted, evidence.errors
    least, most = evidence.least, evidence.most
    if not among_asked:
        predicted, errors = _with_last(predicted, 1), _with_last(errors, 0)
        least, most = _with_last(least, 1), _with_last(most, 1)
    seen, total = parts[:, rows], parts.sum(axis=1)
    unseen = np.maximum(total - seen.sum(axis=1), 0)
    sampled = (seen > 0).astype(np.int64) @ design.sampled[rows].astype(np.int64)

    # A labelled text counts for itself, and the rest of its weight is scaled to the rest of the part.
    own = np.minimum(design.weights, 1)
    rest = (1 - own) * ~(design.unreached | design.repeated)
    spare = seen * (design.weights - own)[rows]
    is_sampled = (sampled >= FEWEST_SAMPLED) & (spare.sum(axis=1) > 0)
    spare = diags_array(is_sampled * (parts @ rest) / np.maximum(spare.sum(axis=1), TINY)) @ spare
    counted = diags_array(1.0 * is_sampled) @ (seen * own[rows]) + diags_array(1.0 * ~is_sampled) @ seen
    counted = counted + spare
    totals = parts @ predicted + counted @ errors
    asked = np.maximum(totals[:, -1:], TINY)
    value = np.clip(totals[:, :-1] / asked, 0, 1)

    applies = asked / np.maximum(total, TINY)[:, None]
    squares = (spare**2).sum(axis=1) + parts**2 @ rest**2
    size = applies * (total**2 / np.maximum(squares, TINY))[:, None]
    variance = _error_variance(spare, errors, value) / applies
    low, high = score_bounds(value, variance, np.maximum(size, TINY))
    # Much repeated texts that the sample missed may all be misread alike, so they count as one item.
    doubt = np.sqrt(np.maximum(predicted * (1 - predicted), predicted.mean(axis=0) / 2)[design.repeated, :-1])
    lump = NORMAL_QUANTILE * (parts[:, np.flatnonzero(design.repeated)] @ doubt) / asked
    margin = (high - low) / 2
    low, high = value - np.hypot(value - low, lump), value + np.hypot(high - value, lump)

    # What nobody has settled, and what no draw has reached, could be anything.
    unreached = parts * design.unreached
    gold = evidence.gold[:, :-1]
    guessed, unknown = unreached @ predicted[:, :-1], unreached.sum(axis=1)
    low -= (counted @ (gold - least[:, :-1]) + guessed) / asked
    high += (counted @ (most[:, :-1] - gold) + unknown[:, None] - guessed) / asked

    # The gold alone sets limits, which meet when everything is labelled.
    floor = seen @ least[:, :-1] / np.maximum(seen @ most[:, -1:] + unseen[:, None], TINY)
    highest = seen @ most[:, :-1] + unseen[:, None]
    ceiling = highest / np.maximum(highest + seen @ np.maximum(least[:, -1:] - most[:, :-1], 0), TINY)
    low = np.clip(np.where(is_sampled[:, None], low, 0), floor, ceiling)
    high = np.clip(np.where(is_sampled[:, None], high, 1), floor, ceiling)
    is_known = np.where(is_sampled, unknown, unseen) <= MOST_UNKNOWN * total
    is_defined = is_known & (totals[:, -1] > 1e-6 * total) & (seen @ most[:, -1] > 0)
    return Shares(np.clip(value, low, high), low, high, margin * is_sampled[:, None], is_defined, sampled)


def _with_last(columns: Floats, value: float) -> Floats:
    return np.column_stack([columns[:, :-1], np.full(len(columns), value)])


def _error_variance(mass: csr_array, errors: Floats, share: Floats) -> Floats:
    """Of a label's error less `share` times that of the last column, which is how a ratio varies."""
    labels, last = errors[:, :-1], errors[:, -1:]

    def moments(weights: csr_array) -> tuple[Floats, Floats]:
        weights = diags_array(1 / np.maximum(weights.sum(axis=1), TINY)) @ weights
        square = (
            weights @ labels**2 - 2 * share * (weights @ (labels * last)) + share**2 * (weights @ last**2)
        )
        return weights @ labels - share * (weights @ last), square

    (mean, square), (heavy_mean, heavy_square) = moments(mass), moments(mass**2)
    # The second is the variance that the design gives. It is unsteady when a few weights dominate.
    return np.maximum(np.maximum(square - mean**2, heavy_square - 2 * mean * heavy_mean + mean**2), 0)


def labels_needed(sampled: int, texts: int, margin: float, wanted: float) -> int:
    """How many more random labels would bring a `margin` down to the `wanted` one."""
    if sampled < FEWEST_SAMPLED:
        per_text = (2 * wanted / NORMAL_QUANTILE) ** 2  # for a share of a half, and no help from a model
    elif margin > wanted:
        per_text = (1 / sampled - 1 / texts) * (wanted / margin) ** 2
    else:
        return 0
    return max(math.ceil(1 / (per_text + 1 / texts)) - sampled, 0)
