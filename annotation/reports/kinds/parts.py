"""Sections and choices that several reports share."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from analysis import trends
from analysis.arrays import Bools, Floats, Ints
from analysis.prevalence import shares
from analysis.word_counts import count_words, telling_words
from annotation.errors import Refused
from annotation.models import Project
from annotation.models import Series as OutsideSeries
from annotation.reports.catalogue import Options
from annotation.reports.document import MOST_SERIES, Chart, Format, Section, Series, Table
from annotation.reports.material import Material
from annotation.reports.metadata import Dates
from annotation.reports.rows import Levels
from learning.arrays import evenly
from learning.codebook import Question
from learning.text import clean, words

MOST_DOTS = 48
MOST_LINES = 5
MOST_LABELS_DRAWN = 15
MOST_SAMPLED_PERIODS = 60
MOST_CLOUD_TEXTS = 3000
SAMPLED_PER_PERIOD = 25


def label_names(question: Question) -> list[str]:
    return [label.name for label in question.labels]


def by_size(sizes: Floats) -> list[int]:
    return list(np.argsort(-np.nan_to_num(sizes), kind="stable").tolist())


def commonest(material: Material, question: Question) -> list[int]:
    if material.is_corrected(question) or material.failure:
        return by_size(material.overall(question).value[0])
    return by_size(material.counted_shares(question, material.whole)[0])


def most_drawn(labels: int, most: int = MOST_LABELS_DRAWN) -> str:
    return f" The chart has the {most} commonest labels." if labels > most else ""


def chosen_column(material: Material, question: Question, options: Options) -> int:
    """The chosen label, or else the commonest."""
    if "label" in options:
        return material.column(question, options["label"])
    return commonest(material, question)[0]


def outside_series(project: Project) -> dict[str, tuple[trends.Days, Floats]]:
    points = dict(OutsideSeries.of(project).order_by("id").values_list("name", "points"))
    return {
        name: (
            np.array([day for day, _ in each], "datetime64[D]"),
            np.array([value for _, value in each], float),
        )
        for name, each in points.items()
    }


class Split:
    """One question's shares in each of several parts of the corpus. `members` is (parts, rows)."""

    def __init__(
        self, material: Material, question: Question, names: Sequence[Any], members: csr_array
    ) -> None:
        self.material, self.question, self.names = material, question, list(names)
        self.labels, self.parts = label_names(question), material.rows.by_text(members)
        self.items: Ints = (members > 0).sum(axis=1)
        self.estimates = shares(material.evidence(question), self.parts)
        self.is_exact = material.is_all_gold(question)
        self.is_corrected = material.is_corrected(question) and self.estimates.is_defined.sum() >= min(
            len(names), 2
        )

    @cached_property
    def counted(self) -> Floats:
        if self.material.failure and not self.is_exact:
            return np.full((len(self.names), len(self.labels)), np.nan)
        return self.material.counted_shares(self.question, self.parts)

    @cached_property
    def order(self) -> list[int]:
        return commonest(self.material, self.question)

    def series(self, label: int) -> Series:
        return Series.of(
            self.labels[label], (self.estimates.estimate(p, label) for p in range(len(self.names)))
        )

    def table(self, heading: str) -> Table:
        columns: dict[str, Format] = {heading: "text", "Label": "text", "Items": "count"}
        columns |= (
            {"Share": "share"}
            if self.is_exact
            else {"Sampled": "count", "Estimate": "share", "Counting predictions": "share"}
        )
        rows = []
        for part in np.flatnonzero(self.items).tolist():
            for label, name in enumerate(self.labels):
                corrected = (
                    ()
                    if self.is_exact
                    else (self.estimates.sampled[part], self.estimates.estimate(part, label))
                )
                rows.append([self.names[part], name, self.items[part], *corrected, self.counted[part, label]])
        return Table(columns, rows)

    def section(self, key: str, title: str, text: str, heading: str) -> Section:
        """Estimates with intervals where they fit on a chart. Otherwise the table has them."""
        shows_estimates = (
            self.is_corrected
            and not self.is_exact
            and self.counted.size <= MOST_DOTS
            and len(self.labels) <= MOST_SERIES
        )
        if shows_estimates:
            chart = Chart(
                "dots", "Share, with its 95% interval", self.names, list(map(self.series, self.order))
            )
            text += self._too_few()
        else:
            series = [
                Series(self.labels[label], self.counted[:, label].tolist())
                for label in self.order[:MOST_LABELS_DRAWN]
            ]
            chart = Chart("heat", "Share of each row", self.names, series)
            text += most_drawn(len(self.labels))
            text += (
                " The table has the corrected estimates." if self.is_corrected and not self.is_exact else ""
            )
        return Section(key, title, text, [chart], self.table(heading), not (shows_estimates or self.is_exact))

    def _too_few(self) -> str:
        is_lacking = (~self.estimates.is_defined & (self.items > 0)).any()
        return " Where there is no dot, too few items were sampled." if is_lacking else ""

    def over_time(self, key: str, title: str, period: str, beside: Sequence[Series] = ()) -> Section:
        chart = Chart(
            "lines", f"Share by {period}", self.names, [*map(self.series, self.order[:MOST_LINES]), *beside]
        )
        text = "Every item has gold, so these shares are exact."
        if not self.is_exact:
            text = f"Each {period} is corrected by its own sampled items, and shown with its 95% interval."
        text += most_drawn(len(self.labels), MOST_LINES)
        return Section(key, title, text + self._too_few(), [chart], self.table(f"{period.capitalize()} from"))


