"""Importing gold and answers."""

import pytest

from annotation.errors import Refused
from annotation.models import Answer, Draw, Gold, Item
from annotation.review import gold

TWO_QUESTIONS = """
questions:
  - {name: relevant, labels: [yes, no]}
  - {name: topics, kind: multi, when: {relevant: yes}, labels: [cost, safety]}
"""


@pytest.fixture
def study(make_study):
    study = make_study()
    study.load("id,text\na,one\ntwin,ONE\nb,two\nc,three\n")
    return study


def disputes(study):
    return dict(gold.disputed(study.operator.project).values_list("item__key", "cause"))


def test_gold_creates_unknown_items_from_their_text(study):
    summary = study.load("id,text,Stance,split\nb,two,PRO ,train\nnew,four,anti,Test\n", "gold")
    assert summary == "Added 1 item. 2 items got gold. 1 item joined the test set."
    assert study.gold() == {"b": ("pro", "imported"), "new": ("anti", "imported")}
    assert [row["split"] for row in study.export()] == ["train", "test"]


def test_gold_finds_items_by_text_alone(study):
    study.load("text,label\nTwo,pro\n", "gold")
    assert study.gold() == {"b": ("pro", "imported")}
    with pytest.raises(Refused, match='no item has the id "zz"'):
        study.load("id,stance\nzz,pro\n", "gold")


def test_a_label_column_is_only_metadata_beside_the_questions_own(study):
    study.load('{"id": "n", "text": "new", "stance": "pro", "label": "x"}\n', "gold")
    assert [(row["stance"], row["label"]) for row in study.export()] == [("pro", "x")]


def test_one_unknown_label_stops_the_import(study):
    rows = [{"text": f"post {line}", "stance": "maybe" if line == 900 else "pro"} for line in range(2, 1000)]
    with pytest.raises(Refused, match=r'Line 900: "maybe" .* pro, anti, neutral'):
        study.load(rows, "gold")
    assert (Item.objects.count(), Gold.objects.count()) == (4, 0)


def test_test_wins_over_train(study):
    study.load("id,stance,split\na,pro,train\ntwin,pro,test\n", "gold")
    study.load("id,stance,split\na,pro,train\n", "gold")
    assert [row["split"] for row in study.export()] == ["test", "test"]


def test_a_conflict_in_a_group_is_a_dispute_until_the_file_is_corrected(study):
    study.load("id,stance\na,pro\ntwin,anti\nb,pro\n", "gold")
    assert disputes(study) == {"a": "conflict"}
    study.load("id,stance\na,pro\ntwin,pro\nb,neutral\n", "gold")
    assert study.gold() == {
        "a": ("pro", "imported"),
        "twin": ("pro", "imported"),
        "b": ("neutral", "imported"),
    }


def test_a_repeat_does_not_reopen_a_settled_conflict(study):
    conflicting = "id,stance,split\na,pro,test\ntwin,anti,train\n"
    study.load(conflicting, "gold")
    study.decide("a", "anti")
    assert study.load(conflicting, "gold") == "Nothing new in this file."
    assert study.gold()["a"] == ("anti", "adjudicated")


def test_gold_from_people_is_never_replaced(study):
    study.start_round(3, overlap=1)
    study.label_all("ann", "pro")
    for label in ("anti", "neutral"):
        study.load(f"id,stance\nb,{label}\nc,pro\n", "gold")
        assert disputes(study) == {"b": "conflict"}
    assert study.gold()["c"] == ("pro", "single")


def test_a_file_does_not_settle_its_conflict_with_later_answers(study):
    study.load("id,stance\nb,anti\n", "gold")
    study.load("item_id,annotator,label\nb,x,pro\n", "answers")
    study.load("id,stance\nb,neutral\n", "gold")
    assert disputes(study) == {"b": "conflict"}


def test_a_random_sample_records_its_probability(study):
    for _ in range(2):
        study.load("id,stance\nb,pro\nb,pro\nc,anti\n", "gold", random_sample=True)
    drawn = [(row["drawn_by"], row["inclusion_probability"], row["corpus_size"]) for row in study.export()]
    assert drawn == [("imported_random", 0.5, 4)] * 2
    assert Draw.objects.count() == 2


