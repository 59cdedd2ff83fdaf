"""Files as people save and type them."""

import datetime
import gzip
import io
import json
import time
import tracemalloc
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter

from annotation.corpus import limits
from annotation.corpus.actions import import_file
from annotation.corpus.import_options import Layout, Options
from annotation.corpus.readers import source
from annotation.corpus.tables import Table
from annotation.errors import Refused
from annotation.loop.labelled_file import read_labelled

CLEAN = 'id,text\n1,"Un café, merci"\n2,No thanks\n'
ROWS = [{"id": "1", "text": "Un café, merci"}, {"id": "2", "text": "No thanks"}]


@pytest.fixture
def read(tmp_path):
    def read(content, name="file.csv", layout=None, **renames):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        rows, table = [], Table(path, ("text", "id"), renames=renames, layout=layout)
        table.require("text")
        table.each(lambda line, row: rows.append(row))
        return rows

    return read


def packed(write):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        write(archive)
    return buffer.getvalue()


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(
        buffer, {"default_date_format": "dd/mm/yy", "strings_to_formulas": False}
    ) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(at, 0, row)
    return buffer.getvalue()


def parquet(rows):
    buffer = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), buffer)
    return buffer.getvalue()


CELLS = [["id", "text"], [1, "Un café, merci"], [2, "No thanks"]]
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
    "JSON list": json.dumps(ROWS),
    "indented JSON in UTF-16": json.dumps(ROWS, indent=2, ensure_ascii=False).encode("utf-16"),
    "JSON around a list": json.dumps({"count": 2, "posts": ROWS}, indent=1),
    "indented objects in a row": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "JSON with NaN": json.dumps([row | {"note": float("nan")} for row in ROWS]),
    "XLSX": workbook(Data=CELLS),
    "XLSX with a title and gaps": workbook(Data=[[], ["Posts"], [], *([None, *row] for row in CELLS)]),
    "XLSX between other sheets": workbook(Empty=[], About=[["Made in", 2021]], Data=CELLS, Notes=CELLS),
    "Parquet": parquet([{"id": 1, "text": "Un café, merci"}, {"id": 2, "text": "No thanks"}]),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_reads_as_the_clean_one(read, content):
    assert read(content) == ROWS
    assert read(gzip.compress(content.encode() if isinstance(content, str) else content), "file.gz") == ROWS


@pytest.mark.parametrize(
    "name", ["CRLF", "JSONL", "JSON list", "indented JSON in UTF-16", "JSON around a list"]
)
def test_it_does_not_matter_where_a_block_ends(read, monkeypatch, name):
    blocks = source.Text.blocks
    for size in range(1, 40):
        with monkeypatch.context() as patch:
            # The start, by which the format is known, keeps its length.
            def in_small_blocks(text, whole_lines, size=size, patch=patch):
                if hasattr(text, "start"):
                    patch.setattr(source, "BLOCK", size)
                return blocks(text, whole_lines)

            patch.setattr(source.Text, "blocks", in_small_blocks)
            assert read(SAVED[name]) == ROWS


def test_an_accent_far_down_decides_the_encoding(read, monkeypatch):
    monkeypatch.setattr(source, "SAMPLE_SIZE", 1000)
    content = "text\n" + "The clinic opens at nine\n" * 100 + "She wrote café on the form\n"
    assert read(content.encode("cp1252"))[-1] == {"text": "She wrote café on the form"}


def test_typed_cells_become_text(read):
    texts = ["=1+1", "one\r\n\ntwo", "_x000D_", " 007 ", "NA", "\x01"]
    assert read(workbook(Data=[["text"], *([text] for text in texts)])) == [{"text": text} for text in texts]
    row = {"text": "a", "n": 7, "share": 0.25, "flag": True, "day": datetime.date(2021, 4, 3), "none": None}
    expected = {"text": "a", "n": "7", "share": "0.25", "flag": "true", "day": "2021-04-03"}
    assert read(workbook(Data=[list(row), list(row.values())])) == [expected]
    row |= {"id": 1478720431326732291, "labels": ["积极", "a, b"], "no_labels": []}
    expected |= {"id": "1478720431326732291", "labels": '["积极", "a, b"]', "no_labels": "[]"}
    assert read(parquet([row])) == [expected]
    assert read(json.dumps([row], default=str)) == [expected]


@pytest.mark.parametrize(
    "content",
    [
        workbook(Data=[["id", "text"], [1478720431326732291, "a"]]),
        parquet([{"id": 1.478720431326732291e18, "text": "a"}]),
    ],
    ids=["XLSX", "Parquet"],
)
def test_a_long_id_that_was_stored_as_a_number_is_refused(make_study, content):
    with pytest.raises(Refused, match=r"Row \d: the id 1.47872\d+E\+18 was rounded"):
        make_study().load(content)


def test_what_no_database_stores_is_replaced(read):
    assert read('[{"text": "cut \\ud83d\\u0000", "a\\u0000": ["\\ud83d"]}]') == [
        {"text": "cut ��", "a�": '["�"]'}
    ]


