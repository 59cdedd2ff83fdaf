import pytest

from annotation.codebooks import yaml_format
from annotation.models import Answer
from tests.study import messages_in, true_label, truth


@pytest.fixture
def labelled(study):
    """Bob calls every neutral item pro."""
    study.start_round(60, overlap=2)
    study.label_all("ann")
    study.label_all("bob", lambda item: {"stance": [true_label(item["id"]).replace("neutral", "pro")]})
    return study


def edit(study, label, **changes):
    page = study.get("cora", "edit-label", study.label_id(label))
    fields = {field.name: field.value() or "" for field in page.context["form"]}
    return study.post("cora", "edit-label", study.label_id(label), **fields | changes)


def test_renaming_changes_no_figure(labelled):
    labelled.run_jobs()
    before, scores = labelled.agreement(), labelled.get("rita", "api-model").json()["questions"]["stance"]
    edit(labelled, "anti", name="against")
    before["labels"] = {name.replace("anti", "against"): each for name, each in before["labels"].items()}
    assert labelled.agreement() == before
    assert {label for label, _ in labelled.gold().values()} == {"pro", "against"}
    renamed = labelled.get("rita", "api-model").json()["questions"]["stance"]
    assert (renamed["macro_f1"], renamed["labels"]["against"]) == (
        scores["macro_f1"],
        scores["labels"]["anti"],
    )


def test_each_answer_knows_its_version_and_an_old_name_still_arrives(study):
    study.start_round(5)
    offline, fresh, *_ = study.next("ann")
    edit(study, "anti", name="against")
    study.answer("ann", offline, "anti", codebook_version=1)
    study.answer("ann", fresh, "against")
    assert [(row["label"], row["codebook_version"]) for row in study.export("answers")] == [
        ("against", 1),
        ("against", 2),
    ]


def test_a_merge_says_what_it_touches_and_keeps_history(labelled):
    stored = list(Answer.objects.values())
    merge = {"fate": labelled.label_id("pro")}
    assert "20 answers and 0 gold labels" in edit(labelled, "neutral", **merge).text
    assert labelled.operator.project.codebook_version == 1

    edit(labelled, "neutral", agreed="1", **merge)
    assert labelled.agreement()["aoa"]["value"] == 1
    assert labelled.counts()["disputed"] == 0
    assert labelled.gold()["p2"] == ("pro", "unanimous")
    assert "clinic" in labelled.codebook.labels[labelled.label_id("pro")].keywords
    assert list(Answer.objects.values()) == stored
    history = labelled.get("cora", "item", id="p2").context["history"]
    assert [entry["labels"]["stance"] for entry in history if "answer" in entry] == [["neutral"], ["pro"]]


def test_a_retired_label_keeps_its_work_and_its_items_can_be_relabelled(labelled):
    before, anti = labelled.agreement(), labelled.label_id("anti")
    assert "40 answers and 20 gold labels" in edit(labelled, "anti", fate="retired").text
    assert f"rounds/new?labels={anti}" in edit(labelled, "anti", fate="retired", agreed="1").text
    assert labelled.agreement() == before
    assert labelled.gold()["p1"] == ("anti", "unanimous")
    labelled.run_jobs()
    assert list(labelled.get("rita", "api-model").json()["questions"]["stance"]["labels"]) == [
        "pro",
        "neutral",
    ]

    form = labelled.get("cora", "new-round", labels=anti).context["form"]
    labelled.post(
        "cora",
        "new-round",
        **{field.name: field.value() for field in form if field.value() not in (None, False)}
        | {"check_share": 0, "overlap": 1},
    )
    assert "is retired" in labelled.put("ann", labelled.next("ann")[0], "anti").text
    assert {true_label(each["item"]["id"]) for each in labelled.label_all("ann", "neutral")} == {"anti"}
    assert labelled.gold()["p1"] == ("neutral", "single")


def test_adding_a_label_and_a_conditional_question(study):
    question = study.codebook.asked[0]
    study.post(
        "cora", "question", question.id, version=1, name="stance", kind="single", new_labels="hesitant"
    )
    study.post(
        "cora",
        "new-question",
        version=2,
        name="why",
        kind="multi",
        new_labels="cost\nfear",
        when=[study.label_id("hesitant")],
    )
    stance, why = study.get("ann", "api-codebook").json()["questions"]
    assert [label["name"] for label in stance["labels"]] == ["pro", "anti", "neutral", "hesitant"]
    assert (why["kind"], why["when"]) == ("multi", {"stance": ["hesitant"]})
    assert "depends on a label that is not offered" in edit(study, "hesitant", fate="retired").text
    assert "Added the label &quot;hesitant&quot;" in study.get("rita", "activity").text


def test_editing_as_yaml_keeps_labels_by_name(labelled):
    source = yaml_format.dump(labelled.codebook)
    assert "Nothing changed" in messages_in(labelled.post("cora", "codebook-yaml", version=1, source=source))
    gold = labelled.gold()
    labelled.post(
        "cora",
        "codebook-yaml",
        version=1,
        source="questions: [{name: stance, labels: [neutral, mixed, anti, pro]}]",
    )
    assert labelled.operator.project.codebook_version == 2
    assert labelled.gold() == gold
    assert gold["p0"][0] == truth({"id": "p0"})["stance"][0]


def test_an_edit_of_an_outdated_version_is_refused(study):
    edit(study, "pro", definition="In favour")
    assert "changed the codebook in the meantime" in edit(study, "anti", definition="Against", version=1).text


@pytest.mark.parametrize("name", yaml_format.preset_names())
def test_presets_are_complete(name):
    for question in yaml_format.load(name).asked:
        for label in question.labels:
            assert label.definition
            assert label.examples
            assert 10 <= len(label.phrases) <= 25
            assert label.keywords or label.id == question.fallback