def test_gold_follows_the_conditions_of_questions(make_study):
    study = make_study(TWO_QUESTIONS)
    header = "id,text,relevant,topics\n"
    with pytest.raises(Refused, match="asked only when relevant is yes"):
        study.load(header + "a,one,no,cost\n", "gold")
    for cells, topics in (("yes,cost|safety", ["cost", "safety"]), ("no,", None)) * 2 + (("yes,[]", []),):
        study.load(f"{header}a,one,{cells}\n", "gold")
        assert study.export()[0]["topics"] == topics


ANSWERS = "item_id,annotator,label\na,x,pro\ntwin,y,pro\nb,x,anti\nc,x,pro\nc,Y,anti\n"


def test_answers_form_gold_or_a_dispute(study):
    assert study.load(ANSWERS, "answers") == "Added 5 answers. 2 items got gold. 1 item went to review."
    assert study.gold() == {"a": ("pro", "unanimous"), "twin": ("pro", "unanimous"), "b": ("anti", "single")}
    assert disputes(study) == {"c": "disagreement"}
    assert study.load(ANSWERS, "answers") == "Nothing new in this file."
    assert Answer.objects.count() == 5


def test_later_answers_join_earlier_ones(study):
    study.load(ANSWERS, "answers")
    study.load("item_id,annotator,label\nb,z,pro\nc,y,pro\n", "answers")
    assert disputes(study) == {"b": "disagreement"}
    assert study.gold()["c"] == ("pro", "unanimous")


def test_the_last_of_repeated_answers_counts(study):
    assert "1 row repeated" in study.load("item_id,annotator,label\nb,x,pro\nb,x,anti\n", "answers")
    assert study.gold() == {"b": ("anti", "single")}


def test_doubted_and_informed_answers_make_no_gold(study):
    study.load("item_id,annotator,label,doubt,independent\nb,x,pro,true,\nc,x,pro,,false\n", "answers")
    assert (study.gold(), disputes(study)) == ({}, {"b": "doubt"})


def test_answers_to_several_questions(make_study):
    study = make_study(TWO_QUESTIONS)
    study.load("id,text\na,one\n")
    with pytest.raises(Refused, match="add a question column"):
        study.load("item_id,annotator,label\na,x,yes\n", "answers")
    rows = "a,x,relevant,yes\na,x,topics,cost|safety\na,y,Relevant,yes\na,y,topics,safety|cost\n"
    study.load("item_id,annotator,question,label\n" + rows, "answers")
    assert study.gold("topics") == {"a": (["cost", "safety"], "unanimous")}
    assert Answer.objects.count() == 2


def answers(study):
    return sorted(
        (row["item_id"], row["annotator"], row["question"], row["label"]) for row in study.export("answers")
    )


def test_one_column_for_each_annotator(study):
    summary = study.load("id,Ana,Ben,gold\na,pro,PRO ,pro\nb,,anti,anti\n", "answers")
    assert 'for each annotator: Ana, Ben. Left out the columns "gold"' in summary
    assert study.gold() == {"a": ("pro", "unanimous"), "twin": ("pro", "unanimous"), "b": ("anti", "single")}
    long = "item_id,annotator,label\na,Ana,pro\na,Ben,pro\nb,Ben,anti\n"
    assert study.load(long, "answers") == "Nothing new in this file."


def test_a_column_that_holds_no_labels_is_not_taken_for_an_annotator(study):
    content = "id,Ana,Ben,outlet\na,pro,anti,BBC\n"
    with pytest.raises(Refused, match=r'Line 2: under "outlet", "BBC" is not a label .* \(--annotators'):
        study.load(content, "answers")
    study.load(content, "answers", annotators=["ana", "Ben"])
    assert answers(study) == [("a", "Ana", "stance", "pro"), ("a", "Ben", "stance", "anti")]


def test_wide_columns_can_name_the_question(make_study):
    study = make_study(TWO_QUESTIONS)
    study.load("id,text,relevant_ana,Ana topics,relevant_ben\na,one,yes,cost|safety,no\n", "answers")
    study.load("id,cy,di\na,no,\n", "answers", question="relevant")
    assert answers(study) == [
        ("a", "ana", "relevant", "yes"),
        ("a", "ana", "topics", ["cost", "safety"]),
        ("a", "ben", "relevant", "no"),
        ("a", "cy", "relevant", "no"),
    ]
