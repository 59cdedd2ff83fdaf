"""Draws a report's charts as SVG or PNG, for papers and for the HTML download."""

import io
import threading
import warnings
from typing import Any

import matplotlib
import numpy as np
from matplotlib import dates, font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from annotation.reports.document import written

Chart = dict[str, Any]
# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#555555")
MARKERS = "osD^vPX*"
WIDTH_INCHES = 8.5
LONGEST_NAME = 44
MOST_MARKERS = 60
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # or a label with two dollar signs would be read as a formula
    "svg.fonttype": "none",
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e5e5e5",
    "legend.frameon": False,
}
_drawing = threading.Lock()  # matplotlib's settings belong to the whole process


def draw(chart: Chart, form: str, note: str = "") -> bytes:
    """`form` is svg or png."""
    with _drawing, matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # In SVG the reader's own fonts draw the text, so a letter that this font lacks is no fault.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure((WIDTH_INCHES, 3.6), layout="constrained")
        axes = figure.add_subplot()
        axes.set_title(_short(chart["title"] + note, 100), loc="left", fontsize=10.5)
        _KINDS[chart["kind"]](axes, chart)
        if len(chart["series"]) > 1 and chart["kind"] != "heat":
            handles, numbers = axes.get_legend_handles_labels()
            names = [_short(chart["series"][int(number)]["name"]) for number in numbers]
            figure.legend(handles, names, loc="outside lower left", ncols=3 if len(names) != 4 else 2)
        file = io.BytesIO()
        figure.savefig(file, format=form, dpi=200)
    return file.getvalue()


