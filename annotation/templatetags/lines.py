"""A chart of up to four lines, told apart by their dashes as well as their colours."""

from collections.abc import Sequence
from typing import Any

from django import template

register = template.Library()
LEFT, RIGHT, TOP, BOTTOM = 70, 610, 14, 190
MOST_DOTS = 15


@register.inclusion_tag("parts/lines.html")
def line_chart(
    lines: Sequence[tuple[str, Sequence[Sequence[float]]]], x_title: str, y_title: str
) -> dict[str, Any]:
    lines = [(name, points) for name, points in lines if points]
    xs, ys = zip(*(point for _, points in lines for point in points), strict=True)
    first, last, top = min(xs), max(xs), max(ys) or 1

    def across(x: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * ((x - first) / (last - first) if last > first else 0.5))

    def down(y: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * y / top)

    are_whole = isinstance(first, int)
    ticks = {round(first + (last - first) * step / 4, None if are_whole else 2) for step in range(5)}
    return {
        "lines": [
            {
                "name": name,
                "points": [(across(x), down(y)) for x, y in points],
                "has_dots": are_whole and len(points) <= MOST_DOTS,
            }
            for name, points in lines
        ],
        "grid": [(down(top * step / 4), top * step / 4) for step in range(5)],
        "ticks": [(across(x), f"{x:g}") for x in sorted(ticks)],
        "x_title": x_title,
        "y_title": y_title,
    }
