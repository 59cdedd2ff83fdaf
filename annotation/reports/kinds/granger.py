"""Whether a label's series runs ahead of an outside one, or follows it."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from analysis import granger
from analysis.arrays import Floats, divide
from analysis.contrasts import LEVEL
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
COLUMNS: dict[str, tuple[str, Format]] = {
    "direction": ("Direction", "text"),
    "lag": ("Lag", "count"),
    "f": ("F", "number"),
    "p": ("p", "p"),
    "robust_p": ("Robust p", "p"),
    "adjusted_p": ("Adjusted p", "p"),
    "explained": ("Explained", "share"),
}
Test = dict[str, Any]


def build(material: Material, options: Options) -> Document:
    return _Granger(material, options).build()


class _Granger:
    def __init__(self, material: Material, options: Options) -> None:
        rows, self.material, self.question = material.rows, material, material.question(options)
        self.dates = dates = metadata.read_dates(rows, options.get("date"))
        self.name, self.days, self.outside = _outside(
            material, options.get("series"), dates.days[dates.is_known]
        )
        self.column = parts.chosen_column(material, self.question, options)
        self.label, self.lags = self.question.labels[self.column].name, options.get("lags", LAGS)
        impressions = (each for each in metadata.default_measures(rows) if column_key(each) == "impressions")
        self.measure = options.get("measure") or next(impressions, "count")
        self.amounts = (
            None if self.measure in ("count", "share") else metadata.read_amounts(rows, self.measure)
        )
        self.is_counted = not material.is_all_gold(self.question)

        # Each figure of the outside series is set beside the days since the one before it.
        self.step = int(np.median(np.diff(self.days).astype(np.int64)))
        self.unit, eve = "day" if self.step == 1 else "step", self.days[0] - self.step
        self.lengths = np.diff(self.days, prepend=eve).astype(np.float64)
        within = np.flatnonzero(dates.is_known & (dates.days > eve) & (dates.days <= self.days[-1]))
        mass = self.amounts.middle[within] if self.amounts else np.ones(len(within))
        places = np.searchsorted(self.days, dates.days[within]), within
        self.members = rows.by_text(csr_array((mass, places), (len(self.days), len(rows))))

    def _series(self, labels: Floats) -> Floats:
        hits, asked = self.members @ labels[:, self.column], self.members @ labels[:, -1]
        if self.measure != "share":
            return np.asarray(hits / self.lengths)
        # A day with no items has the usual share, which predicts nothing.
        return np.where(asked > 0, divide(hits, asked), hits.sum() / max(asked.sum(), 1e-9))

    def _test(self, own: Floats) -> granger.Granger | None:
        weekdays = self.days.astype(np.int64) % 7 if self.step == 1 else None
        return granger.granger(own, self.outside, self.lags, weekdays)

    def _check(self) -> granger.Granger | None:
        if not (self.is_counted and self.material.is_corrected(self.question)):
            return None
        evidence = self.material.evidence(self.question)
        corrected = evidence.corrected
        corrected[:, -1] = evidence.predicted[:, -1]  # a corrected count could be zero or less
        return self._test(self._series(corrected))

    def build(self) -> Document:
        self.material.report("Testing lags", 0, 0)
        own = self._series(self.material.counted(self.question))
        if (found := self._test(own)) is None:
            raise Refused(
                f"{named(self.label)} or {named(self.name)} does not vary over these days, so there is"
                " nothing to test."
            )
        check, ours, theirs = self._check(), f"{named(self.label)} ({self.measure})", named(self.name)
        forward = _records(f"{self.label} → {self.name}", found.forward, check.forward if check else [])
        backward = _records(f"{self.name} → {self.label}", found.backward, check.backward if check else [])
        used = {"question": self.question.name, "label": self.label, "measure": self.measure}
        differences = {"label": found.first.differences, "series": found.second.differences}
        return Document(
            used | {"series": self.name, "date": self.dates.column, "lags": len(forward)},
            [
                _finding(forward, ours, theirs, self.unit, self.is_counted),
                _finding(backward, theirs, ours, self.unit, self.is_counted),
            ],
            [
                self._both(own),
                self._lags(forward, backward),
                _stationarity({ours: found.first, theirs: found.second}),
            ],
            self.material.basis(self.question),
            self._assumptions(found, check is not None),
            {"days": len(self.days), "forward": forward, "backward": backward, "differences": differences},
        )

    def _both(self, own: Floats) -> Section:
        days = list(self.days)
        form: Format = "share" if self.measure == "share" else "number"
        title = f"{self.measure.capitalize()} of {self.label}, per day"
        charts = [
            Chart("lines", title, days, [Series(self.label, own.tolist())], form),
            Chart("lines", self.name, days, [Series(self.name, self.outside.tolist())], "number"),
        ]
        columns: dict[str, Format] = {"Day": "text", "Label's series": "number", "Outside series": "number"}
        table = Table(columns, list(zip(days, own, self.outside, strict=True)))
        text = f"{count(len(days), self.unit)} from {days[0]} to {days[-1]}, as they are before differencing."
        return Section("series", "The two series", text, charts, table, self.is_counted)

    def _lags(self, forward: list[Test], backward: list[Test]) -> Section:
        lines = [
            Series(each[0]["direction"], [test["adjusted_p"] for test in each])
            for each in (forward, backward)
        ]
        chart = Chart(
            "lines", "Adjusted p", [test["lag"] for test in forward], lines, "p", f"Lag ({self.unit}s)", LEVEL
        )
        columns = dict(COLUMNS)
        if forward[0]["corrected_p"] is not None:
            columns["corrected_p"] = "Adjusted p, corrected series", "p"
        text = (
            "Whether one series' past adds to what the other's own past predicts. Below the dashed line, it"
            " does. Each F-test is checked by a test that spikes cannot sway, and the larger p-value is"
            " corrected for all lags and both directions."
        )
        table = Table.of(columns, forward + backward)
        return Section("lags", "Does one predict the other?", text, [chart], table, self.is_counted)

    def _assumptions(self, found: granger.Granger, is_checked: bool) -> list[str]:
        said = ["To predict is not to cause: a third thing may drive both series."]
        if is_checked:
            said.append(
                "The tests are repeated on a series that the random sample corrects. It is free of the"
                " classifier's bias, but noisy."
            )
        elif self.is_counted:
            said.append(f"{NOT_ACCOUNTED_FOR}: the label's series counts predictions.")
        if self.step == 1:
            said.append("Each weekday's mean is taken out, so that a shared weekly rhythm does not count.")
        else:
            said.append(f"The outside series has a figure about every {self.step} days, which is one step.")
        if empty := int((self.members.sum(axis=1) == 0).sum()):
            said.append(f"{count(empty, self.unit)} of {len(self.days):,} had no items.")
        if max(found.first.last_p, found.second.last_p) >= LEVEL:
            said.append("A series still drifts after two differences, so the p-values are unreliable.")
        return [*said, *self.dates.notes, *(self.amounts.notes if self.amounts else ())]


def _records(direction: str, tests: list[granger.LagTest], checks: list[granger.LagTest]) -> list[Test]:
    corrected = {each.lag: each.adjusted_p for each in checks}
    return [
        {"direction": direction, **each._asdict(), "corrected_p": corrected.get(each.lag)} for each in tests
    ]


def _stationarity(series: dict[str, granger.Steadied]) -> Section:
    columns: dict[str, Format] = {
        "Series": "text",
        "p as it is": "p",
        "Differences": "count",
        "p as tested": "p",
    }
    rows = [[name, each.first_p, each.differences, each.last_p] for name, each in series.items()]
    text = (
        "The test needs series without a drift. Each is differenced until the augmented Dickey-Fuller test"
        " gives p below 0.05."
    )
    return Section("stationarity", "Stationarity", text, (), Table(columns, rows))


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
            f" dates of the items. The test needs {granger.FEWEST_POINTS}. Import a series that covers more"
            " of that time."
        )
    return name, days, values


def _finding(tests: list[dict[str, Any]], cause: str, effect: str, unit: str, is_counted: bool) -> str:
    best = min(tests, key=lambda test: (test["adjusted_p"], test["p"]))
    if best["adjusted_p"] >= LEVEL:
        return f"There is no sign that {cause} predicts {effect}, at lags of up to {count(len(tests), unit)}."
    said = (
        f"{cause} helps to predict {effect}, most clearly over {count(best['lag'], unit)}: it explains"
        f" {written(best['explained'], 'share')} of what is left, {p_in_words(best['adjusted_p'])}."
    )
    checks = [test["corrected_p"] for test in tests if test["corrected_p"] is not None]
    if checks and min(checks) < LEVEL:
        return f"{said} This holds after correcting for the classifier's errors."
    unconfirmed = " The random sample does not confirm it, so it may come from the classifier's errors."
    return f"Counting predictions, {said}{unconfirmed if checks else ''}" if is_counted else said
