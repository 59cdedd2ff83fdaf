"""Reads numbers as people type them, and never guesses between 1,234 and 1.234."""

import math
import re
import unicodedata

from annotation.corpus.import_options import DecimalMark
from annotation.errors import Refused
from annotation.wording import quote


class Exact(str):
    """A number that its file stores as one, so its point is a decimal point. Every digit is as written."""


def _form(mark: str, between_thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{between_thousands} '’]\d{{2,3}})*[{between_thousands} '’]\d{{3}}"
    return re.compile(rf"(?=.*\d)({grouped}|\d*)(?:[{mark}](\d*))?(e[+-]?\d+)?", re.IGNORECASE)


_FORMS: dict[DecimalMark, re.Pattern[str]] = {"point": _form(".", ","), "comma": _form(",", ".")}
_UNITS = " %$€£¥₹"


def readings(cell: str) -> dict[DecimalMark, float]:
    """Its value under each decimal mark that it can have. Empty if it is no number."""
    digits = unicodedata.normalize("NFKC", cell).replace("−", "-").strip().removeprefix("'").strip(_UNITS)
    is_bracketed = digits.startswith("(") and digits.endswith(")")
    sign = "-" if is_bracketed or digits.startswith("-") else ""
    digits = digits[1:-1] if is_bracketed else digits[digits.startswith(("+", "-")) :]
    found: dict[DecimalMark, float] = {}
    for mark, form in _FORMS.items():
        if match := form.fullmatch(digits.strip(_UNITS)):
            whole = "".join(filter(str.isdecimal, match[1]))
            value = float(f"{sign}0{whole}.{match[2] or 0}{match[3] or ''}")
            if math.isfinite(value):
                found[mark] = value
    return dict.fromkeys(_FORMS, found["point"]) if isinstance(cell, Exact) and "point" in found else found


def marks_shown_by(cells: list[str]) -> set[DecimalMark]:
    return {next(iter(found)) for found in map(readings, cells) if len(found) == 1}


def read_number(cell: str, mark: DecimalMark | None) -> float:
    found = readings(cell)
    if not found:
        raise Refused(f"{quote(cell)} is not a number.")
    if mark is None and len(set(found.values())) > 1:
        raise Refused(
            "in a number such as 1,234 or 1.234, the mark could part thousands or decimals. Say which is the"
            " decimal mark (--decimal point or comma, or on the import page)."
        )
    if mark is not None and mark not in found:
        raise Refused(f"{quote(cell)} is not a number with a decimal {mark}, as the others are.")
    return found[mark] if mark else next(iter(found.values()))
