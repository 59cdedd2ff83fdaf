"""Finds a table's header, under any title rows."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from annotation.errors import Refused
from annotation.wording import quote

RECORDS_SEARCHED = 30
LAST_HEADER_ROW = 1000

KnownNames = Callable[[Iterable[str]], int]
"""How many of these are names of columns that the caller looks for."""


class Candidate(NamedTuple):
    separator: str
    position: int
    records: list[list[str]]
    """The start of the file, as this separator splits it."""

    @property
    def cells(self) -> list[str]:
        return self.records[self.position]

    @property
    def may_be_title(self) -> bool:
        return not any(cell.strip() for cell in self.cells[1:])

    @property
    def fits_rows_below(self) -> bool:
        # The search may have cut the last record short.
        widths = [len(cells) for cells in self.records[self.position + 1 :] if cells]
        return set(widths[:-1] or widths) == {len(self.cells)}

    @property
    def may_be_data(self) -> bool:
        """The row above is just as full, so that one may be the header."""
        above = self.records[self.position - 1] if self.position else []
        return 1 < len(self.cells) == len(above) and all(cell.strip() for cell in above[1:])

    @property
    def looks_like_header(self) -> bool:
        """It has several names, and is as wide as most rows."""
        [(usual, _)] = Counter(len(cells) for cells in reversed(self.records) if cells).most_common(1)
        return not self.may_be_title and len(self.cells) == usual


def records_to_search(header_row: int | None) -> int:
    if not 0 <= (header_row or 0) <= LAST_HEADER_ROW:
        raise Refused(f"The header row must be from 1 to {LAST_HEADER_ROW:,}, or 0 for none.")
    return RECORDS_SEARCHED + (header_row or 0)


def find(splits: dict[str, list[list[str]]], header_row: int | None, known: KnownNames) -> Candidate | None:
    """Of the start of a file as each separator splits it. With no header, its first row. None if empty."""
    rows = [
        Candidate(separator, at, records)
        for separator, records in splits.items()
        for at, cells in enumerate(records)
        if any(map(str.strip, cells)) and header_row in (None, 0, at + 1)
    ]
    rows.sort(key=lambda row: (row.position, -len(row.cells)))
    if not rows:
        return None
    most = 0 if header_row == 0 else max(known(row.cells) for row in rows)
    if not most:
        return next((row for row in rows if row.looks_like_header), rows[0])
    # The first row with the most known names, unless that is a title such as "Text" above a table.
    first, *later = (row for row in rows if known(row.cells) == most)
    tables = (row for row in later if not row.may_be_title and row.fits_rows_below)
    return next(tables, first) if first.may_be_title else first


def names_in(header: Candidate | None, header_row: int | None, known: KnownNames, name: str) -> list[str]:
    if header is None:
        if header_row:
            raise Refused(f"Row {header_row} of {name} is empty, so it is not the header.")
        return []
    if header_row == 0:
        return [f"column {at}" for at, _ in enumerate(header.cells, 1)]
    if header_row is None and header.may_be_data and known(header.cells) == 1:
        raise Refused(
            f"In {name}, the header could be {quote(', '.join(header.cells))} or the row above it. Say which"
            " row it is (--header-row N), or which column is which (--column text=NAME). The import page"
            " has both."
        )
    return header.cells
