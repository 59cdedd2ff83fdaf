"""Labels by amount, by funder or author, by groups of those, and by audience."""

import numpy as np
from scipy.sparse import csr_array

from analysis.arrays import Bools
from analysis.estimate import Estimate
from analysis.prevalence import shares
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
    in_words,
    named,
)
from annotation.reports.kinds import parts
from annotation.reports.kinds.association import add_association
from annotation.reports.kinds.differences import Differences
from annotation.reports.material import NOT_ACCOUNTED_FOR, Material
from annotation.reports.rows import Levels, column_named, level_key, levels_of
from annotation.wording import count

MOST_LEVELS = 12
MOST_CLOUDS = 12


def build(material: Material, options: Options) -> Document:
    return _Breakdown(material, options).build()


class _Breakdown:
    def __init__(self, material: Material, options: Options) -> None:
        self.material, self.rows, self.options = material, material.rows, options
        self.question = material.question(options)
        self.labels = parts.label_names(self.question)
        self.by = options.get("by") or self.rows.source_column or self._some_column()
        self.document = Document({"question": self.question.name, "by": self.by})
        self.is_corrected = material.is_corrected(self.question)
        self.groups: dict[str, Bools] = {}

    def _some_column(self) -> str | None:
        """One with a few values, which are not labels that came with the file."""
        taken = {"label", "split", *(column_key(each.name) for each in self.material.codebook.asked)}
        few = (name for name, cells in self.rows.profile.items() if 2 <= len(set(cells)) <= MOST_LEVELS)
        return next((name for name in few if column_key(name) not in taken), None)

    def _amounts(self, also: list[str | None]) -> list[metadata.Amounts]:
        """Reads the `also` columns in the same pass."""
        chosen, found = self.options.get("measure"), []
        names = [chosen] if chosen else metadata.default_measures(self.rows)
        names = [name for name in names if name not in ("count", "share")]
        columns = [*also, *(each for name in names for each in metadata.amount_columns(self.rows, name))]
        self.rows.read(*(each for each in columns if each and each != "author"))
        for name in names:
            try:
                found.append(metadata.read_amounts(self.rows, name))
            except Refused as refusal:
                if chosen:
                    raise
                self.document.assumptions.append(f"Left out: {refusal}")
        return found

    def build(self) -> Document:
        material, rows, document = self.material, self.rows, self.document
        chosen = self.options.get("measure")
        audiences = {
            trait: name
            for trait, key in metadata.AUDIENCES.items()
            if (name := column_named(rows.project, key))
        }
        amounts = self._amounts([*audiences.values(), self.by, rows.source_column])
        self.differences = Differences(material, self.question)
        document.basis = material.basis(self.question)
        document.assumptions[:0] = [
            material.error_note(self.question),
            *(note for each in amounts for note in each.notes),
        ]

        self._overall(amounts)
        if self.by:
            self._by_column(self.by, amounts)
        reach = next((each for each in amounts if column_key(each.name) == "impressions" or chosen), None)
        for done, (trait, column) in enumerate(audiences.items()):
            material.report("Comparing audiences", done, len(audiences))
            self._by_audience(trait, column, reach)
        self.differences.add_to(document)
        add_association(document, material, self.question, self.options, self.groups)
        counted = material.counted(self.question)
        largest = parts.commonest(material, self.question)
        clouds = {self.labels[label]: counted[rows.texts, label] > 0 for label in largest[:MOST_CLOUDS]}
        is_counted = not material.is_all_gold(self.question)
        document.sections += parts.Clouds(material).section(
            "Words of each label", "The items with each label.", clouds, is_counted
        )
        lacking = (
            (self.by, "an author or funding_entity column"),
            (amounts or chosen, "spend_lower, spend_upper, impressions_lower and impressions_upper"),
            (audiences, "demographic_distribution and region_distribution"),
        )
        if missing := [columns for found, columns in lacking if not found]:
            document.assumptions.append(f"For more breakdowns, import items with {'; '.join(missing)}.")
        return document

    def _overall(self, amounts: list[metadata.Amounts]) -> None:
        material, question, ones = self.material, self.question, np.ones(len(self.rows))
        is_estimate = self.is_corrected and not material.is_all_gold(question)
        order, cells = parts.commonest(material, question), []
        found: dict[str, list[Estimate]] = {}
        for measure in (metadata.Amounts("items", ones, ones, ones, 0, 0), *amounts):
            masses = self.rows.by_text(np.array([measure.middle, measure.lower, measure.upper]))
            each = shares(material.for_tests(question), masses, among_asked=False)
            totals = np.where(each.is_defined[:, None], each.value * masses.sum(axis=1)[:, None], np.nan)
            found[measure.name] = [each.estimate(0, label) for label in order]
            cells += [
                [
                    measure.name,
                    self.labels[label],
                    share if is_estimate else share.value,
                    *totals[: 3 if amounts else 1, label],
                ]
                for label, share in zip(order, found[measure.name], strict=True)
            ]
        names, most = [self.labels[label] for label in order], parts.MOST_LABELS_DRAWN
        self.document.finding.append(
            ("" if self.is_corrected else "Counting predictions, ") + _leaders(found, names)
        )
        self.document.figures["measures"] = {
            name: {
                label: share if self.is_corrected else Estimate(share.value, None, None, NOT_ACCOUNTED_FOR)
                for label, share in zip(names, each, strict=True)
            }
            for name, each in found.items()
        }
        series = [
            Series.of(name, each[:most])
            if is_estimate
            else Series(name, [share.value for share in each[:most]])
            for name, each in found.items()
        ]
        chart = Chart("dots" if is_estimate else "bars", "Share of the total", names[:most], series)
        columns: dict[str, Format] = {"Measure": "text", "Label": "text", "Share": "share", "Total": "count"}
        text = "A repeated text counts as often as it occurs."
        if amounts:
            columns |= {"From lower ends": "count", "From upper ends": "count"}
            text = "Totals use the midpoint of each range, and the table has those from its ends."
        text += parts.most_drawn(len(names))
        title = f"Labels by {', '.join(found)}"
        self.document.sections.append(
            Section("labels", title, text, [chart], Table(columns, cells), not self.is_corrected)
        )

    def _split(self, key: str, title: str, text: str, names: list[str], members: csr_array) -> None:
        split = parts.Split(self.material, self.question, names, members)
        self.document.sections.append(split.section(key, title, text, key.capitalize()))

    def _by_column(self, column: str, amounts: list[metadata.Amounts]) -> None:
        self.material.report("Comparing groups", 0, 0)
        levels = levels_of(self.rows.cells(column))
        if not levels.names:
            raise Refused(f"No item has a value for {named(column)}.")
        names, members = levels.names[:MOST_LEVELS], levels.members(MOST_LEVELS)
        is_cut = len(levels.names) > MOST_LEVELS
        text = f"The {len(names)} with most items, of {len(levels.names):,}." if is_cut else ""
        self._split("value", f"By {column}", text, names, members)
        if amounts:
            everyone = levels.members(len(levels.names))
            totals = np.array([everyone.sum(axis=1), *(everyone @ each.middle for each in amounts)])
            top = parts.by_size(totals[1])[:1000]
            chart = Chart(
                "bars",
                f"Total {amounts[0].name}",
                [levels.names[each] for each in top[:MOST_LEVELS]],
                [Series(amounts[0].name, totals[1, top[:MOST_LEVELS]].tolist())],
                "count",
            )
            columns: dict[str, Format] = {"Value": "text", "Items": "count"}
            columns |= {f"Total {each.name}": "count" for each in amounts}
            table = Table(columns, [[levels.names[each], *totals[:, each]] for each in top])
            self.document.sections.append(
                Section("totals", f"Totals by {column}", "By the midpoint of each range.", [chart], table)
            )
        listed = {level_key(name): group for name, group in self.options.get("list", {}).items()}
        groups = levels_of([listed.get(level_key(name), "") for name in levels.names])
        if groups.names:
            levels = Levels(groups.names, np.where(levels.codes < 0, -1, groups.codes[levels.codes]))
            names, members = levels.names[:MOST_LEVELS], levels.members(MOST_LEVELS)
            text = f"Your groups of {column}. {count(int((levels.codes < 0).sum()), 'item')} in no group."
            self._split("group", "By group", text, names, members)
        elif column in (self.rows.source_column, "author"):
            # One funder is one cluster, which leaves nothing to test it by.
            self.document.assumptions.append(f"To test differences by {column}, put them in groups.")
            return
        self.differences.test(
            "Group" if groups.names else column, names, members, (levels.codes >= 0).astype(float)
        )
        self.groups = {name: levels.codes == code for code, name in enumerate(names)}

    def _by_audience(self, trait: str, column: str, reach: metadata.Amounts | None) -> None:
        try:
            audience = metadata.read_audience(self.rows, trait, column)
        except Refused as refusal:
            self.document.assumptions.append(f"{named(column)} was left out: {refusal}")
            return
        weighted: csr_array[np.float64, tuple[int, int]] = csr_array(
            audience.parts * (reach.middle if reach else np.ones(len(self.rows)))
        )
        known = [
            each
            for each in parts.by_size(weighted.sum(axis=1))
            if audience.names[each].casefold() != "unknown"
        ]
        if not known:
            return
        top = (
            known[:MOST_LEVELS]
            if trait == "region"
            else sorted(known[:MOST_LEVELS], key=lambda each: audience.names[each])
        )
        names, what = [audience.names[each] for each in top], reach.name if reach else "delivery"
        text = f"Each label's share of the {what} that went to an audience."
        text += f" Left out: {count(audience.missing, 'item')} with no figures." if audience.missing else ""
        self._split(trait, f"By {trait}", text, names, weighted[top])
        self.differences.test(trait.capitalize(), names, weighted[top], weighted[known].sum(axis=0))


def _leaders(measures: dict[str, list[Estimate]], labels: list[str]) -> str:
    leads: dict[str, list[str]] = {}
    for name, estimates in measures.items():
        label, share = max(zip(labels, estimates, strict=True), key=lambda each: each[1].value or 0)
        if share.value is not None:
            leads.setdefault(label, []).append(f"{in_words(share)} of {name}")
    return "; ".join(f"{named(label)} leads with {', '.join(said)}" for label, said in leads.items()) + "."
