"""Tests of whether parts of the corpus differ in their labels, for the breakdown."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from analysis.arrays import Floats
from analysis.contrasts import LEVEL, Comparer, holm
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
from annotation.reports.material import Material
from annotation.wording import count
from learning.codebook import Question

Test = dict[str, Any]
NONE_TESTED = "Too few items, funders or authors are in the random sample to test any difference."
MOST_DRAWN = 12
COLUMNS: dict[str, tuple[str, Format]] = {
    "part": ("Part", "text"),
    "against": ("Against", "text"),
    "label": ("Label", "text"),
    "difference": ("Difference (points)", "points"),
    "cohens_h": ("Cohen's h", "number"),
    "t": ("t", "number"),
    "degrees": ("df", "number"),
    "p": ("p", "p"),
    "adjusted_p": ("Adjusted p", "p"),
}


def adjusted(tests: list[Test]) -> list[Test]:
    """The clearest first."""
    tests = sorted(tests, key=lambda test: test["p"])
    return [
        test | {"adjusted_p": p} for test, p in zip(tests, holm([each["p"] for each in tests]), strict=True)
    ]


class Differences:
    """Collects all of a report's tests, since each p-value must allow for the others."""

    def __init__(self, material: Material, question: Question) -> None:
        self.comparer = Comparer(material.for_tests(question), material.rows.texts, material.rows.clusters)
        self.labels, self.is_corrected = question.labels, material.is_corrected(question)
        self.tests: list[Test] = []
        self.untested = 0

    def test(self, heading: str, names: list[str], members: csr_array, everyone: Floats) -> None:
        """Each part against the rest. With two parts, that is one test."""
        is_pair = len(names) == 2 and np.isclose(members.sum(), everyone.sum())
        for place, name in enumerate(names[:1] if is_pair else names):
            own = members[[place]].toarray()[0]
            rest = np.where(everyone - own > 1e-9 * everyone, everyone - own, 0)
            if (contrast := self.comparer.compare(own, rest)) is None:
                self.untested += 1
                continue
            about = {"split": heading, "part": name, "against": names[1] if is_pair else "the rest"}
            figures = {"share": contrast.first, "other_share": contrast.second}
            figures |= {key: getattr(contrast, key) for key in ("cohens_h", "t", "degrees", "p")}
            self.tests += [
                about
                | {"label": label.name, "difference": contrast.estimate(column)}
                | {key: float(values[column]) for key, values in figures.items()}
                for column, label in enumerate(self.labels)
                if contrast.error[column] > 1e-9
            ]

    def add_to(self, document: Document) -> None:
        document.figures["differences"] = tests = adjusted(self.tests)
        too_few = (
            f" Not tested, for too few sampled items, funders or authors: {count(self.untested, 'part')}."
        )
        if not tests:
            document.finding += [NONE_TESTED] if self.untested else []
            return
        document.finding.append(self._verdict(tests))
        drawn = tests[:MOST_DRAWN]
        names = [f"{test['part']}: {test['label']}" for test in drawn]
        series = Series.of("Difference", (test["difference"] for test in drawn))
        chart = Chart(
            "dots",
            "Difference in points, with its unadjusted 95% interval",
            names,
            [series],
            "points",
            level=0,
        )
        text = (
            "t-tests of each label's share against that in the rest, with errors clustered by funder or"
            " author and by text, and Holm's correction. A Cohen's h of 0.2 is small, and 0.8 large."
        )
        text += too_few if self.untested else ""
        table = Table.of(COLUMNS, tests)
        document.sections.append(
            Section("differences", "Which differences are real?", text, [chart], table, not self.is_corrected)
        )

    def _verdict(self, tests: list[Test]) -> str:
        real, best = sum(test["adjusted_p"] < LEVEL for test in tests), tests[0]
        if not real:
            return f"None of the {count(len(tests), 'difference')} tested is beyond chance."
        caution = " This counts predictions, so it may come from a classifier that errs more for one of them."
        return (
            f"Beyond chance: {real:,} of {count(len(tests), 'difference')}. The clearest is"
            f" {named(best['label'])} for {named(best['part'])} against {best['against']}:"
            f" {in_words(best['difference'], 'points')} points,"
            f" {p_in_words(best['adjusted_p'])}.{'' if self.is_corrected else caution}"
        )
