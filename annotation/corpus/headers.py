"""Finds a CSV file's header and separator, under any title rows."""

import csv
import io
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

RECORDS_SEARCHED = 30
SEPARATORS = ",;\t|"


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


def candidates(text: str) -> list[Candidate]:
    """Top row first, and then its widest reading first."""
    found = []
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=separator)
        records = list(islice(reader, RECORDS_SEARCHED))
        found += [Candidate(separator, at, records) for at, cells in enumerate(records) if any(cells)]
    return sorted(found, key=lambda candidate: (candidate.position, -len(candidate.cells)))


def choose(rows: list[Candidate], known_names: Callable[[Candidate], int]) -> Candidate | None:
    """The first row with the most known names, unless that is a title such as "Text" above a table."""
    most = max(map(known_names, rows), default=0)
    if not most:
        return None
    first, *later = (row for row in rows if known_names(row) == most)
    tables = (row for row in later if not row.may_be_title and row.fits_rows_below)
    return next(tables, first) if first.may_be_title else first
