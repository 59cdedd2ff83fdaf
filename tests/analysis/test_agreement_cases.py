"""Small cases that can be checked on paper."""

import json

import pytest

from analysis.agreement import (
    agreement,
    confused_units,
    confusion,
    label_agreement,
    pair_agreement,
    person_agreement,
)
from analysis.votes import Votes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
KINDS = ["single", "ordinal", "multi"]
SKIP = None


def table(*people, label_count=4, kind="single"):
    """One row of labels per person, numbered from 1."""
    answers = [
        (unit, person, (label - 1,))
        for person, row in enumerate(people)
        for unit, label in enumerate(row)
        if label is not SKIP
    ]
    return Votes.from_answers(answers, label_count, kind)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("label_count", [2, 4])
def test_everyone_used_one_label(kind, label_count):
    votes = table(*[[2] * 7] * 3, label_count=label_count, kind=kind)
    result = agreement(votes)
    assert (result.aoa.value, result.gwet.value, result.unanimous) == (1, 1, 7)
    for kappa in (result.cohen, result.fleiss, result.krippendorff, pair_agreement(votes)[0].cohen):
        assert kappa.value is None
        assert "same answer" in kappa.as_json()["reason"]
    assert "NaN" not in json.dumps([each.as_json() for each in (result, *label_agreement(votes))])


def test_skips_are_missing_and_not_a_label():
    result = agreement(table([1, 1, 2], [1, 1, SKIP], [SKIP, 1, 2]))
    assert (result.krippendorff.value, result.items, result.answers, result.people) == (1, 3, 7, 3)


def test_quadratic_kappa_counts_the_unused_point_of_the_scale():
    votes = table([1, 2, 4, 4, 2, 1], [1, 4, 4, 2, 2, 2], kind="ordinal")
    assert round(agreement(votes).weighted_cohen.value, 3) == 0.471
    assert round(pair_agreement(votes)[0].weighted_cohen.value, 3) == 0.471


def test_kappa_and_alpha_can_be_negative():
    result = agreement(table([1, 2, 1, 2], [2, 1, 2, 1]))
    assert (result.cohen.value, result.fleiss.value) == pytest.approx((-1, -1))
    assert result.krippendorff.value == pytest.approx(-0.75)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("people", [2, 8])
def test_ten_perfect_items_leave_room_for_doubt(kind, people):
    result = agreement(table(*[[1, 2] * 5] * people, kind=kind))
    for estimate in (result.aoa, result.cohen, result.fleiss, result.krippendorff, result.gwet):
        assert estimate.value == estimate.high == 1
        assert 0.2 < estimate.low < 0.8


def test_one_item_has_a_value_but_no_interval():
    assert agreement(table([1], [1], [2])).aoa.as_json() == {
        "value": pytest.approx(1 / 3),
        "low": None,
        "high": None,
        "reason": "One item is too few for an interval.",
    }


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("people", [[], [[1, SKIP], [SKIP, 2]]], ids=["no answers", "no overlap"])
def test_nothing_to_compare(kind, people):
    votes = table(*people, kind=kind)
    result = agreement(votes)
    assert (result.items, result.aoa.value) == (0, None)
    assert "two people" in result.krippendorff.reason
    assert [label.specific.value for label in label_agreement(votes)] == [None] * 4
    assert (pair_agreement(votes), person_agreement(votes)) == ([], {})
    assert confusion(votes).tolist() == [[0] * 4] * 4
    assert confused_units(votes, 0, 1).tolist() == []


@pytest.mark.parametrize("kind", ["single", "ordinal"])
def test_a_scale_of_one_label(kind):
    result = agreement(table([1, 1], [1, 1], label_count=1, kind=kind))
    assert (result.aoa.value, result.gwet.value, result.krippendorff.value) == (1, None, None)


@pytest.mark.parametrize("kind", KINDS)
def test_only_ordinal_questions_report_a_weighted_kappa(kind):
    keys = {"items", "answers", "people", "unanimous", "aoa", "cohen", "fleiss", "krippendorff", "gwet"}
    extra = {"weighted_cohen"} if kind == "ordinal" else set()
    assert set(agreement(table([1, 2], [1, 3], kind=kind)).as_json()) == keys | extra


def test_a_cell_outside_the_scale_is_refused():
    with pytest.raises(ValueError, match="scale of 4 labels"):
        confused_units(table([1], [2]), 0, -1)
