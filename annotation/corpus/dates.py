"""Reads `created_at` cells, and never guesses between day and month."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from dateutil import parser

from annotation.corpus.import_options import DateOrder
from annotation.errors import Refused
from annotation.wording import quote

# A weekday or a time may come first.
_DAY_AND_MONTH = re.compile(
    r"\s*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+)?"
    r"(?:\d\d?:\d\d\S*(?: [ap]m)?\W+)?(\d\d?)[/. -]+(\d\d?)[/. -]+(?:\d{4}|\d\d)\b(?!:)",
    re.IGNORECASE,
)
_UNIX_TIME = re.compile(r"(\d{10})(?:\d{3}|\.\d+)?")
# dateutil reads GMT+0200 as POSIX does, two hours behind, which is not what files mean by it.
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)")


def is_ambiguous_form(cell: str) -> bool:
    return _DAY_AND_MONTH.match(cell) is not None


def order_shown_by(cells: Iterable[str]) -> DateOrder | None:
    """A number over 12 can only be the day."""
    return next((order for cell in cells if (order := _own_order(cell))), None)


def _own_order(cell: str) -> DateOrder | None:
    match = _DAY_AND_MONTH.match(cell)
    if match and max(map(int, match.groups())) > 12:
        return "dmy" if int(match[1]) > 12 else "mdy"
    return None


def read_date(cell: str, order: DateOrder | None = None) -> datetime:
    """In UTC, without a zone. A time that names no zone is taken as UTC."""
    moment = read_moment(cell, order)
    try:
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except OverflowError as error:
        raise _no_date(cell, "created_at") from error


def _no_date(cell: str, column: str) -> Refused:
    return Refused(f"{column} {quote(cell)} is not a date. Write it as 2021-04-03 or 2021-04-03T09:30Z.")


def read_moment(cell: str, order: DateOrder | None, column: str = "created_at") -> datetime:
    """In the zone that it is written in."""
    cell = cell.strip()
    if is_ambiguous_form(cell):
        if order is None:
            raise Refused(
                f"{column} has dates such as 03/04/2021, where the day could come first or second. Say which"
                " (--date-order dmy or mdy, or on the import page), or write them as 2021-04-03."
            )
        if _own_order(cell) not in (None, order):
            raise Refused(f"{column} has day and month in the other order than the rest ({order}).")
    try:
        # dateutil would put the day first in 2021/04/03 too.
        return _parse(cell, day_first=order == "dmy" and is_ambiguous_form(cell))
    except (ValueError, OverflowError) as error:
        raise _no_date(cell, column) from error


def _parse(cell: str, day_first: bool) -> datetime:
    if match := _UNIX_TIME.fullmatch(cell):
        return datetime.fromtimestamp(int(match[1]), UTC)
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        moment = parser.parse(
            _ZONE_BEFORE_OFFSET.sub(" ", cell), default=datetime.min, dayfirst=day_first, tzinfos=_offset
        )
    # A spreadsheet's day number, or a date with no year, would otherwise pass.
    if moment.year < 1000 or (cell.isdecimal() and len(cell) != 4):
        raise ValueError("no year")
    return moment


def _offset(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(f"{name} names several time zones")
    return offset
