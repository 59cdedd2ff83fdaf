import csv
import io
import json
import zipfile

import openpyxl
import pyarrow.parquet
import pytest
from django.test import Client

from annotation.accounts.actions import create_token
from annotation.exports import formats, queries
from tests.hugging_face import load_dataset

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
        content = study.call("rita", "get", "api-export", what=what, format=form)
        assert study.load(content, what, f"empty.{form}") == "Nothing new in this file."


def read_back(study, form, what="gold", **query):
    """Rows as another program reads them."""
    content = study.call("rita", "get", "api-export", what=what, format=form, **query)
    if form == "xlsx":
        header, *rows = openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows()
        assert not any(cell.data_type == "f" or cell.hyperlink for row in rows for cell in row)
        return [{name.value: cell.value for name, cell in zip(header, row, strict=True)} for row in rows]
    if form == "parquet":
        return pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()
    return list(map(json.loads, content.splitlines()))


@pytest.mark.parametrize("form", ["jsonl", "parquet", "xlsx"])
def test_exact_formats_hold_each_text_as_it_is_and_run_nothing(make_study, form):
    texts = [*FORMULAS, "{=1+1}", "http://example.org", "<r><t>x</t></r>", "007", "_x0041_x0042_", " a\n\nb "]
    study = make_study()
    study.load([{"id": f"147872043132673229{at}", "text": text} for at, text in enumerate(texts)])
    rows = read_back(study, form, "items")
    assert [row["text"] for row in rows] == texts
    assert rows[1]["id"] == "1478720431326732291"


def test_a_text_too_long_for_a_spreadsheet_is_refused_and_not_cut(make_study):
    study = make_study()
    study.load([{"id": "long", "text": "word " * 7000}])
    refusal = study.call("rita", "get", "api-export", what="items", format="xlsx", status=400)
    assert '32,767 characters, and one of the row "long"' in refusal["detail"]


def answered(make_study):
    study = make_study(items=1)
    study.invite("cat")
    study.start_round(1, overlap=3)
    study.label_all("ann", "pro", comment="Ask Bob about the annual report")
    study.label_all("bob", "pro")
    study.label_all("cat", "anti")
    study.decide("p0", "pro", reason="As ann said")
    return study


def test_answers_carry_soft_labels(make_study):
    study = answered(make_study)
    assert [row["soft_label"] for row in study.export("answers")] == [{"pro": 0.666667, "anti": 0.333333}] * 3
    assert json.loads(read_back(study, "parquet", "answers")[0]["soft_label"])["pro"] == 0.666667


def test_a_browser_gets_pseudonyms_and_a_token_gets_names(make_study):
    study = answered(make_study)
    ann, bob, _ = rows = read_back(study, "jsonl", "answers")
    assert len({row["annotator"] for row in rows} - {"ann", "bob", "cat"}) == 3
    assert ann["comment"] == f"Ask {bob['annotator']} about the annual report"
    (gold,) = read_back(study, "jsonl")
    assert gold["stance_decided_by"].startswith("person-")
    assert gold["stance_decision_reason"] == f"As {ann['annotator']} said"

    assert b"Bob" not in study.call("rita", "get", "api-export", what="answers", format="label-studio")

    token = create_token(study.project.members.get(name="rita").user)
    response = Client(headers={"Authorization": f"Token {token}"}).get(
        study.url("api-export"), {"what": "answers"}
    )
    assert b'"annotator": "ann"' in b"".join(response.streaming_content)


def test_pseudonymised_answers_import_again_as_the_same_people(make_study):
    study = answered(make_study)
    content = study.call("rita", "get", "api-export", what="answers")
    assert study.load(content, "answers", "answers.jsonl").startswith("Nothing new")


@pytest.mark.parametrize("what", queries.CONTENTS)
def test_without_texts_an_item_is_its_id_alone(make_study, what):
    study = make_study()
    study.load("id,text,context,author,place\np0,SECRET a,SECRET b,SECRET c,SECRET d\n")
    study.start_round(1, overlap=2)
    study.label_all("ann", "pro", comment="SECRET e")
    study.label_all("bob", "anti")
    study.decide("p0", "pro", reason="SECRET f")
    study.run_jobs()
    content = study.call("rita", "get", "api-export", what=what, texts="false")
    assert b'"p0"' in content
    assert b"SECRET" not in content


def test_datasets_opens_the_folder(make_study):
    study = make_study("questions: [{name: tone, kind: multi, labels: [积极, négatif]}]")
    study.load("id,text,tone,split\n007,a,积极|négatif,train\n008,b,[],test\n", "gold")
    zipfile.ZipFile(io.BytesIO(study.call("rita", "get", "api-export", format="datasets"))).extractall(
        study.folder / "out"
    )
    loaded = load_dataset(study.folder / "out")
    assert [(row["id"], row["tone"]) for row in loaded["train"]] == [("007", ["积极", "négatif"])]
    assert [(row["id"], row["tone"]) for row in loaded["test"]] == [("008", [])]


def test_labels_are_readable_in_every_format(make_study):
    study = make_study("questions: [{name: tone, kind: multi, labels: [积极, négatif]}]")
    study.load("text,tone\na,积极|négatif\n", "gold")
    assert '"tone": ["积极", "négatif"]' in download(study)[0]
    assert cells(download(study, format="csv")[0], "tone") == ["积极|négatif"]
    assert read_back(study, "xlsx")[0]["tone"] == "积极|négatif"
    assert read_back(study, "parquet")[0]["tone"] == ["积极", "négatif"]


def test_csv_neutralises_formulas_and_says_so(make_study):
    study = make_study()
    study.load([{"id": text, "text": text} for text in FORMULAS])
    assert cells(download(study, "items", format="csv", exact="1")[0], "text") == FORMULAS

    export = queries.export(study.operator, "items")
    content = b"".join(formats.as_csv(export)).decode()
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
