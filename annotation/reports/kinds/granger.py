"""Whether a label's series runs ahead of an outside one, or follows it."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from analysis import granger
from analysis.arrays import Floats, divide
from analysis.trends import Days
from annotation.columns import column_key
from annotation.errors import Refused
from annotation.reports import metadata
from annotation.reports.catalogue import Options
from annotation.reports.document import (
    Chart,
    Document,
    Format,
    Section,
    Series,
    Table,
    named,
    p_in_words,
    written,
)
from annotation.reports.kinds import parts
from annotation.reports.material import NOT_ACCOUNTED_FOR, Material
from annotation.wording import count

LAGS = 7


def build(material: Material, options: Options) -> Document:
    rows, question = material.rows, material.question(options)
    dates = metadata.read_dates(rows, options.get("date"))
    name, days, outside = _outside(material, options.get("series"), dates.days[dates.is_known])
    column = parts.chosen_column(material, question, options)
    label = question.labels[column].name
    known = metadata.default_measures(rows)
    measure = options.get("measure") or next((m for m in known if column_key(m) == "impressions"), "count")
    amounts = None if measure in ("count", "share") else metadata.read_amounts(rows, measure)

    # Each figure of the outside series is set beside the days since the one before it.
    step = int(np.median(np.diff(days).astype(np.int64)))
    lengths = np.diff(days, prepend=days[0] - step).astype(np.float64)
    within = np.flatnonzero(dates.is_known & (dates.days > days[0] - step) & (dates.days <= days[-1]))
    mass = amounts.middle[within] if amounts else np.ones(len(within))
    members = rows.by_text(
        csr_array((mass, (np.searchsorted(days, dates.days[within]), within)), (len(days), len(rows)))
    )

    def series_of(labels: Floats) -> Floats:
        hits, asked = members @ labels[:, column], members @ labels[:, -1]
        if measure != "share":
            return np.asarray(hits / lengths)
        # A day with no items has the usual share, which predicts nothing.
        return np.where(asked > 0, divide(hits, asked), hits.sum() / max(asked.sum(), 1e-9))

    material.report("Testing lags", 0, 0)
    own, lags = series_of(material.counted(question)), options.get("lags", LAGS)
    weekdays = days.astype(np.int64) % 7 if step == 1 else None
    found = granger.granger(own, outside, lags, weekdays)
    if found is None:
        raise Refused(
            f"{named(label)} or {named(name)} does not vary over these days, so there is nothing to test."
        )
    is_counted, check = not material.is_all_gold(question), None
    if is_counted and material.is_corrected(question):
        evidence = material.evidence(question)
        corrected = evidence.corrected
        corrected[:, -1] = evidence.predicted[:, -1]  # a corrected count could be zero or less
        check = granger.granger(series_of(corrected), outside, lags, weekdays)

    used = {
        "question": question.name,
        "label": label,
        "measure": measure,
        "series": name,
        "date": dates.column,
    }
    document = Document(used | {"lags": len(found.forward)}, basis=material.basis(question))
    ours, unit = f"{named(label)} ({measure})", "day" if step == 1 else "step"
    directions = {"forward": (ours, named(name)), "backward": (named(name), ours)}
    tests: dict[str, list[dict[str, Any]]] = {}
    for direction, (cause, effect) in directions.items():
        checks = [each.adjusted_p for each in getattr(check, direction)] if check else []
        tests[direction] = [
            test._asdict() | {"corrected_p": checks[place] if place < len(checks) else None}
            for place, test in enumerate(getattr(found, direction))
        ]
        document.finding.append(_finding(tests[direction], cause, effect, unit, is_counted))

    lagged = [test.lag for test in found.forward]
    arrows = {"forward": f"{label} → {name}", "backward": f"{name} → {label}"}
    lines = [Series(arrows[each], [test["adjusted_p"] for test in tests[each]]) for each in tests]
    columns: dict[str, Format] = {
        "Direction": "text",
        "Lag": "count",
        "F": "number",
        "p": "p",
        "Robust p": "p",
        "Adjusted p": "p",
        "Explained": "share",
    }
    columns |= {"Adjusted p, corrected series": "p"} if check else {}
    steadied = {ours: found.first, name: found.second}
    document.sections = [
        Section(
            "series",
            "The two series",
            f"{count(len(days), unit)} from {days[0]} to {days[-1]}, as they are before differencing.",
            [
                Chart(
                    "lines",
                    f"{measure.capitalize()} of {label}, per day",
                    list(days),
                    [Series(label, own.tolist())],
                    "share" if measure == "share" else "number",
                ),
                Chart("lines", name, list(days), [Series(name, outside.tolist())], "number"),
            ],
            Table(
                {"Day": "text", "Label's series": "number", "Outside series": "number"},
                list(zip(days, own, outside, strict=True)),
            ),
            is_counted,
        ),
        Section(
            "lags",
            "Does one predict the other?",
            "Whether one series' past adds to what the other's own past predicts. Below the dashed line, it"
            " does. Each F-test is checked by a test that spikes cannot sway, and the larger p-value is"
            " corrected for all lags and both directions.",
            [Chart("lines", "Adjusted p", lagged, lines, "p", f"Lag ({unit}s)", granger.LEVEL)],
            Table(
                columns,
                [
                    [arrows[each], *list(test.values())[: len(columns) - 1]]
                    for each in tests
                    for test in tests[each]
                ],
            ),
            is_counted,
        ),
        Section(
            "stationarity",
            "Stationarity",
            "The test needs series without a drift. Each is differenced until the augmented Dickey-Fuller"
            " test gives p below 0.05.",
            (),
            Table(
                {"Series": "text", "p as it is": "p", "Differences": "count", "p as tested": "p"},
                [[title, each.first_p, each.differences, each.last_p] for title, each in steadied.items()],
            ),
        ),
    ]
    empty = int((members.sum(axis=1) == 0).sum())
    said = (
        (True, "To predict is not to cause: a third thing may drive both series."),
        (is_counted and not check, f"{NOT_ACCOUNTED_FOR}: the label's series counts predictions."),
        (
            check,
            "The tests are repeated on a series that the random sample corrects. It is free of the"
            " classifier's bias, but noisy.",
        ),
        (
            step == 1,
            "Each weekday's mean is taken out of both series, so that a shared weekly rhythm does not count.",
        ),
        (step > 1, f"The outside series has a figure about every {step} days, so that is the step of a lag."),
        (
            empty,
            f"{count(empty, unit)} of {len(days):,} had no items. Sparse series show little.",
        ),
        (
            max(found.first.last_p, found.second.last_p) >= granger.LEVEL,
            "A series still drifts after two differences, so the p-values are unreliable.",
        ),
    )
    document.assumptions = [
        *(text for applies, text in said if applies),
        *dates.notes,
        *(amounts.notes if amounts else ()),
    ]
    document.figures = {
        "days": len(days),
        **tests,
        "differences": {"label": found.first.differences, "series": found.second.differences},
    }
    return document


def _outside(material: Material, chosen: str | None, dated: Days) -> tuple[str, Days, Floats]:
    """The chosen series, or else the one that shares most days with the items, within their dates."""
    shared = {}
    for name, (days, values) in parts.outside_series(material.project).items():
        within = (days >= dated.min()) & (days <= dated.max())
        shared[name] = days[within], values[within]
    if not shared:
        raise Refused(
            "This report needs an outside series. Import a table with a date column and columns of numbers,"
            " as a series."
        )

    def merit(name: str) -> tuple[bool, bool, int]:
        days, values = shared[name]
        is_running_total = len(values) > 1 and (np.diff(values) >= 0).mean() > 0.95
        return len(days) >= granger.FEWEST_POINTS, not is_running_total, len(days)

    name = chosen or max(shared, key=merit)
    days, values = shared[name]
    if len(days) < granger.FEWEST_POINTS:
        raise Refused(
            f"{named(name)} has {count(len(days), 'figure')} between {dated.min()} and {dated.max()}, the"
            " dates of the"
            f" items. The test needs {granger.FEWEST_POINTS}. Import a series that covers more of that time."
        )
    return name, days, values


def _finding(tests: list[dict[str, Any]], cause: str, effect: str, unit: str, is_counted: bool) -> str:
    best = min(tests, key=lambda test: (test["adjusted_p"], test["p"]))
    if best["adjusted_p"] >= granger.LEVEL:
        return f"There is no sign that {cause} predicts {effect}, at lags of up to {count(len(tests), unit)}."
    said = (
        f"{cause} helps to predict {effect}, most clearly over {count(best['lag'], unit)}: it explains"
        f" {written(best['explained'], 'share')} of what is left, {p_in_words(best['adjusted_p'])}."
    )
    checks = [test["corrected_p"] for test in tests if test["corrected_p"] is not None]
    if checks and min(checks) < granger.LEVEL:
        return f"{said} This holds after correcting for the classifier's errors."
    unconfirmed = " The random sample does not confirm it, so it may come from the classifier's errors."
    return f"Counting predictions, {said}{unconfirmed if checks else ''}" if is_counted else said
