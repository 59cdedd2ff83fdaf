import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.study import messages_in, true_label

BARE = "questions: [{name: stance, labels: [{name: pro, keywords: [grateful]}, anti, neutral]}]"
DICTIONARY = b"%\r1\tanti.words\r2\tOther\r%\rpois*\t1\rthe clinic\t2\r"


@pytest.fixture
def bench(make_study):
    study = make_study(BARE, items=90)
    study.add_gold([f"p{n}" for n in range(30)])
    study.add_gold([f"p{n}" for n in range(30, 60)], split="test")
    study.run_jobs()
    return study


def rules(study, person, **form):
    fields = {"label": study.label_id("anti"), "threshold": 0.5, "version": 1, **form}
    study.post(person, "weak", **fields)
    study.run_jobs()
    return study.get(
        person, "weak", label=fields["label"], **({} if "save" in form else {"draft": 1})
    ).context


def weak(study):
    study.run_jobs()
    return {row["id"]: row["stance"] for row in study.export("weak")}


def test_a_preview_measures_against_training_gold_and_saves_nothing(bench):
    before = weak(bench)
    assert (before["p0"], before["p1"]) == ("pro", None)
    summary = rules(bench, "rita", keywords="pois*\nclinic")["summary"]
    counts = {label.name: counts for label, counts in summary["labels"]}["anti"]
    assert (counts["covered"], counts["checked"], counts["precision"].value) == (60, 20, 0.5)
    assert {true_label(item.key) for item in summary["samples"]["wrong"]} == {"neutral"}
    shown = [item for items in summary["samples"].values() for item in items]
    assert not [item for item in shown if 30 <= int(item.key[1:]) < 60]
    assert weak(bench) == before


def test_saving_makes_a_version_and_new_weak_labels(bench):
    assert bench.post("rita", "weak", label=2, threshold=0.5, version=1, save=1).status_code == 403
    rules(bench, "cora", phrases="I refuse that poison", threshold=0.4, save=1)
    assert (bench.operator.project.codebook_version, bench.project.weak_threshold) == (2, 0.4)
    assert weak(bench)["p1"] == "anti"


def test_gold_suggests_keywords_and_phrases(bench):
    page = bench.get("cora", "weak", label=bench.label_id("anti")).context
    assert {"poison", "refuse"} <= {term for term, _, _ in page["suggested_keywords"]}
    assert page["suggested_phrases"][0].startswith("I refuse that poison")


def test_a_dictionary_is_matched_to_labels_and_becomes_keywords(bench):
    step = bench.post("cora", "dictionary", file=SimpleUploadedFile("own.dic", DICTIONARY)).context
    assert [(name, label) for name, _, label in step["categories"]] == [
        ("anti.words", bench.label_id("anti")),
        ("Other", None),
    ]
    chosen = {"category0": bench.label_id("anti"), "category1": bench.label_id("neutral")}
    assert "Added 2 keywords" in messages_in(
        bench.post("cora", "dictionary", source=step["source"], **chosen)
    )
    assert all(label == true_label(key) for key, label in weak(bench).items())


def test_the_map_and_the_counts_at_each_threshold(bench):
    rules(bench, "cora", phrases="I refuse that poison", save=1)
    bench.post("rita", "weak-map")
    bench.run_jobs()
    page = bench.get("rita", "weak-map").context
    assert page["job"].result["silhouette"] > 0.3
    assert {cloud["name"] for cloud in page["clouds"]} == {"pro", "anti"}
    counts = next(counts for _, name, counts in page["job"].result["labels"] if name == "anti")
    assert counts == sorted(counts)
    assert counts[-1] >= 30


def test_similar_items(bench):
    rows = bench.get("rita", "similar", id="p1").context["rows"]
    assert {true_label(row["item"].key) for row in rows} == {"anti"}
    assert "p1" not in [row["item"].key for row in rows]


def test_outside_labels_are_one_more_source_and_never_gold(bench):
    gold = bench.gold()
    guesses = [{"id": f"p{n}", "stance": true_label(f"p{n}")} for n in range(89)]
    assert 'source "llm" now has weak labels for 89 texts' in bench.load(guesses, "weak", name="llm.csv")
    assert "Nothing new" in bench.load(guesses, "weak", name="llm.csv")
    assert weak(bench) == {row["id"]: row["stance"] for row in guesses} | {"p89": None}
    assert bench.gold() == gold
    assert dict(bench.get("rita", "weak").context["summary"]["sources"])["llm"]["precision"].value == 1

    bench.post("cora", "remove-source", name="llm")
    assert weak(bench)["p88"] is None


@pytest.mark.parametrize("what", ["weak", "predictions"])
def test_exports_of_machine_labels_import_again(bench, make_study, what):
    exported = bench.export(what)
    fresh = make_study("questions: [{name: stance, labels: [pro, anti, neutral]}]", name="fresh")
    fresh.load("\n".join(map(json.dumps, exported)), "weak", name="export.jsonl")
    assert weak(fresh) == {row["id"]: row["stance"] for row in exported}
    assert fresh.operator.project.columns == []


def test_the_workbench_needs_no_gold(study):
    study.run_jobs()
    summary = study.get("cora", "weak").context["summary"]
    assert (summary["share"], summary["accuracy"]) == (1, None)
