"""Rounds, imports, rulings and codebook changes that meet on one item."""

import pytest

from annotation.codebooks import actions as codebooks
from annotation.codebooks import edits
from annotation.errors import Refused
from annotation.rounds.actions import Plan, draw_round

TWO_QUESTIONS = """
questions:
  - {name: stance, labels: [pro, anti, neutral]}
  - {name: tone, when: {stance: [pro, anti]}, labels: [calm, angry]}
"""


@pytest.fixture
def one(make_study):
    study = make_study(items=1, test_share=0)
    study.invite("cy")
    return study


def is_in_review(study):
    return (study.gold(), study.counts()["disputed"]) == ({}, 1)


def agree(study, label="pro", people=("ann", "bob")):
    study.start_round(1, overlap=len(people))
    return [study.label_all(person, label)[0] for person in people]


def change(study, edit, label, *arguments, **fields):
    edited = edit(study.codebook, study.label_id(label), *arguments, **fields)
    codebooks.save(study.operator, edited, study.project.codebook_version)


def relabel(study, **plan):
    draw_round(study.operator, Plan(1, selection="relabel", **plan))


@pytest.mark.parametrize(("kind", "row"), [("answers", {"annotator": "zed"}), ("gold", {})])
@pytest.mark.parametrize("objection", [{"labels": "anti"}, {"labels": "pro", "doubt": True}])
def test_an_import_during_a_round_does_not_silence_it(one, kind, row, objection):
    one.start_round(1, overlap=2)
    one.label_all("ann", "pro")
    one.load([{"id": "p0", "label": "pro", **row}], kind)
    one.answer("bob", one.next("bob")[0], **objection)
    assert is_in_review(one)


def test_a_late_answer_to_a_closed_round_does_not_silence_the_next(one):
    one.start_round(1)
    (late,) = one.next("ann")
    one.post("cora", "control-round", 1, "close")
    one.start_round(1, overlap=2)
    one.answer("ann", late, "pro")
    one.label_all("bob", "anti")
    one.label_all("cy", "neutral")
    assert is_in_review(one)


def test_doubt_on_an_extra_answer_reaches_review(one):
    one.start_round(1)
    (late,) = one.next("ann")
    one.lapse_leases()
    one.label_all("bob", "pro")
    one.answer("ann", late, "pro", doubt=True)
    assert is_in_review(one)


def test_undo_does_not_restore_gold_that_later_answers_contradict(one):
    _, turn = agree(one)
    one.decide("p0", "neutral")
    one.answer("bob", turn, "anti")
    one.post("cora", "undo")
    assert is_in_review(one)


def test_a_validator_is_heard_after_an_undo_and_over_an_import(one):
    agree(one)
    one.start_round(1, kind="validation")
    one.decide("p0", "neutral")
    one.post("cora", "undo")
    one.label_all("cy", "anti")
    assert is_in_review(one)
    one.load([{"id": "p0", "label": "pro", "annotator": "zed"}], "answers")
    assert is_in_review(one)


def test_no_vote_overrules_a_validator(one):
    agree(one)
    one.start_round(1, kind="validation")
    one.label_all("cy", "anti")
    assert one.get("cora", "bulk").context["settled"] == 0


def test_the_final_pass_has_the_last_word(one):
    agree(one)
    one.start_round(1, kind="final")
    one.decide("p0", "neutral")
    one.label_all("cora", "anti")
    assert one.gold() == {"p0": ("anti", "adjudicated")}


def test_a_vote_on_a_relabelled_item_counts_only_the_new_answers(one):
    agree(one, "neutral", ("ann", "bob", "cy"))
    change(one, edits.change_label, "neutral", retired=True)
    relabel(one, overlap=3)
    for person, label in {"dee": "pro", "eve": "anti", "fay": "anti"}.items():
        one.invite(person)
        one.label_all(person, label)
    one.post("cora", "bulk")
    assert one.gold() == {"p0": ("anti", "aggregated")}


