"""A coordinator can read everything, except about the items that they could still label."""

import pytest

from annotation.models import Answer
from tests.study import messages_in


@pytest.fixture
def half_answered(study):
    """The ids in a round where each item has one of its two answers, with a telltale comment."""
    study.add_gold([f"p{n}" for n in range(12)])
    study.start_round(6, overlap=2, selection="auto")
    return {each["item"]["id"] for each in study.label_all("ann", "neutral", comment="telltale")}


@pytest.mark.parametrize("what", ["gold", "answers", "weak", "predictions"])
def test_exports_leave_open_items_out_and_say_so(study, half_answered, what):
    assert not {row.get("id") or row["item_id"] for row in study.export(what, "cora")} & half_answered
    assert "could still label blind" in study.get("cora", "api-export", what=what)["Goldloop-Notes"]
    if what != "gold":
        assert half_answered <= {row.get("id") or row["item_id"] for row in study.export(what, "rita")}


def test_pages_show_nothing_but_the_text(study, half_answered):
    for key in half_answered:
        page = study.get("cora", "item", id=key).text
        assert not [
            word
            for word in ("telltale", "neutral", "predicts", "Weak label:", "Drawn for", ">test<")
            if word in page
        ]
        assert study.get("cora", "review", id=key).status_code == 403
        assert study.get("cora", "similar", id=key).status_code == 403
        assert study.decide(key, "pro").status_code == 403
        assert "still open to you" in messages_in(
            study.post("cora", "try", text=study.item(key).text.upper())
        )
        assert "telltale" in study.get("rita", "item", id=key).text
    assert (
        not {row["item"].key for row in study.get("cora", "corpus", status="test").context["rows"]}
        & half_answered
    )
    for label in study.codebook.labels:
        samples = study.get("cora", "weak", label=label).context["summary"]["samples"]
        assert not {item.key for shown in samples.values() for item in shown} & half_answered


def test_agreement_leaves_open_items_out(study):
    study.start_round(4, overlap=3)
    study.label_all("ann")
    study.label_all("bob")
    assert study.agreement()["items"] == 4
    assert study.get("cora", "api-agreement").json()["questions"]["stance"]["items"] == 0


def test_answering_or_stepping_out_lifts_the_veil(study, half_answered):
    turn = study.next("cora")[0]
    study.answer("cora", turn, "pro")
    assert {row["item_id"] for row in study.export("answers", "cora")} == {turn["item"]["id"]}
    study.post("cora", "control-round", 1, "step-out")
    assert {row["item_id"] for row in study.export("answers", "cora")} == half_answered
    assert study.next("cora") == []


def test_a_revision_after_seeing_others_is_not_independent(study, half_answered):
    turn = study.next("cora")[0]
    study.answer("cora", turn, "pro")
    study.get("cora", "item", id=turn["item"]["id"])
    study.answer("cora", turn, "neutral")
    assert [answer.independent for answer in Answer.objects.filter(member__name="cora")] == [True, False]
    assert study.agreement()["aoa"]["value"] == 0


def test_an_annotator_reads_a_discussion_only_after_answering(study, half_answered):
    turn = study.next("bob")[0]
    key = turn["item"]["id"]
    assert (
        study.get("bob", "item", id=key).status_code
        == study.get("bob", "item", id="no such").status_code
        == 403
    )
    assert study.post("bob", "comment", item=key, text="Hello").status_code == 403
    study.answer("bob", turn, "pro")
    study.post("bob", "comment", item=key, text="Is this sarcasm?")
    page = study.get("bob", "item", id=key).text
    assert "telltale" in page
    assert "neutral" not in page
    assert "Discussions of items you answered" in study.get("ann", "home").text


def test_a_former_researcher_cannot_label_what_they_could_read(study, half_answered):
    study.invite("rita", "annotator")
    assert study.next("rita") == []
    study.start_round(3)
    assert {each["round"] for each in study.next("rita")} == {2}


def test_annotators_get_no_weak_label_rules_and_only_chosen_columns(make_study):
    study = make_study()
    study.load([{"text": "Hello", "author": "kit", "hint": "secret", "place": "Leeds"}])
    study.start_round(1)
    for name in ("codebook", "label", "api-codebook"):
        assert "poison" not in study.get("ann", name).text
    assert "metadata" not in study.next("ann")[0]["item"]
    study.post(
        "cora", "settings", title="S", retrain_every=50, wanted_margin=5, encoder="x", shown_columns=["place"]
    )
    assert study.next("ann")[0]["item"]["metadata"] == {"place": "Leeds"}