def periods_of(dates: Dates, period: str) -> Levels:
    starts, places = trends.calendar(dates.days[dates.is_known], period)
    if len(starts) > trends.MOST_PERIODS:
        raise Refused(
            f"The dates run from {starts[0]} to {starts[-1]}. Choose a longer period than a {period}."
        )
    codes = np.full(len(dates.days), -1)
    codes[dates.is_known] = places
    return Levels(list(map(str, starts)), codes)


def sampled_period(material: Material, question: Question, dates: Dates) -> str:
    """The shortest that the random sample can correct."""
    is_sampled = material.design(question).sampled | material.is_all_gold(question)
    rows = material.rows.firsts[is_sampled]
    days = dates.days[rows[dates.is_known[rows]]]
    return trends.finest_period(days, SAMPLED_PER_PERIOD, MOST_SAMPLED_PERIODS) if len(days) else "month"


def split_by_period(material: Material, question: Question, dates: Dates, period: str) -> Split:
    levels = periods_of(dates, period)
    return Split(material, question, levels.names, levels.members(len(levels.names)))


class Clouds:
    def __init__(self, material: Material) -> None:
        self.rows = material.rows
        self.usual = self._count(np.ones(len(self.rows), bool))

    def _count(self, chosen: Bools) -> Counter[str]:
        texts = np.asarray(evenly(np.unique(self.rows.texts[chosen]), MOST_CLOUD_TEXTS), np.int64)
        return count_words(words(clean(text)) for text in self.rows.wording(texts).values())

    def section(
        self, title: str, text: str, chosen: dict[str, Bools], counts_predictions: bool
    ) -> list[Section]:
        found = {name: telling_words(self._count(rows), self.usual) for name, rows in chosen.items()}
        charts = [
            Chart(
                "cloud",
                name,
                [word for word, _, _ in each],
                [Series("Weight", [weight for _, _, weight in each])],
            )
            for name, each in found.items()
            if each
        ]
        rows = [[name, *entry] for name, each in found.items() for entry in each]
        table = Table({"Cloud": "text", "Word": "text", "Texts": "count", "Weight": "number"}, rows)
        text += " A word is larger the more often it occurs there, and the rarer it is elsewhere."
        return [Section("words", title, text, charts, table, counts_predictions)] if charts else []
