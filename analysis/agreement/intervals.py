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

# Weight of the assumed size against the measured one, which is 0 / 0 when no unit differs from another.
ASSUMED_WEIGHT = 0.25
ROUNDING = 1e-12


@dataclass(frozen=True)
class Disagreement:
    """What the intervals need, with one entry per measure."""

    observed: Floats
    expected: Floats
    # Of observed / expected, times expected squared: on the scale of the observed disagreement.
    variance: Floats
    ceiling: Floats
    answers: Floats
    units: Floats

    def estimates(self) -> list[Estimate]:
        defined = self.expected > ROUNDING
        ceiling = np.where(defined, np.maximum(self.ceiling, self.observed), 1.0)
        share = np.clip(self.observed / ceiling, 0, 1)
        weight = ASSUMED_WEIGHT * 2 / (self.answers * ceiling)
        assumed = self.units * ceiling / (1 + share * (1 - ceiling))
        size = (share * (1 - share) + weight) / (self.variance / ceiling**2 + weight / assumed)
        least, most = wilson_bounds(share, size)
        scale = divide(ceiling, self.expected)
        rows = np.column_stack([1 - share * scale, 1 - most * scale, 1 - least * scale]).tolist()
        return [
            _estimate(*row, is_defined, units)
            for row, is_defined, units in zip(rows, defined.tolist(), self.units.tolist(), strict=True)
        ]


def kappa_ceiling(commonest_share: Floats | float, expected: Floats | float) -> Floats:
    """The most disagreement that the label shares allow.

    Every disagreeing pair holds an answer other than the commonest, and a correlation is at least -1.
    """
    return np.minimum(2 * np.minimum(1 - commonest_share, expected), 1.0)


def _estimate(value: float, low: float, high: float, is_defined: bool, units: float) -> Estimate:
    if not is_defined:
        return Estimate.undefined(ONE_ANSWER)
    if units < 2:
        return Estimate(value, None, None, ONE_UNIT)
    return Estimate(value, low, high)
