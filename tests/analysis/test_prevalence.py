import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from statsmodels.stats.proportion import proportion_confint

from analysis.design import Wave, size_classes, weigh
from analysis.prevalence import Evidence, labels_needed, score_bounds, shares
from benchmarks.prevalence_designs import CASES, NONE, Case, scores_for, simple_design, simulate


def estimate(labels, scores, design, rows, sizes=None):
    sizes = np.ones(len(labels), int) if sizes is None else sizes
    gold, predicted = (np.column_stack([each, np.ones(len(labels))]) for each in (labels, scores))
    evidence = Evidence(design, predicted, rows, *[gold[rows]] * 3).tuned(sizes)
    return shares(evidence, csr_array(sizes[None] * 1.0)).estimate(0, 0)


def test_it_agrees_with_ppi_python_on_a_common_label():
    from ppi_py import ppi_mean_ci

    rng = np.random.default_rng(0)
    labels = rng.random(100_000) < 0.3
    scores = scores_for(labels, 1.5, rng)
    design, rows = simple_design(len(labels), 1000, rng)
    low, high = ppi_mean_ci(labels[rows] * 1.0, scores[rows], np.delete(scores, rows), alpha=0.05)
    found = estimate(labels, scores, design, rows)
    assert (found.low, found.high) == pytest.approx((low[0], high[0]), abs=0.002)
    assert abs(scores.mean() - 0.3) > 0.05


@pytest.mark.parametrize(("hits", "size"), [(0, 40), (12, 40), (40, 40), (150, 1000)])
def test_with_no_model_the_interval_is_wilsons(hits, size):
    share = np.array([hits / size])
    bounds = score_bounds(share, share * (1 - share), np.array([size]))
    assert np.ravel(bounds) == pytest.approx(proportion_confint(hits, size, method="wilson"), abs=1e-9)


def test_a_model_that_was_never_wrong_still_leaves_a_margin():
    low, high = score_bounds(np.array([0.3]), np.array([0.0]), np.array([100]))
    assert (0.3 - low[0], high[0] - 0.3) == pytest.approx(
        [proportion_confint(0, 100, method="wilson")[1]] * 2
    )


@pytest.mark.parametrize("name", CASES)
def test_the_interval_covers_under_every_design(name):
    assert simulate(CASES[name], 50)[0] >= 0.88


def test_a_good_model_narrows_the_interval_and_a_useless_one_does_no_harm():
    low, high = proportion_confint(60, 200, method="wilson")
    assert simulate(Case(skill=3), 20)[1] < 0.6 * (high - low)
    assert simulate(Case(skill=0), 20)[1] < high - low


def test_items_taken_out_before_a_draw_count_once_and_the_draw_stands_for_the_rest():
    ones = np.ones(100, int)
    wave = Wave(np.arange(20, 30), np.full(10, 1 / 8), 100, ones > 0, NONE, np.arange(20))
    weights = weigh([wave], ones, 0 * ones, np.arange(100) < 30).weights
    assert weights == pytest.approx([1] * 20 + [8] * 10 + [0] * 70)


def test_successive_draws_weigh_as_one_sample():
    ones = np.ones(100, int)
    waves = [
        Wave(np.arange(10), np.full(10, 0.1), 100, ones > 0, NONE, NONE),
        Wave(np.arange(10, 40), np.full(30, 1 / 3), 100, ones > 0, NONE, np.arange(10)),
    ]
    assert weigh(waves, ones, 0 * ones, np.arange(100) < 40).weights[:40] == pytest.approx([2.5] * 40)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(1, 200), st.booleans(), st.floats(0, 1)), min_size=6, max_size=40),
    st.data(),
)
def test_any_estimate_lies_within_what_the_gold_allows(texts, data):
    sizes, labels, scores = map(np.array, zip(*texts, strict=True))
    rows = np.arange(data.draw(st.integers(5, len(texts))))
    wave = Wave(rows, np.ones(len(rows)), len(texts), sizes > 0, NONE, NONE)
    observed = np.arange(len(texts)) < len(rows)
    design = weigh([wave], sizes, size_classes(sizes, sizes, len(rows)), observed)
    assert design.weights @ sizes + sizes[design.unreached | design.repeated].sum() == pytest.approx(
        sizes.sum()
    )
    found = estimate(labels, scores, design, rows, sizes)
    if found.value is None:
        assert sizes[~observed].sum() > sizes.sum() / 2
    else:
        least, most = (sizes @ each / sizes.sum() for each in (labels & observed, labels | ~observed))
        assert least - 1e-9 <= found.low <= found.value <= found.high <= most + 1e-9


def test_the_labels_needed_follow_the_textbook():
    assert labels_needed(0, 10**9, 0, 0.05) == 385
    assert labels_needed(0, 1000, 0, 0.05) == 278
    assert labels_needed(100, 10**9, 0.1, 0.05) == 300
    assert labels_needed(100, 1000, 0.04, 0.05) == 0