def test_plain_text_has_an_item_on_each_line(read):
    texts = ['"No," she said', "text", "Call, text, or write", "a\tb"]
    assert read("\r\n\r\n".join(texts), "file.txt") == [{"text": text} for text in texts]
    assert read(SAVED["tabs"].encode("utf-16"), "file.txt") == ROWS
    assert read('["a", "b"]', "file.json") == [{"text": "a"}, {"text": "b"}]


OVERRIDDEN = {
    "encoding": (CLEAN.encode("mac_roman"), Layout(encoding="mac_roman"), {}),
    "separator": ("id~text\n1~Un café, merci\n2~No thanks", Layout(separator="~"), {}),
    "header row": ("id,text\nwrong,wrong\n" + CLEAN, Layout(header_row=3), {}),
    "no header": (CLEAN[8:], Layout(header_row=0), {"id": "column 1", "text": "column 2"}),
    "sheet": (workbook(Old=[["id", "text"], [9, "z"]], New=CELLS), Layout(sheet="new"), {}),
}


@pytest.mark.parametrize(("content", "layout", "renames"), OVERRIDDEN.values(), ids=OVERRIDDEN)
def test_what_is_found_can_be_overridden(read, content, layout, renames):
    assert read(content, layout=layout, **renames) == ROWS


@pytest.mark.parametrize(
    "write", [json.dumps, lambda rows: "text\n" + "\n".join(row["text"] for row in rows)], ids=["JSON", "CSV"]
)
def test_a_file_is_not_held_in_memory(tmp_path, write):
    path, lengths = tmp_path / "large.gz", []
    path.write_bytes(gzip.compress(write([{"text": "word " * 2000}] * 4000).encode(), 1))
    tracemalloc.start()
    Table(path, ("text",)).each(lambda line, row: lengths.append(len(row["text"])))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert sum(lengths) == 40_000_000
    assert peak < 20_000_000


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
    "broken JSON": ('[\n  {"text": "a"},\n  {"text": b}\n]', "not valid JSON on line 3"),
    "JSON cut short": ('[{"text": "a"},', "cut short"),
    "JSON of columns": ('{"id": {"0": 1}, "text": {"0": "a"}}', "holds columns, not rows"),
    "JSON of lists": ('[{"text": "a"}, ["b"]]', "Record 2: not an object"),
    "two encodings": (
        b"text\n" + "café au lait, s'il vous plaît\n".encode() * 200_000 + b"caf\xe9",
        "line 200,002",
    ),
    "NUL": ("text\n" + "fine text\n" * 300 + "a\0b\n", "NUL character on line 302"),
    "damaged XLSX": (
        packed(lambda archive: archive.writestr("xl/workbook.xml", "<a/>")),
        "XLSX file that is damaged",
    ),
    "several sheets": (workbook(Old=CELLS, New=CELLS), 'several sheets: "Old", "New"'),
    "ZIP": (packed(lambda archive: archive.writestr("a.csv", CLEAN)), "Unpack it"),
    "old Excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as XLSX"),
    "damaged Parquet": (SAVED["Parquet"][:-9], "Parquet file that is damaged"),
    "damaged gzip": (gzip.compress(CLEAN.encode())[:-9], "gzip file that is damaged"),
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


def stray_cell():
    return workbook(Data={0: ["text"], 1_000_000: [None] * 16_000 + ["stray"]})


def unpacking_workbook():
    def write(archive):
        archive.writestr("xl/workbook.xml", " " * 2**25, zipfile.ZIP_DEFLATED)

    return packed(write)


LIMITS = {
    "more than 500 columns": lambda: "text," + ",".join(f"c{number}" for number in range(500)),
    "longer than 200,000 characters": lambda: "text\n" + "a" * 200_001,
    "longer than 200,000 characters, or": lambda: 'id,text\n1,"' + "a\n" * 3_000_000,
    "longer than 200 characters": lambda: f"id,text\n{'1' * 201},a\n",
    "more faults than these": lambda: "id,text\n" + "1,a,b\n" * 1_000_000,
    "Line 1: lists and objects are nested": lambda: '{"text": "a", "b": ' + "[" * 101 + "]" * 101 + "}",
    "nested more than 100 deep": lambda: '[{"text": ' + "[" * 100_000,
    "file.csv unpacks to over 100 times": lambda: gzip.compress(b"text\n" * 2**20) * 500,
    "unpacks to over 100 times its size": unpacking_workbook,
    "spans 16,001 columns by 1,000,001 rows": stray_cell,
    "a line of over 5,000,000 characters": lambda: "text\n" + "a" * 6_000_000,
}


@pytest.mark.parametrize("cause", LIMITS)
def test_limits_refuse_quickly(make_study, monkeypatch, cause):
    monkeypatch.setattr(limits, "FREELY_UNPACKED", 2**24)
    monkeypatch.setattr(limits, "LONGEST_RECORD", 5_000_000)
    study, content, start = make_study(), LIMITS[cause](), time.process_time()
    with pytest.raises(Refused, match=cause):
        study.load(content)
    assert time.process_time() - start < 2


def test_an_oversized_file_is_refused_unread(make_study, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.LARGEST_FILE + 1)
    with pytest.raises(Refused, match="over 16 GB"):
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
