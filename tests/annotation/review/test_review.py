import pytest

from annotation.models import Gold
from tests.study import messages_in, true_label


@pytest.fixture
def disputed(study):
    study.start_round(10, overlap=2)
    study.label_all("ann", "pro")
    return [each["item"]["id"] for each in study.label_all("bob", "anti")]


def queue(study, **query):
    left = study.get("cora", "review", **query).context["left"]
    return [study.get("cora", "review", place=place, **query).context["item"].key for place in range(left)]


def test_a_decision_sets_gold_with_its_provenance(study, disputed):
    page = study.get("cora", "review")
    assert [names for _, names in page.context["comparison"][0]["cells"]] == [["pro"], ["anti"]]
    study.decide(page.context["item"].key, "neutral", reason="Only reports a fact")
    (row,) = study.export()
    assert (row["stance"], row["stance_source"], row["stance_answers"]) == ("neutral", "adjudicated", 2)
    assert (row["stance_decided_by"], row["stance_decision_reason"]) == ("cora", "Only reports a fact")
    assert "Only reports a fact" in study.get("rita", "activity").text


def test_test_items_come_first(study, disputed):
    tests = {draw.item.key for draw in study.project.rounds.get().draws.filter(strategy="test")}
    assert set(queue(study)[:2]) == tests


def test_common_confusions_and_doubts_come_before_rare_ones(make_study):
    study = make_study(items=5, test_share=0)
    study.start_round(5, overlap=2)
    study.label_all("ann", "pro")
    rare, *_, doubtful = study.next("bob")
    study.answer("bob", rare, "neutral")
    study.answer("bob", doubtful, "anti", doubt=True)
    study.label_all("bob", "anti")
    order = queue(study)
    assert (order[0], order[-1]) == (doubtful["item"]["id"], rare["item"]["id"])
    assert queue(study, only=f"{study.label_id('pro')}-{study.label_id('neutral')}") == [rare["item"]["id"]]
    assert queue(study, only="doubt") == [doubtful["item"]["id"]]


def test_undo_goes_back_step_by_step_and_deletes_nothing(study, disputed):
    study.decide(disputed[0], "pro")
    study.decide(disputed[0], "anti")
    study.post("cora", "review", item=disputed[1], aside="1")
    rows = Gold.objects.count()
    assert study.counts()["disputed"] == 8
    study.post("cora", "undo")
    assert study.counts()["disputed"] == 9
    study.post("cora", "undo")
    assert study.gold() == {disputed[0]: ("pro", "adjudicated")}
    study.post("cora", "undo")
    assert (study.gold(), study.counts()["disputed"]) == ({}, 10)
    assert "no decision to undo" in messages_in(study.post("cora", "undo"))
    assert Gold.objects.count() == rows + 3


def test_undo_leaves_a_later_decision_by_someone_else(study, disputed):
    study.invite("dee", "coordinator")
    study.decide(disputed[0], "pro")
    study.decide(disputed[0], "anti", person="dee")
    study.post("cora", "undo")
    assert study.gold() == {disputed[0]: ("anti", "adjudicated")}


def test_a_decision_on_a_stale_page_is_refused(study, disputed):
    seen = study.get("cora", "review", id=disputed[0]).context["seen"]
    study.decide(disputed[0], "pro", seen=seen)
    assert "changed while you were looking" in messages_in(study.decide(disputed[0], "anti", seen=seen))
    assert study.gold() == {disputed[0]: ("pro", "adjudicated")}


def answers(by_person, keys):
    return [
        {"item_id": key, "annotator": name, "label": choose(key)}
        for name, choose in by_person.items()
        for key in keys
    ]


def test_bulk_majority_previews_first_and_leaves_ties(study):
    three = {"a": lambda key: "pro", "b": lambda key: "pro", "c": lambda key: "anti"}
    study.load(answers(three, ["p0", "p1"]) + answers({"b": three["b"], "c": three["c"]}, ["p2"]), "answers")
    assert study.get("cora", "bulk", confidence=70).context["settled"] == 0
    preview = study.get("cora", "bulk", confidence=50).context
    assert (preview["settled"], preview["total"], study.gold()) == (2, 3, {})
    assert "changed after the preview" in messages_in(study.post("cora", "bulk", confidence=50, expected=3))
    study.post("cora", "bulk", confidence=50, expected=2)
    assert study.gold() == dict.fromkeys(["p0", "p1"], ("pro", "aggregated"))
    study.post("cora", "undo")
    assert (study.gold(), study.counts()["disputed"]) == ({}, 3)


def test_dawid_skene_learns_whom_to_trust(study):
    keys = [f"p{n}" for n in range(60)]
    careless = lambda key: "pro"  # noqa: E731
    study.load(
        answers({"a": true_label, "b": true_label, "c": true_label, "lazy": careless}, keys[:50]), "answers"
    )
    study.load(answers({"a": true_label, "lazy": careless}, keys[50:]), "answers")
    study.post("cora", "bulk", method="dawid-skene", confidence=70)
    assert {key: label for key, (label, _) in study.gold().items()} == {key: true_label(key) for key in keys}


def test_one_key_makes_an_example_but_never_of_a_test_item(study, disputed):
    test, *_, other = queue(study)
    assert "kept for testing" in messages_in(study.decide(test, "pro", example="1"))
    study.decide(other, "anti", example="1")
    examples = {label.name: label.examples for label in study.codebook.labels.values()}
    assert examples == {"pro": (), "anti": (study.item(other).text,), "neutral": ()}
    assert set(study.gold()) == {test, other}
