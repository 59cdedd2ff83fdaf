"""What a report consists of. Pages, downloads and the API all show this one structure."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from analysis.estimate import Estimate

Format = Literal["text", "count", "number", "share", "points", "p"]
MOST_SERIES = 8


@dataclass
class Table:
    columns: dict[str, Format]
    """By title. A cell may also be an `Estimate`, or None."""
    rows: Sequence[Sequence[Any]]

    @classmethod
    def of(cls, columns: Mapping[str, tuple[str, Format]], records: Iterable[Mapping[str, Any]]) -> "Table":
        """`columns` gives the title and format of each key that is shown."""
        return cls(dict(columns.values()), [[record[key] for key in columns] for record in records])


@dataclass
class Series:
    name: str
    value: Sequence[float | None]
    low: Sequence[float | None] = ()
    high: Sequence[float | None] = ()
    is_aside: bool = False
    """Drawn hollow or dashed: there for comparison."""
    x: Sequence[Any] = ()
    """Its own places on a line chart, if they are not the chart's."""

    @classmethod
    def of(cls, name: str, estimates: Iterable[Estimate]) -> "Series":
        found = list(estimates)
        value, low, high = ([getattr(each, end) for each in found] for end in ("value", "low", "high"))
        return cls(name, value, low, high)


@dataclass
class Chart:
    kind: Literal["dots", "bars", "lines", "columns", "heat", "cloud"]
    title: str
    x: Sequence[Any]
    """Categories, days as ISO text, numbers, or a cloud's words."""
    series: Sequence[Series]
    format: Format = "share"
    x_title: str = ""
    level: float | None = None
    """A value to draw a line at."""
    marks: Sequence[tuple[Any, float, str]] = ()
    stresses_first: bool = False


@dataclass
class Section:
    key: str
    title: str
    text: str
    charts: Sequence[Chart] = ()
    table: Table | None = None
    counts_predictions: bool = False
    examples: Sequence[dict[str, Any]] = ()
    """Texts beside their label. Each names its `item`, so that it can be kept from who may yet label it."""


@dataclass
class Document:
    options: dict[str, Any]
    """As used, with the defaults filled in."""
    finding: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    basis: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)
    """For scripts. They go at the top of the JSON."""


def plain(value: Any) -> Any:
    """As JSON can hold it."""
    if isinstance(value, Estimate):
        return value.as_json()
    if isinstance(value, Table):
        columns = [{"title": title, "format": form} for title, form in value.columns.items()]
        return {"columns": columns, "rows": plain(value.rows)}
    if isinstance(value, Series | Chart | Section):
        return plain(vars(value))
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return list(map(plain, value))
    if isinstance(value, np.generic):
        return str(value) if isinstance(value, np.datetime64) else plain(value.item())
    return None if isinstance(value, float) and not math.isfinite(value) else value


def written(value: Any, form: str) -> str:
    if value is None:
        return "–"
    if form == "text":
        return str(value)
    if form == "p":
        return "< 0.001" if value < 0.001 else f"{value:.3f}"
    patterns = {"count": "{:,.0f}", "number": "{:,.2f}", "share": "{:.1%}", "points": "{:+.1f}"}
    return patterns[form].format(value * 100 if form == "points" else value).replace("-", "−")


def in_words(estimate: Estimate, form: str = "share") -> str:
    value, low, high = (written(each, form) for each in (estimate.value, estimate.low, estimate.high))
    return value if low == high else f"{value} ({low} to {high})"


def p_in_words(p: float) -> str:
    return f"p {'' if p < 0.001 else '= '}{written(p, 'p')}"


def named(name: str) -> str:
    return f"“{name}”"
