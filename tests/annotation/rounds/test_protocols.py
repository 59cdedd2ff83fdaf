from collections import Counter

import pytest

from annotation.models import Answer
from tests.study import true_label, truth

KNOWN = [f"p{n}" for n in range(30)]


def wrong(item):
    return {"stance": ["pro" if true_label(item["id"]) != "pro" else "anti"]}


def test_qualification_gives_feedback_and_gates_later_rounds(study):
    study.add_gold(KNOWN)
    gold = study.gold()
    study.start_round(5, kind="qualification")
    study.start_round(10, requires=1)
    assert {each["kind"] for each in study.next("bob")} == {"qualification"}
    assert all("shown" not in each for each in study.next("bob"))
    for turn in study.next("bob"):
        feedback = study.answer("bob", turn, wrong(turn["item"]))["feedback"]
        assert feedback == {"correct": False, "labels": truth(turn["item"])}
        # Copying the feedback does not mend the mark.
        assert study.answer("bob", turn, feedback["labels"])["feedback"]["correct"] is False
    assert study.next("bob") == []
    assert study.get("bob", "api-work").json()["qualification"] == {"passed": False, "right": 0, "items": 5}
    assert study.gold() == gold

    assert Counter(each["kind"] for each in study.label_all("ann")) == {"qualification": 5, "label": 10}
    assert study.agreement()["items"] == 0


def test_hidden_check_items_flag_an_annotator_who_drifts(make_study):
    study = make_study(items=260)
    study.add_gold([f"p{n}" for n in range(100)])
    study.start_round(80, overlap=2, check_share=0.5)
    done = study.label_all("ann")
    assert len(done) > 90
    assert {(each["kind"], *sorted(each)) for each in done} == {("label", "id", "item", "kind", "round")}
    for _ in range(12):
        for turn in study.next("bob"):
            assert "feedback" not in study.answer("bob", turn, wrong(turn["item"]))
    assert "recent check items: bob." in study.get("cora", "home").text
    study.label_all("bob", wrong)
    assert study.project.rounds.get().status == "closed"
    assert study.agreement()["items"] == 80
    assert Counter(source for _, source in study.gold().values()) == {"imported": 100}
    people = study.get("rita", "agreement").context["people"]
    assert [(person["checks"].value, person["drifts"]) for person in people] == [(1, False), (0, True)]


def test_the_attitudes_protocol_validates_and_ends_with_a_final_pass(study):
    study.start_round(10, people={"ann": None})
    study.label_all("ann")
    study.start_round(10, kind="validation")
    assert study.next("ann") == []

    objected = study.next("bob")[0]
    assert objected["shown"] == truth(objected["item"])
    study.answer("bob", objected, wrong(objected["item"]))
    study.label_all("bob")
    assert Counter(source for _, source in study.gold().values()) == {"validated": 9}
    figures = study.agreement()
    assert figures["items"] == 0
    assert figures["validation"]["aoa"]["value"] == pytest.approx(0.9)

    study.start_round(60, kind="final")
    assert study.next("ann") == []
    assert len(study.label_all("cora")) == 10
    gold = study.gold()
    assert gold.pop(objected["item"]["id"]) == (true_label(objected["item"]["id"]), "adjudicated")
    assert Counter(source for _, source in gold.values()) == {"validated": 9}
    assert study.agreement()["items"] == 0


def test_suggestions_are_recorded_and_never_shown_on_test_items(study):
    study.add_gold(KNOWN[:12])
    round = study.start_round(20, overlap=2, suggestions=True)
    done = study.label_all("ann") + study.label_all("bob")
    tests = {draw.item.key for draw in round.draws.filter(strategy="test")}
    assert {each["item"]["id"] for each in done if "shown" not in each} == tests
    assert set(Answer.objects.filter(independent=True).values_list("item__key", flat=True)) == tests
    assert study.agreement()["items"] == len(tests) == 4


@pytest.mark.parametrize("kind", ["validation", "final", "qualification"])
def test_rounds_over_earlier_labels_say_when_there_are_none(study, kind):
    response = study.client("cora").post(
        study.url("api-rounds"), {"size": 5, "kind": kind}, "application/json"
    )
    assert response.status_code == 400
    assert not study.project.rounds.exists()


def test_validation_leaves_out_the_items_that_everyone_qualified_on(study):
    study.add_gold(KNOWN[:5])
    study.start_round(5, kind="qualification")
    study.start_round(10, people={"ann": None})
    study.label_all("ann")
    study.label_all("bob")
    round = study.start_round(60, kind="validation")
    assert len(study.label_all("bob")) == round.size == 10


def test_check_items_come_again_where_everyone_has_answered_all_the_gold(make_study):
    study = make_study(items=120)
    for check_share in (0, 0.5):
        study.start_round(50, overlap=2, check_share=check_share)
        study.label_all("ann")
        study.label_all("bob")
    assert Answer.objects.filter(known=True).count() > 20
    assert study.agreement()["items"] == 100
