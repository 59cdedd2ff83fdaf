"""Turns a stored report into what the templates show."""

from typing import Any

from annotation.reports.document import written

Content = dict[str, Any]
MOST_ROWS_SHOWN = 300
WORD_SIZES = 6


def named_charts(section: Content) -> list[tuple[str, Content]]:
    return [(f"{section['key']}-{number}", chart) for number, chart in enumerate(section["charts"], 1)]


def _cell(value: Any, form: str) -> Content:
    if not isinstance(value, dict):
        return {"text": written(value, form), "is_text": form == "text"}
    low, high = written(value["low"], form), written(value["high"], form)
    return {
        "text": written(value["value"], form),
        "interval": f"{low} to {high}" if low != high else "",
        "reason": value.get("reason"),
    }


def written_rows(table: Content, most: int = MOST_ROWS_SHOWN) -> list[list[Content]]:
    forms = [column["format"] for column in table["columns"]]
    return [list(map(_cell, row, forms)) for row in table["rows"][:most]]


def _chart(name: str, chart: Content) -> Content:
    shown = {"name": name, "title": chart["title"], "data": chart}
    if chart["kind"] != "cloud":
        return shown
    sizes = (round(weight**0.5 * WORD_SIZES) for weight in chart["series"][0]["value"])
    words = list(zip(chart["x"], sizes, strict=True))
    return shown | {"words": words[1::2][::-1] + words[::2]}  # the largest in the middle


def sections_of(content: Content) -> list[Content]:
    return [
        section
        | {
            "charts": [_chart(name, chart) for name, chart in named_charts(section)],
            "rows": written_rows(section["table"]) if section["table"] else [],
        }
        for section in content["sections"]
    ]
