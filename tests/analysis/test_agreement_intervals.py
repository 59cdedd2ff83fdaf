from dataclasses import astuple

import numpy as np
import pytest

from analysis.agreement import agreement
from analysis.proportion import NORMAL_QUANTILE, proportion
from benchmarks.agreement import (
    EVEN,
    SCALE,
    TOPICS,
    Design,
    coverage,
    question_estimates,
    rarest_label_estimates,
)

WITH_GAPS = [
    Design("single", 5, 4, EVEN, gaps=0.3),
    Design("ordinal", 5, 4, SCALE, "ordinal", skill=0.55, gaps=0.3),
    Design("multi", 5, 4, TOPICS, "multi", gaps=0.3),
]


def test_two_people_get_wilsons_interval_for_their_agreement():
    result = agreement(Design("", 2, 2, EVEN).draw(30, np.random.default_rng(0))[0])
    assert astuple(result.aoa) == pytest.approx(astuple(proportion(result.unanimous, 30)))


@pytest.mark.parametrize(
    ("design", "measure"),
    [*((design, question_estimates) for design in WITH_GAPS), (WITH_GAPS[0], rarest_label_estimates)],
)
def test_widths_match_the_jackknife(design, measure):
    count = 400
    votes, _ = design.draw(count, np.random.default_rng(0))
    without = [measure(votes.where(votes.units != unit)) for unit in range(count)]
    for name, estimate in measure(votes).items():
        error = np.std([each[name].value for each in without]) * np.sqrt(count - 1)
        assert estimate.high - estimate.low == pytest.approx(2 * NORMAL_QUANTILE * error, rel=0.03), name


def test_intervals_cover_the_truth_95_times_in_100():
    designs = [Design("two", 2, 2, (0.85, 0.15)), *WITH_GAPS]
    shares = [
        share for design in designs for share in coverage(design, [80], 400, population=60_000)[80].values()
    ]
    assert 0.93 <= np.mean(shares) <= 0.97
    # One figure from 400 studies has a standard error of a point.
    assert 0.92 <= min(shares) <= max(shares) <= 0.98


def test_cohens_interval_allows_for_teams_that_work_in_small_batches():
    design = Design("batches", 8, 8, EVEN, batch=10)
    assert coverage(design, [500], 100, population=40_000)[500]["cohen"] >= 0.9
