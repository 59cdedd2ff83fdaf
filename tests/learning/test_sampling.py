import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.sampling import draw_at_random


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
