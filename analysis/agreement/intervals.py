"""Intervals for measures of the form 1 - observed disagreement / expected disagreement.

The observed disagreement is read as a share of the most that it could be. That share gets Wilson's
interval, at the sample size that would give a proportion the same variance (Kish's effective size).
Unlike value ± 1.96 standard errors, this leans away from the bounds and never has zero width.
"""

from dataclasses import dataclass

import numpy as np

from analysis.arrays import Floats, divide
from analysis.estimate import Estimate
from analysis.proportion import wilson_bounds

NO_OVERLAP = "No item has been answered by two people yet."
ONE_ANSWER = "Everyone gave the same answer every time, so agreement cannot be told apart from chance."
ONE_UNIT = "One item is too few for an interval."

# How many disagreeing pairs' worth of weight the assumed sample size has against the measured one.
ASSUMED_WEIGHT = 0.25
# To first order in 1 / n, dividing by n - 1 and using Student's t add this many n-ths to a variance.
SMALL_SAMPLE_ALLOWANCE = 3.4
ROUNDING = 1e-12


@dataclass(frozen=True)
class Disagreement:
    """What the intervals need, with one entry per measure.

    `variance` is that of observed / expected, times expected squared. `minority` is the share of
    answers other than the commonest, or 1 for a measure that is not scaled by the label shares.
    """

    observed: Floats
    expected: Floats
    variance: Floats
    minority: Floats
    answers: Floats
    units: Floats

    def estimates(self) -> list[Estimate]:
        defined = self.expected > ROUNDING
        # The share of pairs that can disagree, as each such pair holds a minority answer.
        room = np.where(defined, np.minimum(2 * self.minority, 1), 1.0)
        # A correlation is at least -1, so disagreement is at most twice that of chance.
        ceiling = np.where(defined, np.minimum(room, 2 * self.expected).clip(min=self.observed), 1.0)
        share = np.clip(self.observed / ceiling, 0, 1)
        least, most = wilson_bounds(share, self._effective_size(share, ceiling, room))
        values, lows, highs = (1 - np.array([share, most, least]) * divide(ceiling, self.expected)).tolist()
        return list(map(_estimate, values, lows, highs, defined.tolist(), self.units.tolist()))

    def _effective_size(self, share: Floats, ceiling: Floats, room: Floats) -> Floats:
        # With two answers a unit, the share fixes the variance, and Wilson's interval needs no allowance.
        allowance = np.where(self.answers > 2 * self.units, 1 + SMALL_SAMPLE_ALLOWANCE / self.units, 1.0)
        variance = self.variance * allowance / ceiling**2
        # The measured size is 0 / 0 when all units are alike. So it is blended with the size that two
        # people would give: every unit for a plain share, only those that hold it for a rare label.
        # A ceiling below the room means a graded distance, whose rare wide gaps a sample easily misses.
        assumed = self.units * np.sqrt(room * ceiling) / (1 + share * (1 - room))
        weight = ASSUMED_WEIGHT * 2 / (self.answers * ceiling)
        size: Floats = (share * (1 - share) + weight) / (variance + weight / assumed)
        return size


def _estimate(value: float, low: float, high: float, is_defined: bool, units: float) -> Estimate:
    if not is_defined:
        return Estimate.undefined(ONE_ANSWER)
    if units < 2:
        return Estimate(value, None, None, ONE_UNIT)
    return Estimate(value, low, high)
