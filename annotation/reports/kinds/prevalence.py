"""How common each label is: overall, by period and by a column."""

from typing import Any

import numpy as np

from analysis.design import SIZE_STEP
from analysis.prevalence import labels_needed, shares
from analysis.trends import period_starts
from annotation.errors import Refused
from annotation.folding import fold
from annotation.reports import metadata
from annotation.reports.catalogue import Options
from annotation.reports.document import Chart, Document, Format, Section, Series, Table, in_words, named
from annotation.reports.kinds import parts
from annotation.reports.material import Material
from annotation.reports.rows import levels_of
from annotation.wording import count, listing
from learning.codebook import Question

MOST_LEVELS = 12
LABELS_IN_FINDING = 3
MUCH_REPEATED = 0.05


def build(material: Material, options: Options) -> Document:
    margin = options.get("margin", round(material.project.wanted_margin * 100, 6))
    figures: dict[str, Any] = {"questions": {}, "of_corpus": {}, "counted": {}, "sample": {}}
    document = Document(options | {"margin": margin}, figures=figures)
    dates = None
    if options.keys() & {"date", "period", "series"}:
        dates = metadata.read_dates(material.rows, options.get("date"))
    elif column := metadata.date_column(material.rows):
        try:
            dates = metadata.read_dates(material.rows, column)
        except Refused as refusal:
            document.assumptions.append(f"There are no shares by period. {refusal}")
    questions = [material.question(options)] if "question" in options else material.codebook.asked
    for question in questions:
        _overall(material, question, margin / 100, document)
        if "by" in options:
            _by_column(material, question, options["by"], document)
        if dates:
            _by_period(material, question, dates, options, document)
        document.basis += [note for note in material.basis(question) if note not in document.basis]
    figures["labels_needed"] = max(each["labels_needed"] for each in figures["sample"].values())
    figures["labels_waiting"] = material.sample.waiting
    document.assumptions += [
        "A share is that of all imported items, so a repeated text counts as often as it occurs. It says"
        " nothing of posts that were never collected.",
        "The mean prediction is corrected by gold minus prediction on the random sample (prediction-powered"
        " inference). A poor model makes the interval wider, but not wrong. The gold is taken to be right.",
        *(dates.notes if dates else ()),
    ]
    return document


def _overall(material: Material, question: Question, margin: float, document: Document) -> None:
    material.report(f"Estimating shares of {question.name}"[:100], 0, 0)
    found, names, figures = material.overall(question), parts.label_names(question), document.figures
    estimates = [found.estimate(0, label) for label in range(len(names))]
    of_corpus = shares(material.evidence(question), material.whole, among_asked=False)
    everywhere = [of_corpus.estimate(0, label) for label in range(len(names))]
    is_exact = material.is_all_gold(question)
    counted = np.full(len(names), np.nan)
    if is_exact or not material.failure:
        counted = material.counted_shares(question, material.whole)[0]
    for key, values in (("questions", estimates), ("of_corpus", everywhere), ("counted", counted)):
        figures[key][question.name] = dict(zip(names, values, strict=True))
    figures["sample"][question.name] = _sample(material, question, margin)

    order = parts.by_size(found.value[0] if found.is_defined[0] else counted)
    among = f"items where {material.codebook.condition(question)}" if question.when else "all items"
    if found.is_defined[0]:
        shown = [f"{named(names[label])} {in_words(estimates[label])}" for label in order[:LABELS_IN_FINDING]]
        how = "Exact shares" if is_exact else "Estimated shares"
        document.finding.append(f"{how} for {named(question.name)}, among {among}: {', '.join(shown)}.")
    else:
        document.finding.append(
            f"The shares for {named(question.name)} cannot be estimated yet. {estimates[0].reason}"
        )

    order = list(range(len(names))) if question.kind == "ordinal" else order
    series = (
        [
            Series.of(
                "Share" if is_exact else "Estimate, with 95% interval", (estimates[each] for each in order)
            )
        ]
        if found.is_defined[0]
        else []
    )
    columns: dict[str, Format] = {"Label": "text", "Share" if is_exact else "Estimate": "share"}
    cells = [[names[label], estimates[label]] for label in order]
    extra: dict[str, Any] = {"Of all items": everywhere} if question.when else {}
    if not is_exact and not material.failure:
        series.append(Series("Counting predictions (biased)", counted[order].tolist(), is_aside=True))
        extra["Counting predictions"] = counted
    for title, values in extra.items():
        columns[title] = "share"
        cells = [[*row, values[label]] for row, label in zip(cells, order, strict=True)]
    charts = (
        [Chart("bars" if is_exact else "dots", f"Share of {among}", [names[each] for each in order], series)]
        if series
        else []
    )
    text = " ".join(_caveats(material, question, figures["sample"][question.name]))
    key, title = f"shares-{question.id}", f"Shares for {named(question.name)}"
    document.sections.append(
        Section(key, title, text, charts, Table(columns, cells), not found.is_defined[0] and bool(series))
    )


