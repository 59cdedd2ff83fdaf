"""A report as files: one HTML page, a CSV for each table, and an SVG or PNG for each chart."""

import base64
import csv
import io
from collections.abc import Iterator
from typing import Any

from django.http import Http404
from django.template.loader import render_to_string

from annotation.models import Project
from annotation.reports import layout
from annotation.spreadsheets import neutralise

Content = dict[str, Any]
PAGE = "report.html"
TYPES = {
    "html": "text/html; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
}
ENDS = ("value", "low", "high")


def file_names(content: Content) -> Iterator[str]:
    yield PAGE
    for section in content["sections"]:
        if section["table"]:
            yield f"{section['key']}.csv"
        for name, _ in layout.named_charts(section):
            yield from (f"{name}.svg", f"{name}.png")


def file_of(project: Project, content: Content, name: str) -> bytes:
    if name == PAGE:
        return _page(project, content)
    stem, _, form = name.rpartition(".")
    for section in content["sections"]:
        if section["table"] and name == f"{section['key']}.csv":
            return _csv(section["table"])
        if form in ("svg", "png") and (chart := dict(layout.named_charts(section)).get(stem)):
            return _figure(section, chart, form)
    raise Http404("The report has no such file.")


def _figure(section: Content, chart: Content, form: str) -> bytes:
    from annotation.reports.figures import draw  # matplotlib is slow to import

    return draw(chart, form, " (counts predictions)" if section["counts_predictions"] else "")


def _csv(table: Content) -> bytes:
    """An estimate takes three columns. Shares are fractions."""
    columns, rows = table["columns"], table["rows"]
    has_ends = [any(isinstance(row[place], dict) for row in rows) for place in range(len(columns))]
    titles = [
        [column["title"], *([f"{column['title']} {end}" for end in ENDS[1:]] if ends else [])]
        for column, ends in zip(columns, has_ends, strict=True)
    ]

    def cells(row: list[Any]) -> Iterator[Any]:
        for cell, column, ends in zip(row, columns, has_ends, strict=True):
            for value in [(cell or {}).get(end) for end in ENDS] if ends else [cell]:
                yield value * 100 if column["format"] == "points" and value is not None else value

    file = io.StringIO()
    lines = [[title for each in titles for title in each], *map(cells, rows)]
    csv.writer(file).writerows(
        [neutralise(cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    return file.getvalue().encode("utf-8-sig")


def _page(project: Project, content: Content) -> bytes:
    def address(data: bytes, form: str) -> str:
        return f"data:{TYPES[form].replace(' ', '')};base64,{base64.b64encode(data).decode()}"

    sections = layout.sections_of(content)
    for section, stored in zip(sections, content["sections"], strict=True):
        section["csv"] = address(_csv(stored["table"]), "csv") if stored["table"] else ""
        for shown, chart in zip(section["charts"], stored["charts"], strict=True):
            shown["image"] = address(_figure(stored, chart, "svg"), "svg")
    return render_to_string(
        "reports/download.html", {"project": project, "content": content, "sections": sections}
    ).encode()
