import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse import csr_array
from statsmodels.tsa.stattools import adfuller, grangercausalitytests

from analysis import attitude_change, trends
from analysis.association import associate
from analysis.contrasts import Comparer, holm
from analysis.granger import granger
from analysis.prevalence import Evidence
from benchmarks.report_tests import TRIALS, alarm_rate

QUICK = settings(max_examples=15, deadline=None, derandomize=True)
BIASED = "Two groups, counting predictions"


def compare(labels, is_first, clusters=None, texts=None):
    evidence, rows = (
        Evidence.at_face_value(np.column_stack([labels, np.ones(len(labels))])),
        np.arange(len(is_first)),
    )
    comparer = Comparer(evidence, rows if texts is None else texts, rows if clusters is None else clusters)
    return comparer.compare(is_first * 1.0, ~is_first * 1.0)


@QUICK
@given(st.integers(0, 1000), st.integers(30, 170))
def test_with_gold_for_all_it_is_the_t_test_with_the_larger_error(seed, size):
    labels, is_first = np.random.default_rng(seed).random(200) < 0.4, np.arange(200) < size
    welch, student = (
        stats.ttest_ind(labels[:size] * 1.0, labels[size:] * 1.0, equal_var=each) for each in (False, True)
    )
    found = compare(labels, is_first)
    assert found.t[0] == pytest.approx(min(welch.statistic, student.statistic, key=abs), abs=1e-9)
    assert found.degrees[0] == pytest.approx(welch.df)
    assert found.p[0] >= welch.pvalue - 1e-9


def test_clustered_errors_are_those_of_statsmodels():
    rng, clusters = np.random.default_rng(0), np.arange(800) // 20
    labels, is_first = rng.random(800) < rng.random(40)[clusters], clusters < 20
    fit = sm.OLS(labels * 1.0, sm.add_constant(is_first * 1.0)).fit(
        cov_type="cluster", cov_kwds={"groups": clusters, "use_correction": False}
    )
    found = compare(labels, is_first, clusters)
    assert (found.difference[0], found.error[0]) == pytest.approx(
        (fit.params[1], fit.bse[1] * np.sqrt(20 / 19))
    )


@given(st.lists(st.floats(0, 1), min_size=1, max_size=6))
@settings(QUICK, max_examples=4)
def test_holms_correction_is_statsmodels(p_values):
    assert holm(p_values) == pytest.approx(sm.stats.multipletests(p_values, method="holm")[1])


def test_copies_of_a_text_add_no_evidence():
    labels, is_first = np.random.default_rng(0).random(100) < 0.4, np.arange(100) < 50
    copied = compare(labels, np.repeat(is_first, 10), texts=np.repeat(np.arange(100), 10))
    assert copied.p == pytest.approx(compare(labels, is_first).p)


@QUICK
@given(st.integers(0, 1000))
def test_chi_square_is_scipys_on_a_plain_sample(seed):
    first, second = np.random.default_rng(seed).integers([[3], [4]], size=(2, 300))
    table = stats.contingency.crosstab(first, second).count
    found = associate(first, second, np.ones(300), np.arange(300))
    expected = (*stats.chi2_contingency(table, correction=False)[:3], stats.contingency.association(table))
    assert (found.chi_square, found.p, found.degrees, found.cramers_v) == pytest.approx(expected)


def test_chi_square_merges_rare_labels_and_gives_up_on_too_few():
    first, second = np.r_[np.arange(198) % 2, 2, 3], np.arange(200) // 100
    assert associate(first, second, np.ones(200), np.arange(200)).shape == (3, 2)
    assert associate(first[:8], np.arange(8) % 2, np.ones(8), np.arange(8)) is None


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_granger_is_statsmodels_on_the_differenced_series():
    steps, noise = np.random.default_rng(0).normal(size=(2, 200))
    walk, follower = steps.cumsum(), noise + np.roll(steps, 2)
    found = granger(walk, follower, 3)
    assert (found.first.differences, found.second.differences) == (1, 0)
    assert found.first.first_p == pytest.approx(adfuller(walk)[1])
    for tests, pair in (
        (found.forward, [follower[1:], steps[1:]]),
        (found.backward, [steps[1:], follower[1:]]),
    ):
        expected = grangercausalitytests(np.column_stack(pair), 3)
        assert np.array([(each.f, each.p) for each in tests]) == pytest.approx(
            np.array([expected[lag][0]["ssr_ftest"][:2] for lag in (1, 2, 3)])
        )
    assert [each.adjusted_p < 0.05 for each in found.forward + found.backward] == [
        False,
        True,
        True,
        *[False] * 3,
    ]