def _short(name: Any, most: int = LONGEST_NAME) -> str:
    text = " ".join("".join(each if each.isprintable() else " " for each in str(name)).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _numbers(values: list[float | None]) -> Any:
    return np.array(values, float)


def _scale(axis: Any, form: str) -> None:
    patterns = {"share": lambda x, _: f"{x * 100:g}%", "points": lambda x, _: f"{x * 100:+g}"}
    axis.set_major_formatter(ticker.FuncFormatter(patterns.get(form, lambda x, _: f"{x:,.10g}")))
    axis.grid(True)


def _by_category(axes: Axes, chart: Chart) -> None:
    series, places = chart["series"], np.arange(len(chart["x"]))
    step = 0.8 / len(series)
    for number, each in enumerate(series):
        at, value = places - 0.4 + step * (number + 0.5), _numbers(each["value"])
        colour = "#777777" if each["is_aside"] else COLOURS[number % len(COLOURS)]
        if chart["kind"] == "bars":
            axes.barh(at, value, step, color=colour, label=str(number))
            continue
        if each["low"]:
            axes.hlines(at, _numbers(each["low"]), _numbers(each["high"]), colour)
        fill = "white" if each["is_aside"] else colour
        axes.plot(
            value, at, MARKERS[number % len(MARKERS)], color=colour, markerfacecolor=fill, label=str(number)
        )
    if chart["level"] is not None:
        axes.axvline(chart["level"], color="#777777", linestyle="--", linewidth=1)
    if chart["format"] == "share":
        axes.set_xlim(left=0)
    axes.set_yticks(places, list(map(_short, chart["x"])))
    axes.set_ylim(len(places) - 0.5, -0.5)
    _scale(axes.xaxis, chart["format"])
    _set_height(axes, 1.3 + len(places) * (0.16 + 0.1 * len(series)))


def _set_height(axes: Axes, inches: float) -> None:
    figure: Any = axes.figure
    figure.set_figheight(min(inches, 60))


def _along_an_axis(axes: Axes, chart: Chart) -> None:
    is_dated = isinstance(chart["x"][0], str)

    def places(x: list[Any]) -> Any:
        return dates.date2num(np.array(x, "datetime64[D]")) if is_dated else np.array(x, float)  # type: ignore[no-untyped-call]

    for number, each in enumerate(chart["series"]):
        x, value, colour = (
            places(each["x"] or chart["x"]),
            _numbers(each["value"]),
            COLOURS[number % len(COLOURS)],
        )
        if chart["kind"] == "columns":
            width = 0.85 * (np.diff(x).min() if len(x) > 1 else 1) / len(chart["series"])
            offset = width * (number - (len(chart["series"]) - 1) / 2)
            axes.bar(
                x + offset, value, width, color=colour, edgecolor=colour, linewidth=0.4, label=str(number)
            )
            continue
        if each["low"]:
            x = (
                x + (number - len(chart["series"]) / 2) * np.ptp(x) / 180
            )  # or the intervals would hide each other
        marker = MARKERS[number % len(MARKERS)] if np.isfinite(value).sum() <= MOST_MARKERS else ""
        value = np.maximum(value, 1e-6) if chart["format"] == "p" else value
        axes.plot(
            x,
            value,
            "--" if each["is_aside"] else "-",
            color=colour,
            marker=marker,
            markersize=4,
            linewidth=1.3,
            alpha=0.35 if chart["stresses_first"] and number else 1,
            label=str(number),
        )
        if each["low"]:
            axes.vlines(x, _numbers(each["low"]), _numbers(each["high"]), colour, linewidth=1)
    for x, y, text in chart["marks"]:
        axes.annotate(text, (places([x])[0], y), (0, 7), textcoords="offset points", ha="center", fontsize=8)
    if chart["level"] is not None:
        axes.axhline(chart["level"], color="#777777", linestyle="--", linewidth=1)
    if chart["format"] == "p":
        axes.set_yscale("log")
        axes.yaxis.set_minor_formatter(ticker.NullFormatter())
    if is_dated:
        axes.xaxis_date()
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    axes.set_xlabel(chart["x_title"])
    _scale(axes.yaxis, chart["format"])


def _heat(axes: Axes, chart: Chart) -> None:
    values = _numbers([each["value"] for each in chart["series"]]).T
    highest = float(np.nan_to_num(values).max()) or 1
    axes.pcolormesh(
        np.ma.masked_invalid(values), cmap="Blues", vmin=0, vmax=highest, edgecolors="white", linewidth=0.5
    )
    if values.shape[1] <= 20:
        for (row, column), value in np.ndenumerate(values):
            ink = "white" if value > 0.6 * highest else "black"
            text = f"{value:.0%}" if np.isfinite(value) else written(None, "share")
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink, fontsize=8)
    names = [_short(each["name"], 30) for each in chart["series"]]
    axes.set_xticks(np.arange(len(names)) + 0.5, names, rotation=35, ha="right", rotation_mode="anchor")
    axes.set_yticks(np.arange(len(values)) + 0.5, list(map(_short, chart["x"])))
    axes.invert_yaxis()
    _set_height(axes, 2 + 0.3 * len(values))


def _cloud(axes: Axes, chart: Chart) -> None:
    from wordcloud import WordCloud

    width, height = 800, 300
    weights = {
        _short(word): weight for word, weight in zip(chart["x"], chart["series"][0]["value"], strict=True)
    }
    font = font_manager.findfont("DejaVu Sans")
    cloud = WordCloud(
        font, width, height, margin=8, prefer_horizontal=1, max_font_size=64, min_font_size=9, random_state=0
    )
    # The library only lays the words out, so that they stay text.
    for number, ((word, _), size, (top, left), _, _) in enumerate(
        cloud.generate_from_frequencies(weights).layout_
    ):
        points = size * 72 * (WIDTH_INCHES - 0.3) / width
        axes.text(left, top, word, size=points, va="top", color=COLOURS[number % 3])
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.axis("off")


_KINDS = {
    "dots": _by_category,
    "bars": _by_category,
    "lines": _along_an_axis,
    "columns": _along_an_axis,
    "heat": _heat,
    "cloud": _cloud,
}
