"""Label Studio's labelling interface and export files, in and out."""

import io
import json

import pytest

from annotation.access import Actor
from annotation.codebooks import from_file, yaml_format
from annotation.errors import Refused
from annotation.labelstudio import config
from annotation.labelstudio.actions import create_with_config
from annotation.labelstudio.export import write_tasks
from annotation.projects.actions import Setup, create_project
from tests.annotation.labelstudio.samples import CONFIG, choices

CODEBOOK = """
questions:
  - name: mood
    prompt: How does it sound?
    labels: [{name: Good, definition: Mostly praise.}, "Mixed, or none"]
  - {name: topics, kind: multi, when: {mood: "Mixed, or none"}, labels: [Price, Speed]}
  - {name: stars, kind: ordinal, labels: [1, 2, 3]}
"""
USERS = {"2": "ana@example.org", "3": "ben@example.org"}
STARS = {"from_name": "stars", "to_name": "text", "type": "rating", "value": {"rating": 2}}
SPAN = {"from_name": "spans", "type": "labels", "value": {"start": 0, "end": 2, "labels": ["Brand"]}}


def tasks(who):
    def annotation(number, user, *result, **details):
        return {"id": number, **who(user), "result": result, "updated_at": f"2021-04-0{number}", **details}

    annotations = [
        annotation(
            2, 2, choices("mood", "mix"), choices("topics", "Speed", "cost"), STARS, SPAN, ground_truth=True
        ),
        annotation(1, 2, choices("mood", "Good")),
        annotation(3, 3, choices("mood", "Good"), was_cancelled=True),
    ]
    drafts = [{"user": "ben@example.org", "result": [choices("mood", "Good")]}]
    return [
        {"id": 7, "data": {"review": "NA", "label": "old"}, "annotations": annotations, "predictions": [1]},
        {"id": 8, "data": {"review": "two\nlines", "label": "007"}, "annotations": [], "drafts": drafts},
    ]


FLAT = {"id": 7, "review": "NA", "label": "old", "annotator": 2, "created_at": "2021", "updated_at": "2021"}
NEWEST = {
    "annotation_id": 2,
    "mood": "mix",
    "topics": {"choices": ["Speed", "cost"]},
    "stars": [{"rating": 2}],
}
ROWS = [
    FLAT | NEWEST,
    FLAT | {"annotation_id": 1, "mood": "Good"},
    {"id": 8, "review": "two\nlines", "label": "007"},
]
EXPORTS = {
    "JSON": (json.dumps(tasks(lambda user: {"completed_by": user})), USERS),
    "snapshot": (
        json.dumps(tasks(lambda user: {"completed_by": {"id": user, "email": USERS[str(user)]}})),
        {},
    ),
    "task list": (
        json.dumps(
            {
                "total": 2,
                "tasks": tasks(
                    lambda user: {"completed_by": user, "created_username": f"A B {USERS[str(user)]}, {user}"}
                ),
            }
        ),
        {},
    ),
    "JSON_MIN": (json.dumps(ROWS, indent=2), USERS),
    "CSV": (
        [
            {name: cell if isinstance(cell, str) else json.dumps(cell) for name, cell in row.items()}
            for row in ROWS
        ],
        USERS,
    ),
}


@pytest.fixture
def reviews(make_study, tmp_path):
    study = make_study()
    (tmp_path / "config.xml").write_text(CONFIG, "utf-16")
    found = from_file.load(str(tmp_path / "config.xml"))
    study.project = create_with_config(create_project, Setup("reviews", found.codebook), found.studio_config)
    for person, role in (("rita", "researcher"), ("cora", "coordinator")):
        study.invite(person, role)
    return study


def answers(study):
    return sorted(
        (row["item_id"], row["annotator"], row["question"], row["label"], row["independent"], row["comment"])
        for row in study.export("answers")
    )


def exported(actor, **options):
    file = io.BytesIO()
    notes = write_tasks(actor, file, **options)
    return json.loads(file.getvalue()), notes


def test_an_interface_gives_a_codebook():
    found = config.parse(CONFIG)
    assert found.codebook == yaml_format.parse(CODEBOOK)
    assert '"spans" (Labels)' in found.notes[0]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("<View>", "not valid XML"),
        ('<!DOCTYPE View [<!ENTITY a "b">]><View/>', "not valid XML"),
        (
            CONFIG.replace("<Text ", "<Image "),
            "no Choices or Rating on a whole text",
        ),
    ],
)
def test_an_interface_that_cannot_be_used_is_refused(xml, cause):
    with pytest.raises(Refused, match=cause):
        config.parse(xml)


