"""Shares and volume over time, with the peaks and troughs of one label."""

from typing import Any

import numpy as np

from analysis import trends
from analysis.arrays import Bools
from analysis.contrasts import Comparer
from analysis.estimate import Estimate
from annotation.reports import metadata
from annotation.reports.catalogue import Options
from annotation.reports.document import (
    Chart,
    Document,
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
from learning.codebook import Question

ITEMS_PER_PERIOD = 20
WEEK = 7


def build(material: Material, options: Options) -> Document:
    question, dates = material.question(options), metadata.read_dates(material.rows, options.get("date"))
    column = parts.chosen_column(material, question, options)
    label, names = question.labels[column].name, parts.label_names(question)
    period = options.get("period") or trends.finest_period(dates.days[dates.is_known], ITEMS_PER_PERIOD)
    used = {"question": question.name, "label": label, "period": period, "date": dates.column}
    document = Document(used, basis=material.basis(question))
    is_counted = not material.is_all_gold(question)

    periods = parts.periods_of(dates, period)
    members = periods.members(len(periods.names))
    items, totals = members.sum(axis=1), material.rows.by_text(members) @ material.counted(question)
    shares = totals[:, :-1] / np.where(totals[:, -1:] > 0, totals[:, -1:], np.nan)
    found = trends.extremes(totals[:, column], totals[:, -1], WEEK if period == "day" else 1)
    windows = {
        each: _around(dates, periods.names[each.period], periods.codes == each.period, period)
        for each in found
    }

    if is_counted and material.is_corrected(question):
        longer = max(period, parts.sampled_period(material, question, dates), key=trends.PERIODS.index)
        split = parts.split_by_period(material, question, dates, longer)
        if split.is_corrected and len(split.names) > 1:
            document.sections.append(split.over_time("estimates", f"Estimated shares by {longer}", longer))

    drawn = np.where(totals[:, -1:] >= trends.FEWEST_ITEMS, shares, np.nan)
    order = sorted(parts.by_size(totals[:, :-1].sum(axis=0)), key=lambda each: each != column)[
        : parts.MOST_LINES
    ]
    marks = [(periods.names[each.period], shares[each.period, column], _kind(each)) for each in found]
    charts = [
        Chart(
            "lines",
            f"Share by {period}",
            periods.names,
            [Series(names[each], drawn[:, each].tolist()) for each in order],
            marks=marks,
            stresses_first=True,
        ),
        Chart("columns", f"Items by {period}", periods.names, [Series("Items", items.tolist())], "count"),
    ]
    table = Table(
        {
            f"{period.capitalize()} from": "text",
            "Label": "text",
            "Items": "count",
            "With the label": "count",
            "Share": "share",
        },
        [
            [periods.names[place], name, items[place], totals[place, each], shares[place, each]]
            for place in np.flatnonzero(items)
            for each, name in enumerate(names)
        ],
    )
    text = f"A share is drawn for each {period} with at least {trends.FEWEST_ITEMS} items."
    document.sections.append(
        Section("shares", f"Shares and volume by {period}", text, charts, table, is_counted)
    )

    tested = int((totals[:, -1] >= trends.FEWEST_ITEMS).sum())
    extremes = [
        {
            "kind": _kind(each),
            "from": periods.names[each.period],
            "items": int(items[each.period]),
            "share": shares[each.period, column],
        }
        | test
        for each, test in zip(
            found,
            _tests(material, question, column, dates, [periods.codes == e.period for e in found], tested),
            strict=True,
        )
    ]
    busiest = int(items.argmax())
    document.finding = [
        f"{count(int(items.sum()), 'item')} run from {dates.days[dates.is_known].min()} to"
        f" {dates.days[dates.is_known].max()}. The busiest {period}"
        f" {'is' if period == 'day' else 'starts on'} {periods.names[busiest]},"
        f" with {items[busiest]:,.0f}.",
        *(
            [
                f"Overall, {named(label)} makes up an estimated"
                f" {in_words(material.overall(question).estimate(0, column))}."
            ]
            if is_counted and material.is_corrected(question)
            else []
        ),
        *_findings(
            label, period, extremes, totals[:, column].sum() / max(totals[:, -1].sum(), 1), is_counted
        ),
    ]
    if extremes:
        columns: Any = {
            "Kind": "text",
            "From": "text",
            "Items": "count",
            "Counted share" if is_counted else "Share": "share",
            (
                "Corrected difference (points)"
                if is_counted and material.is_corrected(question)
                else "Difference (points)"
            ): "points",
            "Adjusted p": "p",
        }
        text = (
            f"The {period}s whose share of {named(label)} is furthest from the usual one, for their size."
            " Each is tested"
            f" against all other {period}s, and the p-value allows for having picked it from {tested:,}. The"
            " interval does not."
        )
        table = Table(columns, [list(each.values()) for each in extremes])
        document.sections.append(
            Section("extremes", "Peaks and troughs", text, (), table, not material.is_corrected(question))
        )
    clouds = {f"{_kind(each)}, {periods.names[each.period]}": rows for each, rows in windows.items()}
    clouds = clouds or {f"Busiest, {periods.names[busiest]}": periods.codes == busiest}
    span = "the week around each" if period == "day" else f"each {period}"
    document.sections += parts.Clouds(material).section(
        "What was said", f"All items of {span}.", clouds, False
    )
    document.assumptions = [
        material.error_note(question),
        "Errors are clustered by author or funder, and by text.",
        *dates.notes,
    ]
    document.figures = {"extremes": extremes}
    return document


def _kind(extreme: trends.Extreme) -> str:
    return "Peak" if extreme.is_peak else "Trough"


def _around(dates: metadata.Dates, start: str, own: Bools, period: str) -> Bools:
    return np.abs(dates.days - np.datetime64(start)) <= WEEK // 2 if period == "day" else own


def _tests(
    material: Material,
    question: Question,
    column: int,
    dates: metadata.Dates,
    periods: list[Bools],
    among: int,
) -> list[dict[str, Any]]:
    comparer = Comparer(material.for_tests(question), material.rows.texts, material.rows.clusters)
    tests: list[dict[str, Any]] = []
    for own in periods:
        contrast = comparer.compare(own.astype(float), (dates.is_known & ~own).astype(float))
        if contrast is None:
            tests.append(
                {"difference": Estimate.undefined("Too few of its items were sampled."), "adjusted_p": None}
            )
        else:
            tests.append(
                {"difference": contrast.estimate(column), "adjusted_p": min(contrast.p[column] * among, 1)}
            )
    return tests


def _findings(
    label: str, period: str, extremes: list[dict[str, Any]], usual: float, is_counted: bool
) -> list[str]:
    opening = "Counting predictions, " if is_counted else "Over this time, "
    said = f"{opening}{named(label)} makes up {written(usual, 'share')}"
    if not extremes:
        return [f"{said}, and no {period} stands out from that."]
    ends = [
        f"{verb} {written(each['share'], 'share')} {'on' if period == 'day' else f'in the {period} from'}"
        f" {each['from']}"
        for kind, verb, pick in (("Peak", "peaks at", max), ("Trough", "falls to", min))
        if (each := pick((e for e in extremes if e["kind"] == kind), key=lambda e: e["share"], default=None))
    ]
    real = [each for each in extremes if each["adjusted_p"] is not None and each["adjusted_p"] < 0.05]
    if real:
        best = min(real, key=lambda each: each["adjusted_p"])
        verdict = (
            f"Beyond chance: {len(real)} of {len(extremes)}, most clearly {best['from']}, at"
            f" {in_words(best['difference'], 'points')} points."
        )
    elif any(each["adjusted_p"] is not None for each in extremes):
        verdict = "None of these stands out beyond chance."
    else:
        verdict = "Too few of their items were sampled to tell whether these are real."
    return [f"{said}. It {' and '.join(ends)}. {verdict}"]