def test_one_spike_after_another_is_no_granger_finding():
    first, second = np.random.default_rng(0).normal(size=(2, 200))
    first[100] = second[101] = 50
    test = granger(first, second, 2).forward[0]
    assert test.p < 0.001 < 0.05 < test.adjusted_p
    assert granger(np.ones(200), second, 2) is None


@pytest.mark.parametrize("name", [name for name in TRIALS if name != BIASED and "model" not in name])
def test_a_test_is_quiet_on_noise_and_finds_a_planted_effect(name):
    trial, runs = TRIALS[name]
    runs = 10 if "Granger" in name else runs // 20
    assert alarm_rate(trial, runs, planted=False) <= 0.05 + 2.5 * np.sqrt(0.05 * 0.95 / runs)
    assert alarm_rate(trial, 6, planted=True) >= 1 / 3


def test_counting_predictions_mistakes_the_classifiers_errors_for_a_difference():
    assert alarm_rate(TRIALS[BIASED][0], 5, planted=False) == 1


def test_periods_follow_the_calendar():
    days = np.array(["2021-01-03", "2021-01-04", "2021-07-15"], "datetime64[D]")
    assert trends.period_starts(days, "week").astype(str).tolist() == [
        "2020-12-28",
        "2021-01-04",
        "2021-07-12",
    ]
    starts, places = trends.calendar(days, "quarter")
    assert (starts.astype(str).tolist(), places.tolist()) == (
        ["2021-01-01", "2021-04-01", "2021-07-01"],
        [0, 0, 2],
    )


def test_a_thin_day_is_never_the_peak():
    hits, totals = np.array([30, 3, 30, 60, 30, 8.0]), np.array([100, 3, 100, 100, 100, 100.0])
    assert trends.extremes(hits, totals, 1) == [(3, True), (5, False)]


def test_an_attitude_needs_three_posts_on_each_side_of_the_period():
    days = [0, 1, 2, 3, 10, 11, 12, 13]
    signs = [[1, 1, 1, -1, 1, -1, -1, 0], [1, 1, 0, 0, 1, 1, 1, 1]]
    posts = attitude_change.Posts(np.repeat([0, 1], 8), np.tile(days, 2), np.ravel(signs), 2)
    users, before, after = posts.around(4, 9, 4)
    assert (users.tolist(), before[0], after[0]) == ([0], 0.5, pytest.approx(-1 / 3))
    assert attitude_change.moves(np.full(4, 0.5), np.array([0.45, 0.46, 0.54, 0.55])).tolist() == [0, 1, 1, 2]


def test_the_mean_change_is_a_one_sample_t_test():
    before, after = np.random.default_rng(0).uniform(-1, 1, (2, 40))
    mean, p = attitude_change.mean_change(before, after)
    expected = sm.stats.DescrStatsW(after - before)
    assert (mean.low, mean.high, p) == pytest.approx((*expected.tconfint_mean(), expected.ttest_mean()[1]))


def test_exposure_counts_each_popular_post_once_and_only_from_neighbours():
    passed_on = csr_array(np.array([[1, 1, 1, 1, 0], [1, 0, 0, 0, 0], [0, 1, 0, 0, 1.0]]))
    themes = np.array([[1, 0]] * 4 + [[0, 1]], bool)
    neighbours = csr_array(np.array([[1, 1, 0], [0, 0, 1.0]]))
    found = attitude_change.exposure(neighbours, passed_on, np.array([9, 5, 1, 1, 1.0]), themes)
    assert found.tolist() == [[1, 0], [0, 1]]
