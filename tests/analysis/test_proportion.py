import pytest
from statsmodels.stats.proportion import proportion_confint

from analysis.proportion import proportion


@pytest.mark.parametrize(("hits", "total"), [(0, 1), (0, 10), (3, 10), (10, 10), (999, 1000)])
def test_matches_statsmodels(hits, total):
    low, high = proportion_confint(hits, total, method="wilson")
    expected = {"value": hits / total, "low": low, "high": high}
    assert proportion(hits, total).as_json() == pytest.approx(expected)


def test_a_share_of_nothing_gives_the_reason():
    assert proportion(0, 0).as_json() == {
        "value": None,
        "low": None,
        "high": None,
        "reason": "There is nothing to count yet.",
    }


def test_more_hits_than_trials_are_refused():
    with pytest.raises(ValueError, match="3 hits out of 2"):
        proportion(3, 2)
