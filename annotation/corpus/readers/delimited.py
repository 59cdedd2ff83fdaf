"""Reads CSV, TSV and plain text."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from annotation.corpus.faults import Faults
from annotation.corpus.import_options import SEPARATORS, Layout
from annotation.corpus.limits import LONGEST_CELL
from annotation.corpus.readers import headers
from annotation.corpus.readers.headers import Candidate, KnownNames
from annotation.corpus.readers.reading import Grid
from annotation.corpus.readers.source import Text
from annotation.errors import Refused
from annotation.wording import listing, quote

NO_SEPARATOR = "\0"  # no accepted file holds one
QUOTING_FAULT = (
    "a cell starts with a quotation mark that does not end it. Put the whole cell in quotation marks,"
    ' and double those inside ("").'
)
LENGTH_FAULT = f"a cell is longer than {LONGEST_CELL:,} characters, or its quotation mark is never closed."


def read(text: Text, layout: Layout, known: KnownNames, faults: Faults) -> Grid:
    csv.field_size_limit(20 * LONGEST_CELL)
    searched = headers.records_to_search(layout.header_row)
    splits = {
        separator: list(
            islice(csv.reader(io.StringIO(text.start, newline=""), delimiter=separator), searched)
        )
        for separator in _separators(layout.separator)
    }
    header = headers.find(splits, layout.header_row, known)
    is_open = not layout.format and not layout.separator and layout.header_row is None
    if layout.format == "text" or (is_open and text.source.suffix == ".txt" and not _is_table(header, known)):
        lines = ((at, [line.rstrip("\r\n").lstrip("\ufeff")]) for at, line in enumerate(text.lines(), 1))
        return Grid(Layout(format="text", encoding=text.encoding), ["text"], lines, text.source.progress)
    names = headers.names_in(header, layout.header_row, known, text.name)
    layout = replace(layout, format="csv", sheet="")
    if header is None:
        return Grid(layout, [], iter(()), text.source.progress)
    above = 0 if layout.header_row == 0 else header.position + 1
    width = max((at for at, name in enumerate(names, 1) if name.strip(' "')), default=0)
    rows = _rows(text, header, above, width, faults)
    found = replace(layout, separator=header.separator, header_row=above)
    return Grid(found, names[:width], rows, text.source.progress)


def _separators(chosen: str) -> list[str]:
    separator = SEPARATORS.get(chosen, "\t" if chosen == "\\t" else chosen)
    if len(separator) > 1 or separator in ('"', "\n", "\r", NO_SEPARATOR):
        raise Refused(f"The separator is one character, or {listing(SEPARATORS)}; not {quote(chosen)}.")
    return [separator] if separator else list(SEPARATORS.values())


def _is_table(header: Candidate | None, known: KnownNames) -> bool:
    """Spreadsheets save tables as .txt too. But one line of plain texts may just be the word "text"."""
    if header is None:
        return False
    if header.may_be_title:
        return header.position == 0 and known(header.cells) > 0
    names = known(header.cells)
    return names > 1 or (header.fits_rows_below and (names > 0 or header.separator == "\t"))


def _rows(
    text: Text, header: Candidate, above: int, width: int, faults: Faults
) -> Iterator[tuple[int, list[str]]]:
    # People type a single column without quoting its commas.
    separator = header.separator if len(header.cells) > 1 else NO_SEPARATOR
    spaced = width > 1 and all(name.startswith(" ") for name in header.cells[1:width])
    lines = text.lines()
    titles = csv.reader(lines, delimiter=header.separator, skipinitialspace=spaced)
    for _ in range(above):
        next(titles, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    first = titles.line_num + 1
    while True:
        line = first + reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            faults.add(line, LENGTH_FAULT if "field limit" in str(error) else QUOTING_FAULT)
            continue
        if len(cells) != width and (fault := _width_fault(cells, width, separator)):
            faults.add(line, fault)
            continue
        if first + reader.line_num > line + 1 and _holds_rows(cells, separator):
            faults.doubt(
                line, "a quoted cell takes in lines that look like rows: check for a stray quotation mark."
            )
        yield line, cells


def _width_fault(cells: list[str], width: int, separator: str) -> str:
    if any(cell.strip() for cell in cells[width:]):
        return (
            f"more cells than the header's {width}. Put a text with {separator!r} in quotes,"
            " or give the extra column a name."
        )
    if len(cells) < width and any(cell.strip() for cell in cells):
        return (
            f"fewer cells than the header's {width}. Put a text with a line break in quotes,"
            f" and write {separator!r} before an empty cell too."
        )
    return ""


def _holds_rows(cells: list[str], separator: str) -> bool:
    """Two stray quotation marks make valid CSV, in which the rows between them are one cell."""
    lines = separator.join(cells).splitlines()
    return len(cells) > 1 and all(line.count(separator) == len(cells) - 1 for line in lines)
