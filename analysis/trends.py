"""Calendar periods, and the peaks and troughs of a share over them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.arrays import Floats, Ints, divide

Days = NDArray[np.datetime64]
PERIODS = ("day", "week", "month", "quarter", "year")
MOST_PERIODS = 4000
FEWEST_ITEMS = 10
LEAST_DEVIATION = 2.0
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


def period_starts(days: Days, period: str) -> Days:
    """Weeks start on Monday."""
    if period in _MONTHS:
        months = days.astype("datetime64[M]").astype(np.int64)
        return (months - months % _MONTHS[period]).astype("datetime64[M]").astype("datetime64[D]")
    return days - (days.astype(np.int64) + 3) % 7 if period == "week" else days


def calendar(days: Days, period: str) -> tuple[Days, Ints]:
    """The start of every period from the first day to the last, and each day's place among them."""
    starts = np.unique(period_starts(np.arange(days.min(), days.max() + 1), period))
    return starts, np.searchsorted(starts, days, side="right") - 1


def finest_period(days: Days, items: int, most: int = MOST_PERIODS) -> str:
    """The shortest period in which most of the days fall beside this many others."""
    for period in PERIODS[:-1]:
        starts, places = calendar(days, period)
        if len(starts) <= most and np.median(np.bincount(places)[places]) >= items:
            return period
    return PERIODS[-1]


class Extreme(NamedTuple):
    period: int
    is_peak: bool


def extremes(hits: Floats, totals: Floats, apart: int, most: int = 3) -> list[Extreme]:
    """The periods whose share is furthest from the usual one in standard errors, so thin ones never win."""
    from scipy.signal import find_peaks  # slow to import, and pages need only the names of the periods

    usual = hits.sum() / max(totals.sum(), 1)
    deviations = divide(hits - usual * totals, np.sqrt(totals * usual * (1 - usual))) * (
        totals >= FEWEST_ITEMS
    )
    found = []
    for sign in (1, -1):
        places, details = find_peaks(np.pad(sign * deviations, 1), height=LEAST_DEVIATION, distance=apart)
        highest = places[np.argsort(-details["peak_heights"], kind="stable")[:most]] - 1
        found += [Extreme(int(place), sign > 0) for place in highest]
    return sorted(found)
