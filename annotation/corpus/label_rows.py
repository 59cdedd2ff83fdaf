"""Reads the cells of answer, gold and labelled files. Needs no database."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from annotation.codebooks.choices import LabelSet
from annotation.codebooks.codebook import Codebook
from annotation.corpus.tables import Row, Table
from annotation.corpus.wide_answers import WideAnswers, is_wide, no_annotator
from annotation.errors import Refused
from annotation.folding import fold
from annotation.spreadsheets import restore
from annotation.wording import quote
from learning.codebook import Question

LONGEST_NAME = 150
SPLITS = {"test": True} | dict.fromkeys(("train", "training", "validation", "valid", "val", "dev"), False)
FLAGS = dict.fromkeys(("true", "yes", "1"), True) | dict.fromkeys(("false", "no", "0"), False)


def listed(cell: str) -> list[str] | None:
    """The names in a cell that holds a JSON list."""
    if not (cell.startswith("[") and cell.endswith("]")):
        return None
    try:
        names = json.loads(cell, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return None  # brackets that belong to a label's name
    return names if all(isinstance(name, str) for name in names) else None


def label_names(cell: str) -> list[str]:
    cell = restore(cell).strip()
    names = listed(cell)
    return [name.strip() for name in (cell.split("|") if names is None else names) if name.strip()]


def read_labels(codebook: Codebook, question: Question, cell: str) -> LabelSet:
    label = codebook.find_label(question, cell)
    return codebook.resolve([label.id] if label else codebook.label_ids(question, label_names(cell)))


def is_test_row(row: Row) -> bool:
    split = fold(row.get("split", "train"))
    if split not in SPLITS:
        raise Refused(f"split must be train or test, not {quote(row['split'])}.")
    return SPLITS[split]


class AnswerRow(NamedTuple):
    item: str
    annotator: str
    question: str
    """Empty when the file has no such column."""
    label: str
    independent: bool
    doubt: bool
    comment: str


def as_answers(table: Table, annotators: Sequence[str], questions: Sequence[str] = ()) -> WideAnswers | None:
    """Makes each of the table's rows one answer. Returns how, if it had a column for each annotator."""
    if is_wide(table, annotators):
        wide = WideAnswers(table, annotators, questions)
        table.rows = wide.lengthen(table.rows)
        return wide
    if table.has_header and "annotator" not in table.columns:
        raise no_annotator(table)
    table.require("label")
    return None


def read_answer(table: Table, row: Row) -> AnswerRow | None:
    """None for a row with an empty label, which is a missing answer."""
    if "label" not in row:
        return None
    annotator = restore(row.get("annotator", "")).strip()
    if not 0 < len(annotator) <= LONGEST_NAME:
        raise Refused(f"the annotator needs a name of 1 to {LONGEST_NAME} characters.")
    if "question" in table.columns and "question" not in row:
        raise Refused("the question is not named.")
    item = item_in(table, row).strip()
    question = restore(row.get("question", "")).strip()
    independent, doubt = _flag(row, "independent", default=True), _flag(row, "doubt", default=False)
    return AnswerRow(
        item, annotator, question, row["label"], independent, doubt, restore(row.get("comment", ""))
    )


def item_in(table: Table, row: Row) -> str:
    # Where both are present, `id` numbers the answers.
    return row.get("item_id" if "item_id" in table.columns else "id", "")


def _flag(row: Row, column: str, default: bool) -> bool:
    if column not in row:
        return default
    if (flag := FLAGS.get(fold(row[column]))) is None:
        raise Refused(f"{column} must be true or false, not {quote(row[column])}.")
    return flag