@pytest.mark.parametrize(("content", "users"), EXPORTS.values(), ids=EXPORTS)
def test_every_export_format_gives_the_same_answers(reviews, content, users):
    reviews.load(content, "answers", users=users)
    assert [row[:4] for row in answers(reviews)] == [
        ("7", "ana@example.org", "mood", "Mixed, or none"),
        ("7", "ana@example.org", "stars", "2"),
        ("7", "ana@example.org", "topics", ["Price", "Speed"]),
    ]
    items = [
        (row["id"], row["text"], row["created_at"], row["original_label"]) for row in reviews.export("items")
    ]
    assert items == [("7", "NA", None, "old"), ("8", "two\nlines", None, "007")]
    assert reviews.load(content, "answers", users=users).startswith("Nothing new")


def test_the_summary_says_what_was_left_out(reviews):
    summary = reviews.load(EXPORTS["JSON"][0], "answers")
    assert "Left out 1 skip with no answer. Left out 1 result of a kind other than choices" in summary
    assert "1 annotator is known by number only" in summary
    assert {row[1] for row in answers(reviews)} == {"2"}


def test_ground_truth_is_gold_and_an_answer_that_began_as_a_prediction_is_not_blind(reviews):
    content = json.dumps(tasks(lambda user: {"completed_by": user, "parent_prediction": 1}))
    reviews.load(content, "answers")
    assert reviews.gold("mood") == {}
    reviews.load(content, "gold")
    assert reviews.gold("mood") == {"7": ("Mixed, or none", "imported")}


def test_the_export_uses_the_aliases_of_the_interface_it_came_with(reviews):
    reviews.load(EXPORTS["snapshot"][0], "answers")
    [first, _], _ = exported(reviews.operator)
    answer, settled = first["annotations"]
    assert answer["completed_by"] == {"email": "ana@example.org"}
    assert (
        answer["result"]
        == settled["result"]
        == [choices("mood", "mix"), choices("topics", "cost", "Speed"), STARS]
    )
    assert first["data"] == {"goldloop_id": "7", "review": "NA", "original_label": "old"}


def test_the_export_imports_again(make_study):
    study, fresh = make_study(CODEBOOK), make_study(CODEBOOK, name="fresh")
    study.load(
        "item_id,text,context,annotator,question,label,independent,comment\n"
        '007,NA,up,ann,mood,"Mixed, or none",true,hm\n'
        "007,NA,up,ann,topics,[],true,hm\nb,two,,b@c.org,mood,Good,false,\n",
        "answers",
    )
    content = json.dumps(exported(study.operator)[0])
    assert study.load(content, "answers").startswith("Nothing new")
    fresh.load(content, "answers")
    assert (answers(fresh), fresh.export("items")) == (answers(study), study.export("items"))


def test_the_export_can_hide_names_and_texts(study):
    study.load("item_id,annotator,label,comment\np0,ann,pro,says grateful\n", "answers")
    names = {
        name: f"person {at}" for at, name in enumerate(study.project.members.values_list("name", flat=True))
    }
    found, _ = exported(study.operator, pseudonyms=names, with_texts=False)
    assert (len(found), found[0]["annotations"][0]["annotator"]) == (60, names["ann"])
    assert '"ann"' not in json.dumps(found)
    assert "grateful" not in json.dumps(found)


def test_the_export_is_blind_for_a_coordinator_who_could_still_label(study):
    study.start_round(5, overlap=2)
    study.label_all("ann")
    people = {name: Actor.of_member(study.project.members.get(name=name)) for name in ("cora", "rita")}
    found, notes = exported(people["cora"])
    assert not any(task["annotations"] for task in found)
    assert notes == ["Left out the labels of 5 items in an open round that you could still label blind."]
    assert sum(len(task["annotations"]) for task in exported(people["rita"])[0]) == 5


def test_faults_name_the_task_and_odd_data_stops_nothing(reviews):
    def task(number, label, **data):
        return {
            "id": number,
            "data": data,
            "annotations": [{"completed_by": 2, "result": [choices("mood", label)]}],
        }

    with pytest.raises(Refused, match='Task 41: "Bad" is not a label of "mood"'):
        reviews.load(json.dumps([task(40, "Good", review="a"), task(41, "Bad", review="b")]), "answers")
    odd = [task(40, "Good", review="a", created_at="03/04/2021", id="x"), task(41, "Good", review="")]
    assert "Left out 1 task with no text" in reviews.load(json.dumps(odd), "answers")
    assert reviews.item("40").metadata == {"original_created_at": "03/04/2021", "original_id": "x"}
