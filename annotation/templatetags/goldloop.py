"""Filters and tags for every template."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from analysis.estimate import Estimate
from annotation import highlighting, wording
from annotation.pages import path_to

register = template.Library()


@register.simple_tag(takes_context=True)
def to(context: Context, name: str, *arguments: Any, **query: Any) -> str:
    """The path of a page of the current project."""
    return path_to(context["actor"], name, *arguments, **query)


@register.inclusion_tag("parts/nav_link.html", takes_context=True)
def nav(context: Context, name: str, title: str) -> dict[str, Any]:
    path, here = path_to(context["actor"], name), context["request"].path
    is_current = here == path or (name != "home" and here.startswith(path.rstrip("/") + "/"))
    return {"path": path, "title": title, "is_current": is_current}


@register.filter
def number(value: float | None) -> str:
    return f"{value or 0:,.0f}"


@register.filter
def count(value: int | None, noun: str) -> str:
    return wording.count(value or 0, *noun.split(","))


@register.filter
def figure(value: float | None) -> str:
    return (
        f"{value:.2f}".replace("-0.00", "0.00").replace("-", "−") if isinstance(value, int | float) else "–"
    )


@register.filter
def percent(value: float | None) -> str:
    return f"{value:.0%}" if isinstance(value, int | float) else "–"


@register.filter
def p_value(value: float | None) -> str:
    return "–" if value is None else "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def gain(value: float | None) -> str:
    return f"{value:+.3f}".replace("-", "−")


@register.filter
def duration(value: timedelta) -> str:
    minutes = round(value.total_seconds() / 60)
    return (
        "under a minute" if minutes < 1 else f"{minutes} min" if minutes < 90 else f"{minutes / 60:.1f} hours"
    )


@register.filter
def heat(share: float | None) -> int:
    """One of six shades."""
    return min(max(round((share or 0) * 5), 0), 5)


@register.filter
def highlight(text: str, terms: Iterable[str]) -> SafeString:
    return highlighting.highlight(text, terms)


@register.filter
def lookup(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.inclusion_tag("parts/estimate.html")
def estimate(value: Estimate | Mapping[str, Any] | None, form: str = "figure") -> dict[str, Any]:
    fields: Mapping[str, Any] = value.as_json() if isinstance(value, Estimate) else value or {}
    write = {"figure": figure, "percent": percent, "gain": gain}[form]
    shown = {name: write(fields[name]) for name in ("value", "low", "high") if fields.get(name) is not None}
    return {**shown, "reason": fields.get("reason")}


@register.inclusion_tag("parts/chart.html")
def chart(
    points: Sequence[Mapping[str, Any]],
    x_key: str,
    y_key: str,
    x_title: str,
    y_title: str,
    diagonal: bool = False,
) -> dict[str, Any]:
    """Estimates with their intervals, over a number that rises. With `diagonal`, that is a percentage."""
    left, right, top, bottom = 70, 610, 14, 190
    defined = [(point[x_key], point[y_key]) for point in points if point[y_key]["value"] is not None]
    first, last = min((x for x, _ in defined), default=0), max((x for x, _ in defined), default=0)
    first, last = (0, 100) if diagonal else (first, last)
    floor = -1 if any(y["value"] < 0 for _, y in defined) else 0

    def across(x: float) -> int:
        return round(left + (right - left) * ((x - first) / (last - first) if last > first else 0.5))

    def down(y: float) -> int:
        return round(bottom - (bottom - top) * (max(y, floor) - floor) / (1 - floor))

    marks, labelled = [], -100
    for x, y in defined:
        ends = {name: down(y["value"] if y[name] is None else y[name]) for name in ("value", "low", "high")}
        has_room = across(x) - labelled > 44
        labelled = across(x) if has_room else labelled
        marks.append({"x": across(x), "tick": has_room, "at": x, "figure": y["value"], **ends})
    grid = [(down(y), y) for y in (floor + (1 - floor) * step / 4 for step in range(5))]
    line = diagonal and f"{left},{bottom} {right},{top}"
    return {"marks": marks, "grid": grid, "x_title": x_title, "y_title": y_title, "diagonal": line}


@register.filter
def entries(mapping: Mapping[Any, Any] | None) -> list[tuple[Any, Any]]:
    """`mapping.items` in a template would find a label or question that is named "items"."""
    return list(mapping.items()) if mapping else []
