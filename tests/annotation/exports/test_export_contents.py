import csv
import io

import pytest

from annotation.exports import formats, queries

FORMULAS = ["=1+1", "@user hi", "+1 agree"]


def download(study, what="gold", **query):
    response = study.get("rita", "api-export", what=what, **query)
    return b"".join(response.streaming_content).decode(), response["Goldloop-Notes"]


def cells(content, name):
    return [row[name] for row in csv.DictReader(io.StringIO(content.lstrip("\ufeff"), newline=""))]


def test_an_export_counts_what_it_left_out(make_study):
    study = make_study(items=10)
    study.start_round(4, overlap=2)
    study.label_all("ann", "pro")
    for held, label in zip(study.next("bob"), ("pro", "pro", "anti"), strict=False):
        study.answer("bob", held, label)
    content, notes = download(study)
    assert len(content.splitlines()) == 2
    assert notes == (
        "Left out 1 item waiting in review. Left out 1 item waiting for answers in an open round."
        " Left out 6 items not labelled yet."
    )


def test_three_labelled_items_are_all_exported(make_study):
    study = make_study(items=3)
    study.start_round(3, overlap=1)
    study.label_all("ann")
    assert [row["stance"] for row in study.export()] == ["pro", "anti", "neutral"]
    assert download(study)[1] == ""


def test_skips_are_left_out_of_answers(make_study):
    study = make_study(items=2)
    study.start_round(2, overlap=1)
    first, second = study.next("ann")
    study.answer("ann", first, "pro")
    study.answer("ann", second, {}, skipped=True)
    content, notes = download(study, "answers", format="csv", exact="1")
    assert cells(content, "item_id") == [first["item"]["id"]]
    assert notes == "Left out 1 skip with no label."


@pytest.mark.parametrize("form", formats.FORMATS)
def test_an_empty_export_succeeds_and_imports(make_study, form):
    study = make_study()
    for what in ("items", "gold", "answers"):
        content, _ = download(study, what, format=form)
        assert len(content.splitlines()) == (form == "csv")
        assert study.load(content, what, f"empty.{form}") == "Nothing new in this file."


def test_labels_are_readable_in_every_format(make_study):
    study = make_study("questions: [{name: tone, kind: multi, labels: [积极, négatif]}]")
    study.load("text,tone\na,积极|négatif\n", "gold")
    assert '"tone": ["积极", "négatif"]' in download(study)[0]
    assert cells(download(study, format="csv")[0], "tone") == ["积极|négatif"]


def test_csv_neutralises_formulas_and_says_so(make_study):
    study = make_study()
    study.load([{"id": text, "text": text} for text in FORMULAS])
    assert cells(download(study, "items", format="csv", exact="1")[0], "text") == FORMULAS

    export = queries.export(study.operator, "items")
    content = "".join(formats.as_csv(export, exact=False))
    assert cells(content, "text") == [f"'{text}" for text in FORMULAS]
    assert export.notes[0].startswith("6 cells that a spreadsheet could run")
    assert study.load(content).startswith("Nothing new")
    assert [row["text"] for row in study.export("items")] == FORMULAS


def test_metadata_columns_never_clash(make_study):
    study = make_study()
    study.load("id,text,Likes,stance,original_stance\na,one,1,x,y\n")
    study.load("id,text,likes,stance\nb,two,2,anti\n", "gold")
    study.load("id,stance\na,pro\n", "gold")
    first, second = study.export()
    assert (first["Likes"], second["Likes"]) == ("1", "2")
    assert (first["stance"], first["original_original_stance"], first["original_stance"]) == ("pro", "x", "y")
    assert study.load(download(study, format="csv")[0], "gold") == "Nothing new in this file."
