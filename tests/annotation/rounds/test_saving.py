import pytest

from annotation.models import Answer

CONDITIONAL = """
questions:
  - {name: relevant, labels: [yes, no]}
  - {name: topics, kind: multi, when: {relevant: yes}, labels: [cost, safety, 积极]}
"""


@pytest.fixture
def turn(study):
    study.start_round(5)
    return study.next("ann")[0]


def test_the_same_request_twice_stores_one_answer(study, turn):
    assert study.answer("ann", turn, "pro", seconds=2) == study.answer("ann", turn, "pro", seconds=3)
    assert Answer.objects.count() == 1


def test_changing_and_changing_back_leaves_one_current_answer(study, turn):
    revisions = [study.answer("ann", turn, label)["revision"] for label in ("pro", "anti", "pro")]
    assert revisions == [1, 2, 3]
    assert [row["label"] for row in study.export("answers")] == ["pro"]
    assert study.gold() == {turn["item"]["id"]: ("pro", "single")}
    page = study.get("cora", "item", id=turn["item"]["id"])
    history = [entry["labels"]["stance"] for entry in page.context["history"] if "answer" in entry]
    assert history == [["pro"], ["anti"], ["pro"]]


def test_the_last_answer_of_a_round_can_still_be_changed(study):
    study.start_round(1)
    (turn,) = study.label_all("ann", "pro")
    study.answer("ann", turn, "anti")
    assert list(study.gold().values()) == [("anti", "single")]


def test_an_answer_withdrawn_by_a_skip_takes_its_gold_with_it(study, turn):
    study.answer("ann", turn, "pro")
    study.answer("ann", turn, None, skipped=True)
    assert (study.gold(), study.export("answers"), study.counts()["disputed"]) == ({}, [], 1)


def test_doubt_keeps_an_answer_from_becoming_gold(study, turn):
    study.answer("ann", turn, "pro", doubt=True, comment="Sarcasm?")
    assert study.gold() == {}
    assert "Sarcasm?" in study.get("cora", "review").text


def test_a_revision_does_not_overturn_the_coordinator(study, turn):
    study.answer("ann", turn, "pro", doubt=True)
    study.decide(turn["item"]["id"], "neutral")
    study.answer("ann", turn, "anti")
    assert list(study.gold().values()) == [("neutral", "adjudicated")]


def test_nobody_answers_anothers_assignment(study, turn):
    assert {study.put(person, turn, "pro").status_code for person in ("bob", "cora", "rita", "otto")} == {404}
    assert not Answer.objects.exists()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"labels": {"stance": ["maybe"]}}, "pro, anti, neutral"),
        ({"labels": {"stance": ["pro", "anti"]}}, "exactly one label"),
        ({"labels": {"stance": []}}, "needs an answer"),
        ({"labels": {}}, "needs an answer"),
        ({"labels": {"tone": ["pro"]}}, "not a question"),
        ({"labels": {"stance": [1]}}, "list of strings"),
        ({"labels": ["pro"]}, "must be an object"),
        ({"labels": "pro", "skip": True}, "only these keys"),
        ({"labels": "pro", "comment": "x" * 5001}, "at most 5,000"),
        ({"labels": "pro", "codebook_version": 9}, "no version 9"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(study, turn, body, cause):
    response = study.put("ann", turn, **body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Answer.objects.exists()


def test_conditional_and_multi_label_questions(make_study):
    study = make_study(CONDITIONAL, items=3)
    study.start_round(3)
    irrelevant, none_apply, several = study.next("ann")
    assert "needs an answer" in study.put("ann", several, {"relevant": ["yes"]}).text
    assert (
        "only when relevant is yes"
        in study.put("ann", irrelevant, {"relevant": ["no"], "topics": ["cost"]}).text
    )
    study.answer("ann", irrelevant, {"relevant": ["no"]})
    study.answer("ann", none_apply, {"relevant": ["yes"], "topics": []})
    study.answer("ann", several, {"relevant": ["yes"], "topics": ["积极", "cost"]})
    topics = {row["id"]: row["topics"] for row in study.export()}
    assert [topics[each["item"]["id"]] for each in (irrelevant, none_apply, several)] == [
        None,
        [],
        ["cost", "积极"],
    ]

    study.answer("ann", several, {"relevant": ["no"]})
    assert study.gold("topics") == {none_apply["item"]["id"]: ([], "single")}


def test_a_dispute_holds_back_the_questions_that_depend_on_it(make_study):
    study = make_study(CONDITIONAL, items=1)
    study.start_round(1, overlap=2)
    study.label_all("ann", {"relevant": ["yes"], "topics": ["cost"]})
    study.label_all("bob", {"relevant": ["no"]})
    assert study.export() == []
    study.decide("p0", {"relevant": ["no"]})
    assert [(row["relevant"], row["topics"]) for row in study.export()] == [("no", None)]
    assert study.counts()["disputed"] == 0
