"""Labels by amount, by funder or author, by groups of those, and by audience."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from analysis.arrays import Bools, Floats
from analysis.association import associate
from analysis.contrasts import Comparer, holm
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
    p_in_words,
)
from annotation.reports.kinds import parts
from annotation.reports.material import NOT_ACCOUNTED_FOR, Material
from annotation.reports.rows import Levels, level_key, levels_of
from annotation.wording import count
from learning.codebook import Question

MOST_LEVELS = 12
MOST_CLOUDS = 12
MOST_DIFFERENCES_DRAWN = 12
LEVEL = 0.05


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
        self.tests: list[dict[str, Any]] = []
        self.untested = 0
        self.samples: dict[str, Bools] = {"All items": np.ones(len(self.rows), bool)}

    def _some_column(self) -> str | None:
        few = (name for name, cells in self.rows.profile.items() if 2 <= len(set(cells)) <= MOST_LEVELS)
        return next(
            (
                name
                for name in few
                if column_key(name)
                not in ("label", "split", *(column_key(q.name) for q in self.material.codebook.asked))
            ),
            None,
        )

    def build(self) -> Document:
        material, rows, document = self.material, self.rows, self.document
        chosen = self.options.get("measure")
        measures = (
            metadata.default_measures(rows)
            if chosen is None
            else []
            if chosen in ("count", "share")
            else [chosen]
        )
        audiences = {
            trait: name for trait, key in metadata.AUDIENCES.items() if (name := rows.column_named(key))
        }
        wanted = [*audiences.values(), *(c for name in measures for c in metadata.amount_columns(rows, name))]
        rows.read(
            *(column for column in (*wanted, self.by, rows.source_column) if column and column != "author")
        )
        amounts = [metadata.read_amounts(rows, name) for name in measures]
        self.comparer = Comparer(material.for_tests(self.question), rows.texts, rows.clusters)
        document.basis = material.basis(self.question)
        document.assumptions = [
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
        self._differences()
        self._association()
        counted = material.counted(self.question)
        largest = parts.by_size((material.whole @ counted[:, :-1])[0])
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
        text = f"The {len(names)} with most items, of {len(levels.names):,}."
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
        self._test("Group" if groups.names else column, names, members, (levels.codes >= 0).astype(float))
        self.samples |= {
            name: levels.codes == code for code, name in enumerate(names) if name not in self.samples
        }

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
        self._test(trait.capitalize(), names, weighted[top], weighted[known].sum(axis=0))

    def _test(self, heading: str, names: list[str], members: csr_array, everyone: Floats) -> None:
        """Each part against the rest. With two parts, that is one test."""
        is_pair = len(names) == 2 and np.isclose(members.sum(), everyone.sum())
        for place, name in enumerate(names[:1] if is_pair else names):
            own = members[[place]].toarray()[0]
            rest = np.where(everyone - own > 1e-9 * everyone, everyone - own, 0)
            if (contrast := self.comparer.compare(own, rest)) is None:
                self.untested += 1
                continue
            figures = {
                "share": contrast.first,
                "other_share": contrast.second,
                "cohens_h": contrast.cohens_h,
                "t": contrast.t,
                "degrees": contrast.degrees,
                "p": contrast.p,
            }
            self.tests += [
                {
                    "split": heading,
                    "part": name,
                    "against": names[1] if is_pair else "the rest",
                    "label": label,
                    "difference": contrast.estimate(column),
                }
                | {key: float(values[column]) for key, values in figures.items()}
                for column, label in enumerate(self.labels)
                if contrast.error[column] > 1e-9
            ]

    def _differences(self) -> None:
        tests = _adjusted(self.tests)
        self.document.figures["differences"] = tests
        too_few = (
            f" Not tested, for too few sampled items, funders or authors: {count(self.untested, 'part')}."
            if self.untested
            else ""
        )
        if not tests:
            self.document.finding += [f"No difference could be tested.{too_few}"] if self.untested else []
            return
        real = [test for test in tests if test["adjusted_p"] < LEVEL]
        verdict = f"None of the {len(tests):,} differences tested is beyond chance."
        if real:
            best = real[0]
            verdict = (
                f"Beyond chance: {len(real):,} of {count(len(tests), 'difference')}. The clearest is"
                f" {named(best['label'])} for"
                f" {named(best['part'])} against {best['against']}: {in_words(best['difference'], 'points')}"
                f" points, {p_in_words(best['adjusted_p'])}."
            )
        if real and not self.is_corrected:
            verdict += (
                " This counts predictions, so it may come from a classifier that errs more for one of them."
            )
        self.document.finding.append(verdict)
        drawn = tests[:MOST_DIFFERENCES_DRAWN]
        chart = Chart(
            "dots",
            "Difference in share, with its unadjusted 95% interval",
            [f"{test['part']}: {test['label']}" for test in drawn],
            [Series.of("Difference", (test["difference"] for test in drawn))],
            "points",
            level=0,
        )
        columns: dict[str, Format] = {
            "Part": "text",
            "Against": "text",
            "Label": "text",
            "Difference (points)": "points",
            "Cohen's h": "number",
            "t": "number",
            "df": "number",
            "p": "p",
            "Adjusted p": "p",
        }
        keys = ("part", "against", "label", "difference", "cohens_h", "t", "degrees", "p", "adjusted_p")
        text = (
            "t-tests of each label's share, with errors clustered by funder or author and by text, and"
            " Holm's correction."
            f" A Cohen's h of 0.2 is small, and 0.8 large.{too_few}"
        )
        table = Table(columns, [[test[key] for key in keys] for test in tests])
        self.document.sections.append(
            Section("differences", "Which differences are real?", text, [chart], table, not self.is_corrected)
        )

    def _second_question(self) -> Question | None:
        single = [
            each for each in self.material.codebook.asked if each.kind != "multi" and each != self.question
        ]
        if "against" not in self.options:
            return single[0] if single and self.question.kind != "multi" else None
        other = self.material.question(self.options, "against")
        if other not in single or self.question.kind == "multi":
            raise Refused("A chi-square test needs two different questions that take one label each.")
        return other

    def _association(self) -> None:
        material, rows, other = self.material, self.rows, self._second_question()
        if other is None:
            return
        self.document.options["against"] = other.name
        pair = self.question, other
        is_corrected = all(map(material.is_corrected, pair))
        if is_corrected:
            labels = [
                material.outcomes[each.id].labels & material.outcomes[each.id].has_gold[:, None]
                for each in pair
            ]
            weights = np.minimum(*(material.design(each).weights for each in pair))
        else:
            labels, weights = [material.counted(each)[:, :-1] > 0 for each in pair], np.ones(len(rows.leads))
        weights = weights * labels[0].any(axis=1) * labels[1].any(axis=1)
        first, second = (each.argmax(axis=1) for each in labels)
        clusters, tests = rows.clusters[rows.firsts], []
        for name, members in self.samples.items():
            mass = np.bincount(rows.texts, members, len(weights)) * weights
            if found := associate(first[mass > 0], second[mass > 0], mass[mass > 0], clusters[mass > 0]):
                tests.append({"items": name, **found._asdict()})
        self.document.figures["association"] = tests = _adjusted(tests)
        if not tests:
            self.document.assumptions.append(
                f"There is too little to test {named(self.question.name)} against {named(other.name)}."
            )
            return
        if whole := next((test for test in tests if test["items"] == "All items"), None):
            verdict = "go together" if whole["adjusted_p"] < LEVEL else "show no link beyond chance"
            self.document.finding.append(
                f"{named(self.question.name)} and {named(other.name)} {verdict}: Cramér's V is"
                f" {whole['cramers_v']:.2f}, {p_in_words(whole['adjusted_p'])}."
            )
        table = (labels[0] * (weights * rows.sizes)[:, None]).T @ labels[1]
        table = table / np.where(table.any(axis=1), table.sum(axis=1), np.nan)[:, None]
        chart = Chart(
            "heat",
            f"Share of each row, by {other.name}",
            self.labels,
            [Series(name, table[:, each].tolist()) for each, name in enumerate(parts.label_names(other))],
        )
        columns: dict[str, Format] = {
            "Items": "text",
            "Effective size": "count",
            "Chi-square": "number",
            "df": "count",
            "Cramér's V": "number",
            "p": "p",
            "Adjusted p": "p",
        }
        keys = ("items", "effective_size", "chi_square", "degrees", "cramers_v", "p", "adjusted_p")
        text = (
            f"Chi-square tests{' on the weighted gold alone' if is_corrected else ''}, allowing for"
            " clusters, with Holm's correction."
            " Rare labels are merged until the counts are large enough. Cramér's V runs from 0, no link, to"
            " 1."
        )
        cells = Table(columns, [[test[key] for key in keys] for test in tests])
        title = f"{named(self.question.name)} against {named(other.name)}"
        self.document.sections.append(Section("association", title, text, [chart], cells, not is_corrected))


def _leaders(measures: dict[str, list[Estimate]], labels: list[str]) -> str:
    leads: dict[str, list[str]] = {}
    for name, estimates in measures.items():
        label, share = max(zip(labels, estimates, strict=True), key=lambda each: each[1].value or 0)
        if share.value is not None:
            leads.setdefault(label, []).append(f"{in_words(share)} of {name}")
    return "; ".join(f"{named(label)} leads with {', '.join(said)}" for label, said in leads.items()) + "."


def _adjusted(tests: list[dict[str, Any]]) -> list[dict[str, Any]]:
    tests = sorted(tests, key=lambda test: test["p"])
    return [
        test | {"adjusted_p": p} for test, p in zip(tests, holm([test["p"] for test in tests]), strict=True)
    ]
