"""Writes an export's rows as text, piece by piece."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from typing import Any

from annotation.columns import NO_LABELS
from annotation.database import chunks
from annotation.exports.queries import Export
from annotation.spreadsheets import neutralise
from annotation.wording import count


def as_jsonl(export: Export, exact: bool) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for rows in chunks(export.rows):
        lines = "".join(encode(dict(zip(export.columns, row, strict=True))) + "\n" for row in rows)
        # Valid JSON as they are, but many readers take them for line ends.
        yield lines.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def as_csv(export: Export, exact: bool) -> Iterator[str]:
    neutralised = 0

    def cell(value: Any) -> Any:
        nonlocal neutralised
        if isinstance(value, list):
            value = "|".join(value) or NO_LABELS
        if isinstance(value, bool):
            return str(value).lower()
        if exact or not isinstance(value, str):
            return value
        safe = neutralise(value)
        neutralised += safe is not value
        return safe

    def text(rows: list[Any]) -> str:
        buffer = io.StringIO()
        csv.writer(buffer).writerows(map(cell, row) for row in rows)
        return buffer.getvalue()

    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    yield ("" if exact else "\ufeff") + text([export.columns])
    yield from map(text, chunks(export.rows))
    if neutralised:
        export.notes.append(
            f"{count(neutralised, 'cell')} that a spreadsheet could run got a leading apostrophe."
            " Use --exact, or JSONL, for the texts as they are."
        )


FORMATS: dict[str, tuple[Callable[[Export, bool], Iterator[str]], str]] = {
    "jsonl": (as_jsonl, "application/jsonl"),
    "csv": (as_csv, "text/csv"),
}
