"""Whether the past of one series helps to predict another (Granger, 1969)."""

from typing import NamedTuple

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.tsa.stattools import adfuller
from statsmodels.tsa.tsatools import lagmat

from analysis.arrays import Floats, Ints, divide, sum_by
from analysis.contrasts import LEVEL, holm

MOST_DIFFERENCES = 2
FEWEST_POINTS = 30
POINTS_PER_LAG = 8


class Steadied(NamedTuple):
    values: Floats
    differences: int
    first_p: float
    last_p: float
    """Of the augmented Dickey-Fuller test, before and after differencing. A low one means stationary."""


class LagTest(NamedTuple):
    lag: int
    f: float
    p: float
    robust_p: float
    """Of a score test that allows for uneven variance. One spike beside another can sway the F-test."""
    adjusted_p: float
    """The larger of the two, with Holm's correction over all lags and both directions."""
    explained: float
    """The share of what the series' own past leaves unexplained that the other's explains."""


class Granger(NamedTuple):
    first: Steadied
    second: Steadied
    forward: list[LagTest]
    """The first series predicts the second."""
    backward: list[LagTest]


def steady(values: Floats) -> Steadied | None:
    """Differences the series until it is stationary. None if nothing varies by then."""
    p_values: list[float] = []
    for differences in range(MOST_DIFFERENCES + 1):
        current = np.diff(values, differences)
        if np.ptp(current) <= 1e-9 * np.abs(values).max():
            return None
        with np.errstate(divide="ignore", invalid="ignore"):  # a nearly empty series can be fitted exactly
            p = adfuller(current / current.std(), result_object=False)[1]
        p_values.append(float(np.nan_to_num(p, nan=1)))
        if p_values[-1] < LEVEL:
            break
    return Steadied(current, differences, p_values[0], p_values[-1])


def granger(first: Floats, second: Floats, lags: int, seasons: Ints | None = None) -> Granger | None:
    """`seasons`, such as weekdays, lose their means: a rhythm that both series share is no prediction."""
    one, other = steady(first), steady(second)
    if one is None or other is None:
        return None
    length = min(len(one.values), len(other.values))
    a, b = (each.values[-length:] / each.values.std() for each in (one, other))
    if seasons is not None:
        seasons = seasons[-length:]
        a, b = (
            each - divide(sum_by(seasons, each), sum_by(seasons, np.ones(length)))[seasons] for each in (a, b)
        )
    if min(a.std(), b.std()) < 1e-9:
        return None
    orders = range(1, min(lags, length // POINTS_PER_LAG) + 1)
    found = [(lag, *_tests(cause, effect, lag)) for cause, effect in ((a, b), (b, a)) for lag in orders]
    adjusted = holm([max(p, robust) for _, _, p, robust, _ in found])
    tests = [
        LagTest(lag, f, p, robust, each, gain)
        for (lag, f, p, robust, gain), each in zip(found, adjusted, strict=True)
    ]
    return Granger(one, other, tests[: len(orders)], tests[len(orders) :])


def _tests(cause: Floats, effect: Floats, lag: int) -> tuple[float, float, float, float]:
    own = np.column_stack([np.ones(len(effect) - lag), lagmat(effect, lag, trim="both")])
    alone = OLS(effect[lag:], own).fit()
    other = lagmat(cause, lag, trim="both")
    helped = OLS(effect[lag:], np.column_stack([own, other])).fit()
    # With one series a copy of the other, or nothing left to explain, the statistic is zero over zero.
    if helped.df_resid == alone.df_resid or alone.ssr < 1e-12:
        return 0.0, 1.0, 1.0, 0.0
    f, p, added = helped.compare_f_test(alone)
    # Wooldridge's (1991) form, in which no single day can add more than 1 to the statistic.
    scores = alone.resid[:, None] * (other - own @ np.linalg.lstsq(own, other)[0])
    statistic = scores.sum(axis=0) @ np.linalg.lstsq(scores, np.ones(len(scores)))[0]
    return (
        float(min(f, 1e12)),
        float(p),
        float(stats.chi2.sf(statistic, added)),
        float(1 - helped.ssr / alone.ssr),
    )
