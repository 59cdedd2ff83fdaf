"""Wilson's score interval for a share."""

import numpy as np

from analysis.arrays import Floats
from analysis.estimate import Estimate

NORMAL_QUANTILE = 1.959963984540054


def wilson_bounds(share: Floats, size: Floats) -> tuple[Floats, Floats]:
    """The 95% bounds of each share. Sizes may be fractional, as effective sample sizes are."""
    pull = NORMAL_QUANTILE**2 / size
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    # At a share of 0 or 1, rounding can leave a bound on the wrong side of it.
    return np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1)


def proportion(hits: int, total: int) -> Estimate:
    if not 0 <= hits <= total:
        raise ValueError(f"Cannot have {hits} hits out of {total}.")
    if total == 0:
        return Estimate.undefined("There is nothing to count yet.")
    low, high = wilson_bounds(np.array([hits / total]), np.array([float(total)]))
    return Estimate(float(hits / total), low.item(), high.item())
