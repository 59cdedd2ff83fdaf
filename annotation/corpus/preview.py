"""How the start of a file reads, and which of its columns seem to be which."""

from dataclasses import dataclass
from pathlib import Path

from annotation.access import COORDINATORS, Actor
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.queries import codebook_of
from annotation.columns import column_key
from annotation.corpus import column_names, dates
from annotation.corpus.import_options import Layout, Options
from annotation.corpus.label_rows import label_names
from annotation.corpus.opening import open_table
from annotation.corpus.tables import Row, Table
from annotation.corpus.wide_answers import may_be_person
from annotation.errors import Refused

ROWS_SHOWN = 6
LONGEST_SHOWN = 200


@dataclass(frozen=True)
class Preview:
    layout: Layout
    sheets: list[str]
    columns: list[str]
    rows: list[list[str]]
    proposed: dict[str, str | None]
    """Our name for a column -> the file's."""
    annotators: list[str]
    unclear_dates: list[str]
    """The columns with dates whose day could come first or second."""
    notes: list[str]
    faults: str
    """Of the first rows only."""


def preview(actor: Actor, path: Path, name: str, options: Options) -> Preview:
    actor.require(COORDINATORS)
    codebook = codebook_of(actor.project)
    table = open_table(actor.project, path, name, options, as_written=True)
    sample = [row for _, row in table.first_rows]
    keys = [key for key in table.columns if not table.platform or any(key in row for row in sample)]
    proposed = column_names.propose(table, options.kind, [question.name for question in codebook.asked])
    proposed |= {ours: column_key(theirs or "") for ours, theirs in options.columns.items()}
    is_wide = options.kind == "answers" and not proposed["annotator"]
    people = [key for key in keys if is_wide and _holds_answers(key, sample, codebook)]
    return Preview(
        table.layout,
        list(table.sheets),
        [table.columns[key] for key in keys],
        [[_shortened(row.get(key, "")) for key in keys] for row in sample[:ROWS_SHOWN]],
        {role: table.columns.get(key) for role, key in proposed.items()},
        list(options.annotators) or [table.columns[key] for key in people if key not in proposed.values()],
        [table.columns[key] for key in keys if _has_unclear_dates([row.get(key, "") for row in sample])],
        table.reading_notes,
        _faults(table),
    )


def _shortened(cell: str) -> str:
    return cell if len(cell) <= LONGEST_SHOWN else f"{cell[:LONGEST_SHOWN]}…"


def _has_unclear_dates(cells: list[str]) -> bool:
    return any(map(dates.is_ambiguous_form, cells)) and dates.order_shown_by(cells) is None


def _holds_answers(key: str, sample: list[Row], codebook: Codebook) -> bool:
    names = (name for row in sample for name in label_names(row.get(key, "")))
    has_label = any(codebook.find_label(question, name) for name in names for question in codebook.asked)
    # Someone may have begun further down the file.
    is_blank = not any(key in row for row in sample)
    return (has_label or is_blank) and may_be_person(key, [question.name for question in codebook.asked])


def _faults(table: Table) -> str:
    try:
        table.faults.refuse_if_any()
    except Refused as refusal:
        return str(refusal)
    return ""
