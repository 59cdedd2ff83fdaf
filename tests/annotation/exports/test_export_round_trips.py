"""Every export imports again."""

from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.access import Actor
from annotation.codebooks import yaml_format
from annotation.corpus.actions import import_file
from annotation.corpus.importers import Options
from annotation.exports import formats, queries
from annotation.projects.actions import Setup, create_project

CODEBOOK = """
questions:
  - {name: Stance, labels: [None, "-1", "@all"]}
  - {name: main topics, kind: multi, labels: [积极, "a, b", "[c]", "+"]}
"""
COMPARED = {
    "items": ("id", "text", "context", "author", "duplicate_of", "note"),
    "gold": ("id", "text", "context", "author", "Stance", "main topics", "split", "note"),
    "answers": ("item_id", "annotator", "question", "label", "independent", "doubt", "comment", "text"),
}
PIECES = [
    *"aAé🚀,;|\t\"'=@-[{ \n\r\\\u2028\x85",
    "NA",
    "007",
    "text",
    "_x000D_",
    "x0041_",
    "<r>",
    "</r>",
    "\x0b",
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).filter(str.strip)
stances = st.sampled_from(["None", "-1", "@all"])
topics = st.lists(st.sampled_from(["积极", "a, b", "[c]", "+"]), unique=True)
optional = st.none() | texts
rows = st.tuples(
    st.sampled_from(["a", "A"]) | texts, optional, optional, optional, stances, topics, st.booleans()
)
project_numbers = count()


def new_project():
    return Actor.operator(create_project(Setup(f"p{next(project_numbers)}", yaml_format.parse(CODEBOOK))))


def load(actor, path, kind, export, exact=True):
    path.write_bytes(b"".join(formats.pieces_of(export, path.suffix[1:], exact)))
    return import_file(actor, path, Options(kind))


def values(actor, what):
    export = queries.export(actor, what)
    named = (dict(zip(export.columns, row, strict=True)) for row in export.rows)
    return [[row.get(name) for name in COMPARED[what]] for row in named]


def filled_project(path, drawn):
    items, gold, answers = [], [], []
    for at, (text, context, author, note, stance, chosen, flag) in enumerate(drawn):
        key = f"{'@' if flag else '00'}{at}"
        items.append((key, text, context, author, note))
        gold.append((key, stance, chosen, "test" if flag else "train"))
        answers.append((key, "@zoé", "Stance", stance, flag, None))
        answers.append((key, "NA", "main topics", chosen, False, note and note.lstrip("'")))
    actor = new_project()
    for kind, columns, cells in (
        ("items", ["id", "text", "context", "author", "note"], items),
        ("answers", ["item_id", "annotator", "question", "label", "doubt", "comment"], answers),
        ("gold", ["id", "Stance", "main topics", "split"], gold),
    ):
        load(actor, path, kind, queries.Export(dict.fromkeys(columns, queries.TEXT), cells, len(cells), []))
    return actor


@pytest.mark.django_db
@pytest.mark.parametrize("form", formats.FORMATS)
@settings(
    max_examples=10, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(drawn=st.lists(rows, min_size=3, max_size=10))
def test_an_export_changes_nothing_at_home_and_rebuilds_a_fresh_project(tmp_path, form, drawn):
    actor, path = filled_project(tmp_path / "source.jsonl", drawn), tmp_path / f"export.{form}"
    assert [row[1] for row in values(actor, "items")] == [row[0] for row in drawn]
    for what in COMPARED:
        assert load(actor, path, what, queries.export(actor, what), exact=False).startswith("Nothing new")
        fresh = new_project()
        load(fresh, path, what, queries.export(actor, what))
        assert values(fresh, what) == values(actor, what)


def test_work_done_by_people_imports_again_unchanged(make_study):
    study = make_study(items=6)
    study.load("id,text\ntwin,Grateful and protected about p0\n")
    study.start_round(6, overlap=2)
    study.label_all("ann")
    study.label_all("bob", "pro")
    study.decide("p1", "anti")
    before = study.export()
    for what in COMPARED:
        summary = load(
            study.operator, study.folder / "export.csv", what, queries.export(study.operator, what)
        )
        assert summary.startswith("Nothing new")
    assert study.export() == before
    assert len(before) == 4
