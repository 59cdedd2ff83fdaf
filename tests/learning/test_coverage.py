from learning.coverage import covering_rows

POSTS = [(0, "a"), (1, "a"), (1, "b"), (1, "c"), (2, "b"), (2, "c"), (3, "d")]


def test_most_shared_first_passing_over_rows_that_cover_nobody_new():
    assert covering_rows(POSTS, {0, 1, 2, 3}, [], 10) == [1, 3]
    assert covering_rows(POSTS, {0, 1, 2, 3}, [], 1) == [1]


def test_earlier_picks_count_as_covered():
    assert covering_rows(POSTS, {0, 3}, [1], 10) == [3]
