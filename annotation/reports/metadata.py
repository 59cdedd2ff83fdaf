"""Reads dates, amounts and audiences out of metadata, where every cell is text."""

import json
import re
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any, NamedTuple, TypeVar

import numpy as np
from django.db.models import CharField
from django.db.models.functions import Cast
from scipy.sparse import csr_array

from analysis.arrays import Bools, Floats
from analysis.trends import Days
from annotation.columns import column_key
from annotation.corpus import dates, numbers
from annotation.errors import Refused
from annotation.reports.catalogue import LOWER, UPPER, range_names
from annotation.reports.document import named
from annotation.reports.rows import Rows, column_named
from annotation.wording import count, quote

Value = TypeVar("Value")
NEEDS_DATES = "This report needs dates. Import items with a created_at column, or another column of dates."
AUDIENCES = {
    "gender": "demographic_distribution",
    "age": "demographic_distribution",
    "region": "region_distribution",
}
_LOOKS_DATED = re.compile(r"\d{4}[-/]\d\d?[-/]\d|\d\d?[/.-]\d\d?[/.-]\d\d|\d\d? [a-z]{3,9},? \d{4}", re.I)
_NAMED_DATED = re.compile(r"date|time|day|_at$")


def _read_each(cells: Iterable[str], read: Callable[[str], Value]) -> dict[str, Value]:
    """Of the distinct cells, those that can be read. The callers count and report the others."""
    found, faults = {}, []
    for cell in filter(None, dict.fromkeys(cells)):
        try:
            found[cell] = read(cell)
        except Refused as fault:
            faults.append(fault)
    if len(faults) > len(found):
        raise faults[0]
    return found


class Dates(NamedTuple):
    column: str
    days: Days
    is_known: Bools

    @property
    def notes(self) -> list[str]:
        missing = int((~self.is_known).sum())
        left_out = f" Left out: {count(missing, 'item')} with no readable date." if missing else ""
        return [f"Dates come from {named(self.column)}.{left_out}"]


def date_column(rows: Rows) -> str | None:
    """created_at, or else the column of dates that most rows have."""
    dated = {
        column: len(cells)
        for column, cells in rows.profile.items()
        if 2 * sum(bool(_LOOKS_DATED.match(cell)) for cell in cells) > len(cells)
        or (
            _NAMED_DATED.search(column_key(column)) and all(re.fullmatch(r"\d{10}(\d{3})?", c) for c in cells)
        )
    }
    if rows.items.filter(posted_at__isnull=False).exists():
        return "created_at"
    return max(dated, key=lambda column: dated[column], default=None)


def read_dates(rows: Rows, column: str | None) -> Dates:
    column = column or date_column(rows)
    if column is None:
        raise Refused(NEEDS_DATES)
    if column == "created_at":
        moments = rows.items.annotate(at=Cast("posted_at", CharField())).values_list("at", flat=True)
        days = np.array([moment[:10] if moment else "NaT" for moment in moments], "datetime64[D]")
    else:
        cells = rows.cells(column)
        order = dates.order_shown_by(set(cells))
        if order is None and any(map(dates.is_ambiguous_form, set(cells))):
            raise Refused(
                f"{quote(column)} has dates such as 03/04/2021, where the day could come first or second."
                " Import them as created_at, which asks for the order, or write them as 2021-04-03."
            )
        known: dict[str, date] = _read_each(cells, lambda cell: dates.read_moment(cell, order, column).date())
        days = np.array([str(known.get(cell, "NaT")) for cell in cells], "datetime64[D]")
    if np.isnat(days).all():
        raise Refused(NEEDS_DATES)
    return Dates(column, days, ~np.isnat(days))


class Amounts(NamedTuple):
    name: str
    middle: Floats
    lower: Floats
    upper: Floats
    """Where a range is open at the top, this and `middle` are its lower end. All are zero where unknown."""
    open_ended: int
    missing: int

    @property
    def notes(self) -> list[str]:
        said = (
            ((self.upper > self.lower).any(), "Ranges count by their midpoint."),
            (self.open_ended, f"{count(self.open_ended, 'range')} with no top: counted at the lower end."),
            (self.missing, f"Left out: {count(self.missing, 'item')} with no figure."),
        )
        notes = [note for applies, note in said if applies]
        return [f"{named(self.name)}: {' '.join(notes)}"] if notes else []


def default_measures(rows: Rows) -> list[str]:
    whole = [column_named(rows.project, name) for name in ("spend", "impressions")]
    plain = [name for name in whole if name and any(map(numbers.readings, rows.profile.get(name, ())))]
    return list(dict.fromkeys([*range_names(rows.project.columns), *plain]))


def amount_columns(rows: Rows, name: str) -> list[str]:
    lower, upper = column_named(rows.project, name + LOWER), column_named(rows.project, name + UPPER)
    return [lower, upper or lower] if lower else [name, name]


def read_amounts(rows: Rows, name: str) -> Amounts:
    columns = amount_columns(rows, name)
    rows.read(*columns)
    distinct = list(dict.fromkeys(cell for column in columns for cell in rows.cells(column)))
    shown = numbers.marks_shown_by(distinct)
    mark = next(iter(shown)) if len(shown) == 1 else None
    try:
        values = _read_each(distinct, lambda cell: numbers.read_number(cell, mark))
    except Refused as fault:
        raise Refused(f"{quote(name)} cannot be read as amounts. Write them as plain numbers.") from fault
    lower, upper = (np.array([values.get(cell, np.nan) for cell in rows.cells(each)]) for each in columns)
    is_known = lower >= 0
    is_open = is_known & ~(upper >= lower)
    lower, upper = np.where(is_known, lower, 0), np.where(is_known, np.fmax(upper, lower), 0)
    if not upper.any():
        raise Refused(f"{quote(name)} holds no amounts above zero.")
    return Amounts(name, (lower + upper) / 2, lower, upper, int(is_open.sum()), int((~is_known).sum()))


class Audience(NamedTuple):
    names: list[str]
    parts: csr_array
    """(names, rows): how much of each item's delivery went to each."""
    missing: int


def _distribution(cell: str) -> list[tuple[dict[str, Any], float]]:
    try:
        entries = json.loads(cell if cell.lstrip().startswith("[") else f"[{cell}]")
        return [(entry, part) for entry in entries if 0 < (part := float(entry["percentage"])) <= 100]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise Refused("it is not a JSON list of objects with a percentage each.") from error


def read_audience(rows: Rows, trait: str, column: str) -> Audience:
    """From a column in the form of Meta's Ad Library."""
    places: dict[str, int] = {}

    def read(cell: str) -> tuple[list[int], list[float]]:
        entries = [(str(entry[trait]), part) for entry, part in _distribution(cell) if trait in entry]
        total = sum(part for _, part in entries)
        return [places.setdefault(name, len(places)) for name, _ in entries], [p / total for _, p in entries]

    cells = rows.cells(column)
    known = _read_each(cells, read)
    each = [known.get(cell, ([], [])) for cell in cells]
    starts = np.cumsum([0, *(len(names) for names, _ in each)])
    names = np.fromiter((name for names, _ in each for name in names), np.int64)
    parts = np.fromiter((part for _, parts in each for part in parts), np.float64)
    matrix = csr_array(csr_array((parts, names, starts), (len(cells), len(places))).T)
    matrix.sum_duplicates()
    return Audience(list(places), matrix, int((np.diff(starts) == 0).sum()))
