"""Reads one sheet of an XLSX file."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any, NamedTuple

import python_calamine as calamine

from annotation.corpus import limits
from annotation.corpus.faults import Faults
from annotation.corpus.import_options import Layout
from annotation.corpus.readers import headers
from annotation.corpus.readers.cells import cell_text
from annotation.corpus.readers.headers import Candidate, KnownNames
from annotation.corpus.readers.reading import Grid
from annotation.corpus.readers.source import Source
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import listing, quote

NOTES_SHEET = "Notes"  # follows the data in Goldloop's own exports
_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]*(?<!/)>""")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    NotImplementedError,
    calamine.CalamineError,
)


class _Sheet(NamedTuple):
    cells: calamine.CalamineSheet
    header: Candidate | None
    known: int


def read(source: Source, layout: Layout, known: KnownNames, faults: Faults) -> Grid:
    faults.unit = "row"
    try:
        with source.seekable() as file:
            _check_size(file, source)
            file.seek(0)
            book = calamine.CalamineWorkbook.from_filelike(file)
        sheet = _choose(book, layout, known, source.name)
    except _DAMAGE as error:
        raise Refused(f"{source.name} is an XLSX file that is damaged or cut short.") from error
    names = headers.names_in(sheet.header, layout.header_row, known, source.name)
    above = sheet.header.position + 1 if sheet.header and layout.header_row != 0 else 0
    found = Layout(format="xlsx", header_row=above, sheet=sheet.cells.name)
    rows = islice(enumerate(_rows(sheet.cells, faults), 1), above, None)
    return Grid(found, names, rows, lambda row: (row, sheet.cells.total_height + 1), book.sheet_names)


def _check_size(file: IO[bytes], source: Source) -> None:
    """calamine makes room for the whole rectangle that a sheet's cells span, and aborts if there is none."""
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Refused(f"{source.name} is a ZIP archive, but not XLSX. Unpack it, or save it as XLSX.")
        source.check_unpacked(sum(part.file_size for part in archive.infolist()), limits.LARGEST_WORKBOOK)
        for part in archive.infolist():
            # zipfile stops at the size that a part declares, and fails if that was untrue.
            with archive.open(part) as content:
                columns, rows = _extent(content)
            if columns * rows > limits.MOST_SHEET_CELLS:
                raise Refused(
                    f"A sheet of {source.name} spans {columns:,} columns by {rows:,} rows, which is over"
                    f" {limits.MOST_SHEET_CELLS:,} cells. Clear any stray cell, or save it as CSV."
                )


def _extent(content: IO[bytes]) -> tuple[int, int]:
    letters: set[bytes] = set()
    rows, rest = 0, b""
    while block := content.read(2**20):
        found = _FILLED_CELL.findall(rest + block)
        letters.update(column for column, _ in found)
        rows = max([rows, *(int(row) for _, row in found)])
        rest = block[-200:]
    numbers = (
        sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column.upper())))
        for column in letters
    )
    return max(numbers, default=0), rows


def _choose(book: calamine.CalamineWorkbook, layout: Layout, known: KnownNames, name: str) -> _Sheet:
    def load(title: str) -> _Sheet:
        cells = book.get_sheet_by_name(title, load_merged_cells=False)
        start = list(islice(_rows(cells, Faults(name)), headers.records_to_search(layout.header_row)))
        header = headers.find({"": start}, layout.header_row, known)
        return _Sheet(cells, header, known(header.cells) if header else -1)

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    if layout.sheet:
        titles = [sheet.name for sheet in sheets if fold(sheet.name) == fold(layout.sheet)]
    else:
        titles = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        titles = titles[:1] + [title for title in titles[1:] if title != NOTES_SHEET]
    if not titles:
        has = listing(map(quote, book.sheet_names), 20)
        raise Refused(f"{name} has no sheet named {quote(layout.sheet)}. Its sheets are: {has}.")
    best, *others = sorted(map(load, titles), key=lambda sheet: -sheet.known)
    if alike := [sheet for sheet in others if sheet.known == best.known > 0]:
        raise SeveralSheets(name, [sheet.cells.name for sheet in (best, *alike)])
    return best


class SeveralSheets(Refused):
    def __init__(self, name: str, sheets: list[str]) -> None:
        super().__init__(
            f"{name} has such a table on several sheets: {listing(map(quote, sheets), 20)}."
            " Say which to import (--sheet NAME, or on the import page)."
        )
        self.sheets = sheets


def _rows(sheet: calamine.CalamineSheet, faults: Faults) -> Iterator[list[str]]:
    """From the sheet's first row, so that numbers are those that a spreadsheet shows."""
    rows: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True) if sheet.start else []
    for number, cells in enumerate(rows, 1):
        if calamine.CellError in map(type, cells):
            faults.doubt(number, "a cell holds a spreadsheet's error, such as #NAME?, in place of its value.")
        yield [cell_text(cell.value if isinstance(cell, calamine.CellError) else cell) for cell in cells]
