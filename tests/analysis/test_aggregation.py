from dataclasses import replace

import numpy as np
import pytest

from analysis.aggregation import dawid_skene, majority
from analysis.votes import Votes
from benchmarks.aggregation import SMALL_TEAMS, score, simulate
from benchmarks.agreement import EVEN, Design

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
either_method = pytest.mark.parametrize("method", [majority, dawid_skene])


def by_unit(units, kind="single", label_count=3):
    answers = [(unit, person, labels) for unit, row in units.items() for person, labels in enumerate(row)]
    return Votes.from_answers(answers, label_count, kind)


def test_majority_gives_the_winning_share_and_marks_ties():
    result = majority(by_unit({90: [(2,), (2,), (0,)], 4: [(2,), (1,)], 17: [(1,)]}))
    assert result.units.tolist() == [4, 17, 90]
    assert result.labels == [(1,), (1,), (2,)]
    assert result.confidence.tolist() == pytest.approx([1 / 2, 1, 2 / 3])
    assert result.tied.tolist() == [True, False, False]


def test_majority_decides_a_label_set_label_by_label():
    result = majority(by_unit({0: [(0, 1), (0, 2), (1,)], 1: [(0, 1), (0,)], 2: [(), ()]}, "multi"))
    assert result.labels == [(0, 1), (0,), ()]
    assert result.confidence.tolist() == pytest.approx([2 / 3, 1 / 2, 1])
    assert result.tied.tolist() == [False, True, False]


@either_method
@pytest.mark.parametrize("kind", ["single", "ordinal", "multi"])
@pytest.mark.parametrize(
    "units",
    [{}, {3: [(1,)], 8: [(0,)]}, {0: [(1,)] * 3, 1: [(1,)] * 3}],
    ids=["no answers", "no overlap", "one label used"],
)
def test_undisputed_answers_stand(method, kind, units):
    result = method(by_unit(units, kind))
    assert result.labels == [row[0] for row in units.values()]
    assert ((result.confidence > 0) & (result.confidence <= 1) & ~result.tied).all()


@either_method
def test_a_scale_of_one_label(method):
    result = method(by_unit({0: [(0,), (0,)]}, label_count=1))
    assert (result.labels, result.confidence.tolist()) == ([(0,)], [1])


@either_method
def test_the_order_of_the_answers_changes_nothing(method):
    votes, _ = Design("", 6, 3, EVEN, gaps=0.2).draw(60, np.random.default_rng(0))
    reverse = replace(votes, units=votes.units[::-1], people=votes.people[::-1], choices=votes.choices[::-1])
    assert method(votes).labels == method(reverse).labels
    assert method(votes).confidence == pytest.approx(method(reverse).confidence)


def test_dawid_skene_trusts_two_careful_people_over_three_who_guess():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=300)
    given = np.where(
        rng.random((300, 5)) < [0.95, 0.95, 0, 0, 0], truth[:, None], rng.integers(3, size=(300, 5))
    )
    votes = by_unit({unit: [(label,) for label in row] for unit, row in enumerate(given.tolist())})
    study = [(votes, {unit: (label,) for unit, label in enumerate(truth)})]
    assert score(majority, study).accuracy < 0.9
    assert score(dawid_skene, study).accuracy > 0.94


def test_dawid_skene_takes_no_side_between_two_people():
    agreed = {unit: [(unit % 2,)] * 2 for unit in range(40)}
    result = dawid_skene(by_unit(agreed | {unit: [(0,), (1,)] for unit in range(40, 50)}, label_count=2))
    assert result.tied.tolist() == [False] * 40 + [True] * 10
    assert result.confidence[40:] == pytest.approx(0.5)


@pytest.mark.parametrize("design", SMALL_TEAMS, ids=lambda design: design.name)
def test_dawid_skene_is_calibrated_and_no_worse_than_a_vote_for_small_teams(design):
    studies = simulate(design, 20)
    outcome = score(dawid_skene, studies)
    # A label set multiplies several probabilities, and their errors with them.
    assert outcome.calibration_error < (0.1 if design.kind == "multi" else 0.05)
    assert outcome.accuracy > score(majority, studies).accuracy - 0.02
