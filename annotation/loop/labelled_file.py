"""Reads the file that `simulate` replays. Needs no database."""

from pathlib import Path

import numpy as np

from annotation.codebooks.checks import check
from annotation.codebooks.choices import LabelSet, as_matrix
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.from_labels import with_question
from annotation.columns import column_key
from annotation.corpus.label_rows import is_test_row, read_labels
from annotation.corpus.tables import Row, Table
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import listing, quote
from learning.arrays import Bools
from learning.codebook import Question


def read_labelled(
    path: Path, codebook: Codebook | None, name: str = ""
) -> tuple[Question, list[str], Bools, Bools]:
    """The question, and each row's text, labels and whether it is a test row.

    As in a project, equal texts are labelled once and on one side of the split, where test wins.
    """
    table = Table(path, ("text", "split"))
    table.require("text")
    table.require("split")
    rows: list[tuple[int, Row]] = []
    table.each(lambda line, row: rows.append((line, row)))
    question = _question(codebook, name, table) if codebook else None
    named = column_key(question.name if question else name)
    column = named if named in table.columns or (name and not codebook) else "label"
    if column not in table.columns:
        raise Refused(
            f"{table.name} has no column named {quote(column)}. It has: {listing(table.columns.values())}."
        )
    labelled = [(line, row) for line, row in rows if column in row and "text" in row]
    if not labelled:
        raise Refused(f"{table.name} has no row with both a text and a label under {quote(column)}.")
    if codebook is None or question is None:
        codebook = with_question(Codebook(), column, [row[column] for _, row in labelled])
        check(codebook)
        question = codebook.asked[0]

    examples: list[tuple[str, LabelSet, bool]] = []
    for line, row in labelled:
        with table.faults.on(line):
            examples.append((row["text"], read_labels(codebook, question, row[column]), is_test_row(row)))
    table.faults.refuse_if_any()
    tests = [example for example in examples if example[2]]
    pool = {fold(example[0]): example for example in reversed(examples)}
    for text, _, _ in tests:
        pool.pop(fold(text), None)
    if not tests or not pool:
        raise Refused(
            f"{table.name} needs labelled rows with split = train to draw from, and split = test to score on."
        )
    texts, label_sets, is_test = zip(*reversed(pool.values()), *tests, strict=True)
    return question, list(texts), as_matrix(question, label_sets), np.array(is_test)


def _question(codebook: Codebook, name: str, table: Table) -> Question:
    if name:
        return codebook.question_named(name)
    present = [question for question in codebook.asked if column_key(question.name) in table.columns]
    return (present or codebook.asked)[0]
