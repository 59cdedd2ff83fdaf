"""Writes a table in each file format, piece by piece. Needs no database."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from annotation.columns import NO_LABELS
from annotation.errors import Refused
from annotation.exports.table import Cells, Export, Kind
from annotation.spreadsheets import neutralise
from annotation.wording import count, quote

if TYPE_CHECKING:
    import pyarrow

SHEET_ROWS = 2**20 - 1
CELL_CHARACTERS = 32_767
_ESCAPES_IN_A_ROW = re.compile("_x[0-9A-Fa-f]{4}_x")
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _batches(rows: Iterable[Cells], size: int = 2000) -> Iterator[list[Cells]]:
    return iter(partial(lambda each: list(islice(each, size)), iter(rows)), [])


def _flat(value: Any) -> Any:
    if isinstance(value, list):
        return "|".join(value) or NO_LABELS
    return _as_json(value) if isinstance(value, dict) else value


def as_jsonl(export: Export) -> Iterator[bytes]:
    names = list(export.columns)
    for rows in _batches(export.rows):
        lines = "".join([_as_json(dict(zip(names, row, strict=True))) + "\n" for row in rows])
        # Valid JSON as they are, but many readers take them for line ends.
        yield (
            lines.replace("\u2028", "\\u2028")
            .replace("\u2029", "\\u2029")
            .replace("\x85", "\\u0085")
            .encode()
        )


def as_csv(export: Export, exact: bool = False) -> Iterator[bytes]:
    neutralised = 0

    def cell(value: Any) -> Any:
        nonlocal neutralised
        if type(value) is not str:
            value = str(value).lower() if isinstance(value, bool) else _flat(value)
        if exact or not isinstance(value, str):
            return value
        safe = neutralise(value)
        neutralised += safe is not value
        return safe

    def text(rows: list[Any]) -> bytes:
        buffer = io.StringIO()
        csv.writer(buffer).writerows(
            [None if value is None else cell(value) for value in row] for row in rows
        )
        return buffer.getvalue().encode()

    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    yield (b"" if exact else "\ufeff".encode()) + text([export.columns])
    yield from map(text, _batches(export.rows))
    if neutralised:
        export.notes.append(
            f"{count(neutralised, 'cell')} that a spreadsheet could run got a leading apostrophe."
            " Use --exact, or another format, for the texts as they are."
        )


def arrow_schema(export: Export) -> "pyarrow.Schema":
    import pyarrow as pa

    types = {
        Kind.WHOLE: pa.int64(),
        Kind.NUMBER: pa.float64(),
        Kind.FLAG: pa.bool_(),
        Kind.LABELS: pa.list_(pa.string()),
    }
    return pa.schema([(name, types.get(kind, pa.string())) for name, kind in export.columns.items()])


def write_parquet(export: Export, file: IO[bytes]) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    schema = arrow_schema(export)
    with ParquetWriter(file, schema, compression="zstd") as writer:
        for rows in _batches(export.rows, 20_000):
            columns = zip(zip(*rows, strict=True), export.columns.values(), strict=True)
            cells = [list(map(_flat, column)) if kind is Kind.MIXED else column for column, kind in columns]
            writer.write_table(pa.table(cells, schema=schema))


def write_xlsx(export: Export, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    if export.size > SHEET_ROWS:
        raise Refused(
            f"A sheet holds {SHEET_ROWS:,} rows, and this has {export.size:,}. Choose another format."
        )
    with Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet("Data"), book.add_format({"bold": True})

        def write_text(row: int, column: int, text: str, *style: Any) -> None:
            # XlsxWriter takes the first kind of text for markup of its own, and garbles the second.
            if (text.startswith("<r>") and text.endswith("</r>")) or _ESCAPES_IN_A_ROW.search(text):
                runs = filter(None, [text[:1], text[1:2], *re.split("(?<=_)(?=x)", text[2:])])
                sheet.write_rich_string(row, column, *runs, *style)
            else:
                sheet.write_string(row, column, text, *style)

        sheet.freeze_panes(1, 0)
        for column, name in enumerate(export.columns):
            sheet.set_column(column, column, 80 if name == "text" else min(max(len(name) + 2, 12), 30))
            write_text(0, column, name, bold)
        for row, cells in enumerate(export.rows, 1):
            for column, value in enumerate(cells):
                if value is None:
                    continue
                if not isinstance(value := _flat(value), str):
                    sheet.write(row, column, value)
                elif (
                    len(value) > CELL_CHARACTERS // 2 and len(value.encode("utf-16-le")) > 2 * CELL_CHARACTERS
                ):
                    raise Refused(
                        f"A spreadsheet's cell holds {CELL_CHARACTERS:,} characters, and one of the row"
                        f" {quote(str(cells[0]))} has more. Choose another format."
                    )
                else:
                    write_text(row, column, value)


def through_file(write: Callable[[IO[bytes]], object]) -> Iterator[bytes]:
    """For formats that are written out of order. Nothing is given until all is written."""
    with tempfile.TemporaryFile() as file:
        write(file)
        file.seek(0)
        yield from iter(partial(file.read, 2**20), b"")


class Format(NamedTuple):
    pieces: Callable[[Export], Iterator[bytes]]
    media_type: str


FORMATS = {
    "jsonl": Format(as_jsonl, "application/jsonl; charset=utf-8"),
    "csv": Format(as_csv, "text/csv; charset=utf-8"),
    "parquet": Format(
        lambda export: through_file(partial(write_parquet, export)), "application/vnd.apache.parquet"
    ),
    "xlsx": Format(
        lambda export: through_file(partial(write_xlsx, export)),
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
}


def pieces_of(export: Export, form: str, exact: bool = False) -> Iterator[bytes]:
    """Only CSV has a form that is not exact."""
    return as_csv(export, exact) if form == "csv" else FORMATS[form].pieces(export)
