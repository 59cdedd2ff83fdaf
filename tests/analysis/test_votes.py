import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from analysis.votes import Votes


def test_the_last_answer_of_a_person_wins():
    votes = Votes.from_answers([(7, 3, (0,)), (7, 4, (0,)), (7, 3, (1,))], 2, "single")
    assert votes.people.tolist() == [3, 4]
    assert votes.single_labels().tolist() == [1, 0]


def test_a_label_set_has_no_order():
    votes = Votes.from_answers([(0, 0, (2, 0)), (0, 1, (0, 2, 2)), (0, 2, ())], 3, "multi")
    assert [votes.sets[choice] for choice in votes.choices] == [(0, 2), (0, 2), ()]
    assert votes.membership().tolist() == [[False, False, False], [True, False, True]]


def test_where_keeps_the_scale():
    votes = Votes.from_answers([(0, 0, (0,)), (1, 0, (3,))], 5, "ordinal")
    kept = votes.where(votes.units == 1)
    assert (kept.single_labels().tolist(), kept.label_count, kept.kind) == ([3], 5, "ordinal")


@pytest.mark.parametrize(
    ("choices", "sets", "kind", "message"),
    [
        ([0], [(0,)], "free", "kind must be"),
        ([0, 0], [(0,)], "single", "same length"),
        ([1], [(0,)], "single", "must index"),
        ([0], [(0, 1)], "single", "exactly one label"),
        ([0], [(2,)], "multi", "outside the scale"),
    ],
)
def test_malformed_votes_are_refused(choices, sets, kind, message):
    with pytest.raises(ValueError, match=message):
        Votes(np.array([0]), np.array([0]), np.array(choices), sets, 2, kind)


def test_the_statistics_import_no_heavy_library():
    script = "import sys, analysis.agreement, analysis.aggregation; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True)
    assert not {"django", "sklearn", "pandas", "statsmodels", "scipy.stats"} & set(loaded.split())