def _sample(material: Material, question: Question, margin: float) -> dict[str, int]:
    design, outcomes, found = (
        material.design(question),
        material.outcomes[question.id],
        material.overall(question),
    )
    sampled, sizes = int(design.sampled.sum()), material.rows.sizes
    is_open = design.sampled & ~outcomes.is_settled
    needed = labels_needed(sampled, len(sizes), float(found.sampling_margin.max()), margin)
    if sizes[design.unreached].sum() > margin * sizes.sum() / 5:
        # New items are drawn first, until they are sampled as densely as the others.
        needed = max(needed, round(design.unreached.sum() * sampled / max((~design.unreached).sum(), 1)), 1)
    return {
        "items": sampled,
        "disputed": int((is_open & outcomes.is_disputed).sum()),
        "skipped": int((is_open & ~outcomes.is_disputed).sum()),
        "unreached": int(sizes[design.unreached].sum()),
        "labels_needed": min(needed, int((~material.sample.is_touched | outcomes.predates).sum())),
    }


def _caveats(material: Material, question: Question, sample: dict[str, int]) -> list[str]:
    if material.is_all_gold(question):
        return ["Every item has gold, so these shares are exact."]
    sizes = material.rows.sizes
    repeated = sizes[(sizes >= SIZE_STEP) & ~material.outcomes[question.id].is_settled]
    unsettled = [f"{sample[state]:,} {state}" for state in ("disputed", "skipped") if sample[state]]
    said = (
        (
            True,
            f"From {count(sample['items'], 'randomly drawn text')}."
            if sample["items"]
            else "There is no random sample yet.",
        ),
        (
            unsettled,
            f"Of those, {' and '.join(unsettled)}: the intervals allow for any outcome, and narrow once"
            " review settles them.",
        ),
        (
            sample["items"] and sample["unreached"],
            f"No draw has reached {count(sample['unreached'], 'item')}, so the intervals allow for any label"
            " on them.",
        ),
        (
            repeated.sum() > MUCH_REPEATED * sizes.sum(),
            f"Without gold: {count(len(repeated), 'much repeated text')}, in {repeated.sum():,} items."
            " Labelling those, as a share coverage round does, narrows the intervals most.",
        ),
    )
    return [text for applies, text in said if applies]


def _by_column(material: Material, question: Question, column: str, document: Document) -> None:
    levels = levels_of(material.rows.cells(column))
    if not levels.names:
        raise Refused(f"No item has a value for {named(column)}.")
    split = parts.Split(material, question, levels.names[:MOST_LEVELS], levels.members(MOST_LEVELS))
    text = f"The {min(len(levels.names), MOST_LEVELS)} commonest of {count(len(levels.names), 'value')}."
    document.sections.append(
        split.section(f"by-{question.id}", f"{named(question.name)} by {column}", text, "Value")
    )
    document.figures.setdefault("by", {})[question.name] = _as_figures(split)


def _by_period(
    material: Material, question: Question, dates: metadata.Dates, options: Options, document: Document
) -> None:
    period = options.get("period") or parts.sampled_period(material, question, dates)
    split = parts.split_by_period(material, question, dates, period)
    beside = _beside(material, question, options.get("series"), split.names, period)
    if options.keys() & {"period", "series"} or (split.is_corrected and len(split.names) > 1):
        title = f"{named(question.name)} by {period}"
        document.sections.append(split.over_time(f"periods-{question.id}", title, period, beside))
        document.figures.setdefault("periods", {})[question.name] = _as_figures(split)
        if beside:
            document.assumptions.append(
                f"Outside figures ({listing(each.name for each in beside)}) are averaged by {period}. They"
                " may describe other people than those who posted."
            )


def _beside(
    material: Material, question: Question, chosen: str | None, starts: list[str], period: str
) -> list[Series]:
    """The chosen outside series, or else those named like a label."""
    labels, found = set(map(fold, parts.label_names(question))), []
    for name, (days, values) in parts.outside_series(material.project).items():
        is_share = 0 <= values.min() <= values.max() <= 100
        if name == chosen and not is_share:
            raise Refused(f"{named(name)} is no share: its figures are not between 0 and 1, or 0 and 100.")
        if name == chosen or (not chosen and is_share and fold(name) in labels):
            own, values = period_starts(days, period).astype(str), values / (100 if values.max() > 1 else 1)
            places = [start for start in starts if start in own]
            means = [float(values[own == start].mean()) for start in places]
            found.append(Series(f"{name} (outside)", means, is_aside=True, x=places))
    return found


def _as_figures(split: parts.Split) -> dict[str, Any]:
    return {
        name: {label: split.estimates.estimate(part, column) for column, label in enumerate(split.labels)}
        for part, name in enumerate(split.names)
        if split.items[part]
    }
