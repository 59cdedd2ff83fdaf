"""Files as people save and type them."""

import gzip
import io
import time
import zipfile

import pytest

from annotation.corpus.actions import import_file
from annotation.corpus.importers import Options
from annotation.corpus.tables import LARGEST_FILE, Table
from annotation.errors import Refused
from annotation.loop.labelled_file import read_labelled

CLEAN = 'id,text\n1,"Un café, merci"\n2,No thanks\n'
ROWS = [{"id": "1", "text": "Un café, merci"}, {"id": "2", "text": "No thanks"}]


@pytest.fixture
def read(tmp_path):
    def read(content, name="file.csv", **renames):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        rows = []
        Table(path, ("text", "id"), renames=renames).each(lambda line, row: rows.append(row))
        return rows

    return read


def packed(write):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        write(archive)
    return buffer.getvalue()


SAVED = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons": "id;text\n1;Un café, merci\n2;No thanks\n",
    "tabs": "id\ttext\n1\tUn café, merci\n2\tNo thanks",
    "spaces after commas": 'id, text\n1, "Un café, merci"\n2, No thanks\n',
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "title": "Posts, April 2021\n\n" + CLEAN,
    "title that is a column's name": "Text,\n" + CLEAN,
    "sep line": "sep=,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,\n\n  \n"),
    "capitals": CLEAN.replace("id,text", " ID ,Text"),
    "joined files": CLEAN.replace("\n2", "\n\ufeffid,text\n2"),
    "JSONL": '{"id": 1, "Text": "Un caf\\u00e9, merci"}\n\n{"id": "2", "text": "No thanks", "author": null}',
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_reads_as_the_clean_one(read, content):
    assert read(content) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("word", ["café", "naïve", "año", "garçon", "£5", "it’s"])
def test_one_accented_letter(read, word, encoding):
    texts = ["The clinic opens at nine tomorrow", f"She wrote {word} on the form", "No thanks"]
    assert read("\n".join(["text", *texts]).encode(encoding)) == [{"text": text} for text in texts]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Я сделал прививку сегодня утром"),
        ("cp1250", "Nie chcę się szczepić, boję się skutków"),
        ("cp1256", "أخذت اللقاح هذا الصباح"),
    ],
)
def test_other_code_pages(read, encoding, text):
    assert read(f"text\n{text}\n".encode(encoding)) == [{"text": text}]


def test_an_encoding_that_cannot_be_told_is_refused(read):
    with pytest.raises(Refused, match="Save it as UTF-8"):
        read("text\nnaïve\n".encode("cp1252"))


@pytest.mark.parametrize("title", ["Text\n", "Text,\n,\n"])
def test_a_title_with_as_many_known_names_as_the_header(read, title):
    assert read(title + "text,author\nhello,ann\n") == [{"text": "hello", "author": "ann"}]


def test_a_single_column_needs_no_quotes(read):
    texts = ["Call, text, or write", "text", "one; two", "the end"]
    assert [row["text"] for row in read("\n".join(["text", *texts]))] == texts


REFUSED = {
    "unquoted comma": ("id,text\n1,Yes, please\n", "Line 2: more cells"),
    "unquoted comma under a trailing one": ("id,text,\n1,Yes, please\n", "Line 2: more cells"),
    "unquoted line break": ("id,text,author\n1,one\ntwo,ann\n", "Lines 2, 3: fewer cells"),
    "open quote": ('id,text\n1,fine\n2,"never closed\n3,more\n', "Line 3: a cell starts with a quotation"),
    "quote at the start": ('id\ttext\n1\t"No" she said\n', "Line 2: a cell starts with a quotation"),
    "header twice": ("id,text,Text\n1,a,b\n", 'two columns named "text"'),
    "a cell that is a column's name": ("body,type\nhello,text\nworld,text\n", "or the row above it"),
    "no known column": ("body,likes\nhello,1\n", 'Its columns are: "body", "likes"'),
    "empty": ("", "It is empty"),
    "broken JSONL": ('{"text": "a"}\n{"text": \n', "Line 2: not a JSON object"),
    "JSON list": ('[\n  {"text": "a"}\n]', "one JSON list"),
    "XLSX": (packed(lambda archive: archive.writestr("xl/workbook.xml", "<a/>")), "Excel, Parquet and"),
    "Parquet": (b"PAR1\x15\x04\x15\x10\x00\x00PAR1", "Excel, Parquet and"),
    "gzip": (gzip.compress(CLEAN.encode(), mtime=0), "compressed"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_cause(read, content, cause):
    with pytest.raises(Refused, match=cause):
        read(content)


@pytest.mark.parametrize("content", ["tweet,n\nhello,1\n", '{"tweet": "hello", "n": 1}'])
def test_renamed_columns_must_exist(read, content):
    assert read(content, text="Tweet", id="n") == [{"text": "hello", "id": "1"}]
    with pytest.raises(Refused, match='no column named "number"'):
        read(content, text="tweet", id="number")


def test_the_summary_says_what_to_check(make_study):
    study = make_study()
    assert "read as Windows-1252" in study.load(CLEAN.encode("cp1252"))
    assert "On line 2, a quoted cell" in study.load('id,text\n3,"Great\n4,fine\n5,he is 6"\n')
    assert study.load('id,text\n6,"one\n\ntwo"\n') == "Added 1 item."


LIMITS = {
    "more than 500 columns": "text," + ",".join(f"c{number}" for number in range(500)),
    "longer than 200,000 characters": "text\n" + "a" * 200_001,
    "longer than 200 characters": f"id,text\n{'1' * 201},a\n",
    "more faults than these": "id,text\n" + "1,a,b\n" * 1_000_000,
}


@pytest.mark.parametrize("cause", LIMITS)
def test_limits_refuse_quickly(make_study, cause):
    study, start = make_study(), time.process_time()
    with pytest.raises(Refused, match=cause):
        study.load(LIMITS[cause])
    assert time.process_time() - start < 2


def test_an_oversized_file_is_refused_unread(make_study, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(Refused, match="over 1 GB"):
        import_file(make_study().operator, tmp_path / "large.csv", Options())


def test_a_labelled_file_keeps_equal_texts_on_the_test_side(tmp_path):
    path = tmp_path / "labelled.csv"
    path.write_text("Text;Label;Split\ngood;pro;train\nbad;anti;train\nBAD;Anti ;Test\ngood;pro;train\n")
    question, texts, labels, is_test = read_labelled(path, None)
    assert [label.name for label in question.labels] == ["anti", "pro"]
    assert texts == ["good", "BAD"]
    assert labels.tolist() == [[False, True], [True, False]]
    assert is_test.tolist() == [False, True]

    path.write_text("text,label,split\ngood,,train\n")
    with pytest.raises(Refused, match="no row with both a text and a label"):
        read_labelled(path, None)
