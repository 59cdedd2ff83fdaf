"""A chart of up to four lines, told apart by their dashes as well as their colours."""

import math
from collections.abc import Sequence
from typing import Any

from django import template

register = template.Library()
LEFT, RIGHT, TOP, BOTTOM = 70, 610, 14, 190
MOST_DOTS = 15


def _round_top(highest: float) -> float:
    """A top for the axis whose quarters are round numbers."""
    unit = 10.0 ** math.floor(math.log10(highest or 1))
    return next(unit * step for step in (1, 1.2, 1.6, 2, 2.4, 3, 4, 6, 8, 10) if unit * step >= highest)


@register.inclusion_tag("parts/lines.html")
def line_chart(
    lines: Sequence[tuple[str, Sequence[Sequence[float]]]], x_title: str, y_title: str
) -> dict[str, Any]:
    lines = [(name, points) for name, points in lines if points]
    xs, ys = zip(*(point for _, points in lines for point in points), strict=True)
    first, last, top = min(xs), max(xs), _round_top(max(ys))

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