def test_skipping_a_relabelling_keeps_the_earlier_work(one):
    agree(one)
    relabel(one)
    one.label_all("ann", None, skipped=True)
    one.post("cora", "control-round", 2, "close")
    assert one.gold() == {"p0": ("pro", "unanimous")}
    assert (len(one.export("answers")), one.agreement()["items"]) == (2, 1)


def test_relabelling_questions_a_ruling_but_does_not_overturn_it(one):
    one.decide("p0", "neutral")
    relabel(one)
    one.label_all("ann", "pro")
    assert is_in_review(one)


def test_a_codebook_example_is_not_relabelled(one):
    one.decide("p0", "pro", example="1")
    with pytest.raises(Refused, match="No item"):
        relabel(one)


def test_agreeing_after_the_discussion_is_not_unanimous_and_the_blind_answer_is_kept(one):
    one.start_round(1, overlap=2)
    one.label_all("ann", "pro", comment="Clearly pro")
    (turn,) = one.label_all("bob", "anti")
    one.get("bob", "item", id="p0")
    one.answer("bob", turn, "pro")
    assert one.gold() == {"p0": ("pro", "validated")}
    assert one.agreement()["aoa"]["value"] == 0
    rows = [(row["label"], row["independent"]) for row in one.export("answers") if row["annotator"] == "bob"]
    assert rows == [("anti", True), ("pro", False)]


def test_skipping_to_look_does_not_take_a_blind_place(one):
    one.start_round(1, overlap=2)
    one.label_all("ann", "pro")
    (turn,) = one.label_all("cora", None, skipped=True)
    one.get("cora", "item", id="p0")
    assert one.answer("cora", turn, "pro")["extra"] is True
    assert len(one.next("bob")) == 1


def test_a_merge_ends_a_conflict_and_a_validators_objection(make_study):
    study = make_study(test_share=0)
    study.load("id,text,stance\na,one,pro\nb,one,neutral\nc,two,pro\n", "gold")
    study.start_round(5, kind="validation")
    study.label_all("ann", "neutral")
    change(study, edits.merge_label, "neutral", study.label_id("pro"))
    assert study.gold() == {"a": ("pro", "imported"), "b": ("pro", "imported"), "c": ("pro", "validated")}


def test_an_item_with_gold_on_one_question_is_drawn_last_for_the_other(make_study):
    study = make_study(TWO_QUESTIONS, items=4, test_share=0)
    study.add_gold(["p0", "p1", "p2"])
    assert [draw.item.key for draw in study.start_round(1).draws.all()] == ["p3"]
    assert {draw.item.key for draw in study.start_round(9).draws.all()} == {"p0", "p1"}
    study.label_all("ann", {"stance": ["pro"], "tone": ["calm"]})
    assert study.gold() == {"p0": ("pro", "imported"), "p2": ("neutral", "imported"), "p3": ("pro", "single")}
    assert study.gold("tone")["p0"] == ("calm", "single")


def test_closing_before_an_extra_opinion_keeps_what_was_agreed(make_study):
    study = make_study(TWO_QUESTIONS, items=1)
    study.start_round(1, overlap=2, extra_opinion=True)
    study.label_all("ann", {"stance": ["pro"], "tone": ["calm"]})
    study.label_all("bob", {"stance": ["pro"], "tone": ["angry"]})
    study.post("cora", "control-round", 1, "close")
    assert (study.gold(), study.gold("tone")) == ({"p0": ("pro", "unanimous")}, {})


def test_imported_answers_follow_the_conditions(make_study):
    study = make_study(TWO_QUESTIONS, items=1)
    header = "item_id,annotator,question,label\n"
    with pytest.raises(Refused, match="asked only when stance is pro or anti"):
        study.load(header + "p0,zed,stance,neutral\np0,zed,tone,calm\n", "answers")
    study.load(header + "p0,zed,stance,pro\np0,zed,tone,calm\n", "answers")
    study.load(header + "p0,zed,stance,neutral\n", "answers")
    assert [row["label"] for row in study.export("answers")] == ["neutral"]
