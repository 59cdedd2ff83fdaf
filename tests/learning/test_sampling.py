import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import hypergeom

from learning.sampling import RandomDraw, draw_at_random, group_inclusion, inclusion_probabilities


def test_new_rows_are_drawn_until_they_are_sampled_as_densely():
    rows, probabilities = draw_at_random(
        np.arange(20, 200), np.arange(20), [100], 30, np.random.default_rng(0)
    )
    # 50 of 200 in all is a quarter of each half: 5 more of the 80 old rows, and 25 of the 100 new.
    assert ((rows < 100).sum(), (rows >= 100).sum()) == (5, 25)
    np.testing.assert_allclose(probabilities, np.where(rows < 100, 5 / 80, 25 / 100))


def test_recorded_probabilities_are_the_frequencies():
    rng, hits, stated = np.random.default_rng(1), np.zeros(17), np.zeros(17)
    for _ in range(4000):
        rows, probabilities = draw_at_random(np.arange(2, 17), np.arange(2), [10, 13], 5, rng)
        hits[rows] += 1
        stated[rows] = probabilities
    np.testing.assert_allclose(hits / 4000, stated, atol=0.025)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.booleans(), min_size=1, max_size=60),
    st.lists(st.integers(1, 60), max_size=4),
    st.integers(1, 70),
)
def test_a_draw_has_exactly_its_size_and_no_repeats(is_sampled, earlier_sizes, size):
    candidates = np.flatnonzero(~np.array(is_sampled))
    rows, probabilities = draw_at_random(
        candidates, np.flatnonzero(is_sampled), earlier_sizes, size, np.random.default_rng(0)
    )
    assert len(set(rows.tolist()) & set(candidates.tolist())) == len(rows) == min(size, len(candidates))
    assert ((probabilities > 0) & (probabilities <= 1 + 1e-9)).all()


def test_inclusion_over_two_rounds_on_paper():
    first = [RandomDraw(1, 3, 0.2, 100)]
    second = [RandomDraw(2, 7, 5 / 80, 200), RandomDraw(2, 150, 0.25, 200)]
    np.testing.assert_allclose(inclusion_probabilities(first + second), 0.25)


def test_group_inclusion_is_hypergeometric():
    for size in (1, 7, 95):
        np.testing.assert_allclose(group_inclusion(size, 10, 100), hypergeom.sf(0, 100, size, 10))
