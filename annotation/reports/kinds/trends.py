"""Shares and volume over time, with the peaks and troughs of one label."""

from typing import Any

import numpy as np

from analysis import trends
from analysis.contrasts import LEVEL, Comparer
from analysis.estimate import Estimate
from annotation.reports import metadata
from annotation.reports.catalogue import Options
from annotation.reports.document import (
    Chart,
    Document,
    Format,
    Section,
    Series,
    Table,
    in_words,
    named,
    written,
)
from annotation.reports.kinds import parts
from annotation.reports.material import Material
from annotation.wording import count

ITEMS_PER_PERIOD = 20
WEEK = 7
Record = dict[str, Any]


def build(material: Material, options: Options) -> Document:
    return _Trends(material, options).build()


class _Trends:
    def __init__(self, material: Material, options: Options) -> None:
        self.material, self.question = material, material.question(options)
        self.dates = dates = metadata.read_dates(material.rows, options.get("date"))
        self.column = parts.chosen_column(material, self.question, options)
        self.label = self.question.labels[self.column].name
        self.period = options.get("period") or trends.finest_period(
            dates.days[dates.is_known], ITEMS_PER_PERIOD
        )
        self.periods = parts.periods_of(dates, self.period)
        members = self.periods.members(len(self.periods.names))
        totals = material.rows.by_text(members) @ material.counted(self.question)
        self.items, self.hits, self.asked = members.sum(axis=1), totals[:, :-1], totals[:, -1]
        self.shares = self.hits / np.where(self.asked > 0, self.asked, np.nan)[:, None]
        self.is_drawn = self.asked >= trends.FEWEST_ITEMS
        self.is_counted = not material.is_all_gold(self.question)
        self.is_estimated = self.is_counted and material.is_corrected(self.question)

    def build(self) -> Document:
        material, question, dates, period = self.material, self.question, self.dates, self.period
        found = trends.extremes(self.hits[:, self.column], self.asked, WEEK if period == "day" else 1)
        comparer = Comparer(material.for_tests(question), material.rows.texts, material.rows.clusters)
        extremes = {each.period: self._tested(each, comparer) for each in found}
        return Document(
            {"question": question.name, "label": self.label, "period": period, "date": dates.column},
            [*self._overview(), self._finding(list(extremes.values()))],
            [
                *self._estimates(),
                self._counts(extremes),
                self._volume(),
                *self._extremes(extremes),
                *self._clouds(extremes),
            ],
            material.basis(question),
            [
                material.error_note(question),
                "Errors are clustered by author or funder, and by text.",
                *dates.notes,
            ],
            {"extremes": list(extremes.values())},
        )

    def _tested(self, extreme: trends.Extreme, comparer: Comparer) -> Record:
        place, own = extreme.period, self.periods.codes == extreme.period
        contrast = comparer.compare(own.astype(float), (self.dates.is_known & ~own).astype(float))
        too_few = Estimate.undefined("Too few of its items were sampled.")
        return {
            "kind": "Peak" if extreme.is_peak else "Trough",
            "from": self.periods.names[place],
            "items": int(self.items[place]),
            "share": self.shares[place, self.column],
            "difference": contrast.estimate(self.column) if contrast else too_few,
            "adjusted_p": min(contrast.p[self.column] * self.is_drawn.sum(), 1) if contrast else None,
        }

    def _when(self, start: str) -> str:
        return f"on {start}" if self.period == "day" else f"in the {self.period} from {start}"

    def _overview(self) -> list[str]:
        days, busiest = self.dates.days[self.dates.is_known], int(self.items.argmax())
        said = [
            f"{count(len(days), 'item')} run from {days.min()} to {days.max()}. The most,"
            f" {self.items[busiest]:,.0f}, came {self._when(self.periods.names[busiest])}."
        ]
        if self.is_estimated:
            overall = self.material.overall(self.question).estimate(0, self.column)
            said.append(f"Overall, {named(self.label)} makes up an estimated {in_words(overall)}.")
        return said

    def _finding(self, extremes: list[Record]) -> str:
        usual = self.hits[:, self.column].sum() / max(self.asked.sum(), 1)
        opening = "Counting predictions" if self.is_counted else "Over this time"
        said = f"{opening}, {named(self.label)} makes up {written(usual, 'share')}"
        if not extremes:
            return f"{said}, and no {self.period} stands out from that."
        ends = [
            f"{verb} {written(each['share'], 'share')} {self._when(each['from'])}"
            for kind, verb, pick in (("Peak", "peaks at", max), ("Trough", "falls to", min))
            if (
                each := pick(
                    (e for e in extremes if e["kind"] == kind), key=lambda e: e["share"], default=None
                )
            )
        ]
        tested = sorted(
            (each for each in extremes if each["adjusted_p"] is not None), key=lambda e: e["adjusted_p"]
        )
        if real := [each for each in tested if each["adjusted_p"] < LEVEL]:
            verdict = (
                f"Beyond chance: {len(real)} of {len(extremes)}, most clearly {self._when(real[0]['from'])},"
                f" at {in_words(real[0]['difference'], 'points')} points."
            )
        elif tested:
            verdict = "No peak or trough that could be tested is beyond chance."
        else:
            verdict = "Too few items were sampled then to tell whether that is real."
        return f"{said}. It {' and '.join(ends)}. {verdict}"

    def _estimates(self) -> list[Section]:
        if not self.is_estimated:
            return []
        supported = parts.sampled_period(self.material, self.question, self.dates)
        period = max(self.period, supported, key=trends.PERIODS.index)
        split = parts.split_by_period(self.material, self.question, self.dates, period)
        is_useful = split.is_corrected and len(split.names) > 1
        return [split.over_time("estimates", f"Estimated shares by {period}", period)] if is_useful else []

    def _counts(self, extremes: dict[int, Record]) -> Section:
        names, starts, period = parts.label_names(self.question), self.periods.names, self.period
        drawn = np.where(self.is_drawn[:, None], self.shares, np.nan)
        order = sorted(parts.by_size(self.hits.sum(axis=0)), key=lambda each: each != self.column)
        lines = [Series(names[each], drawn[:, each].tolist()) for each in order[: parts.MOST_LINES]]
        marks = [(each["from"], each["share"], each["kind"]) for each in extremes.values()]
        chart = Chart("lines", f"Share by {period}", starts, lines, marks=marks, stresses_first=True)
        columns: dict[str, Format] = {f"{period.capitalize()} from": "text", "Label": "text"}
        columns |= {"Items": "count", "With the label": "count", "Share": "share"}
        rows = [
            [starts[place], name, self.items[place], self.hits[place, each], self.shares[place, each]]
            for place in np.flatnonzero(self.items)
            for each, name in enumerate(names)
        ]
        text = f"A share is drawn for each {period} with at least {trends.FEWEST_ITEMS} items."
        return Section("shares", f"Shares by {period}", text, [chart], Table(columns, rows), self.is_counted)

    def _volume(self) -> Section:
        starts, items = self.periods.names, self.items.tolist()
        chart = Chart("columns", f"Items by {self.period}", starts, [Series("Items", items)], "count")
        table = Table({"From": "text", "Items": "count"}, list(zip(starts, items, strict=True)))
        return Section("volume", "Volume", "A repeated text counts as often as it occurs.", [chart], table)

    def _extremes(self, extremes: dict[int, Record]) -> list[Section]:
        columns: dict[str, tuple[str, Format]] = {
            "kind": ("Kind", "text"),
            "from": ("From", "text"),
            "items": ("Items", "count"),
            "share": ("Counted share" if self.is_counted else "Share", "share"),
            "difference": ("Corrected gap (points)" if self.is_estimated else "Gap (points)", "points"),
            "adjusted_p": ("Adjusted p", "p"),
        }
        text = (
            f"The {self.period}s whose share of {named(self.label)} is furthest from the usual one, for"
            " their size. Each is tested against the rest. The p-value allows for having picked it from"
            f" {self.is_drawn.sum():,}, and the interval does not."
        )
        table, is_uncorrected = (
            Table.of(columns, extremes.values()),
            self.is_counted and not self.is_estimated,
        )
        return [Section("extremes", "Peaks and troughs", text, (), table, is_uncorrected)] if extremes else []

    def _clouds(self, extremes: dict[int, Record]) -> list[Section]:
        kinds = {place: each["kind"] for place, each in extremes.items()} or {
            int(self.items.argmax()): "Busiest"
        }
        reach, codes = WEEK // 2 if self.period == "day" else 0, self.periods.codes
        chosen = {
            f"{kind}, {self.periods.names[place]}": (codes >= 0) & (np.abs(codes - place) <= reach)
            for place, kind in kinds.items()
        }
        text = f"All items of {'the week around each day' if reach else f'each {self.period}'}."
        return parts.Clouds(self.material).section("What was said", text, chosen, False)
