"""Whether two questions' labels go together, for the breakdown."""

import numpy as np

from analysis.arrays import Bools, Floats
from analysis.association import associate
from analysis.contrasts import LEVEL
from annotation.errors import Refused
from annotation.reports.catalogue import Options
from annotation.reports.document import Chart, Document, Format, Section, Series, Table, named, p_in_words
from annotation.reports.kinds.differences import adjusted
from annotation.reports.kinds.parts import label_names
from annotation.reports.material import Material
from learning.codebook import Question

EVERYTHING = "All items"
COLUMNS: dict[str, tuple[str, Format]] = {
    "items": ("Items", "text"),
    "effective_size": ("Effective size", "count"),
    "chi_square": ("Chi-square", "number"),
    "degrees": ("df", "count"),
    "cramers_v": ("Cramér's V", "number"),
    "p": ("p", "p"),
    "adjusted_p": ("Adjusted p", "p"),
}


def _second_question(material: Material, question: Question, options: Options) -> Question | None:
    fitting = [
        each
        for each in material.codebook.asked
        if each != question and "multi" not in (each.kind, question.kind)
    ]
    if "against" not in options:
        return next(iter(fitting), None)
    other = material.question(options, "against")
    if other not in fitting:
        raise Refused("A chi-square test needs two different questions that take one label each.")
    return other


def _labels(material: Material, question: Question, is_corrected: bool) -> tuple[Bools, Floats]:
    """Each text's label and weight. Gold alone is free of errors that the two classifiers share."""
    if is_corrected:
        outcomes = material.outcomes[question.id]
        return outcomes.labels, material.design(question).weights * (
            outcomes.has_gold & outcomes.labels.any(axis=1)
        )
    labels = material.counted(question)[:, :-1] > 0
    return labels, labels.sum(axis=1, dtype=np.float64)


def add_association(
    document: Document, material: Material, question: Question, options: Options, groups: dict[str, Bools]
) -> None:
    """Tests in the whole corpus, and in each of the `groups` of rows."""
    rows, other = material.rows, _second_question(material, question, options)
    if other is None:
        return
    document.options["against"] = other.name
    is_corrected = material.is_corrected(question) and material.is_corrected(other)
    (first, weights), (second, other_weights) = (
        _labels(material, each, is_corrected) for each in (question, other)
    )
    weights, found = np.minimum(weights, other_weights), []
    columns = first.argmax(axis=1), second.argmax(axis=1), rows.clusters[rows.firsts]
    for name, members in [(EVERYTHING, np.ones(len(rows), bool)), *groups.items()]:
        mass = np.bincount(rows.texts, members, len(weights)) * weights
        one, another, clusters = (each[mass > 0] for each in columns)
        if association := associate(one, another, mass[mass > 0], clusters):
            found.append({"items": name, **association._asdict()})
    document.figures["association"] = tests = adjusted(found)
    title = f"{named(question.name)} against {named(other.name)}"
    if not tests:
        document.assumptions.append(f"There is too little to test {title}.")
        return
    if whole := next((test for test in tests if test["items"] == EVERYTHING), None):
        verdict = "go together" if whole["adjusted_p"] < LEVEL else "show no link beyond chance"
        document.finding.append(
            f"{'' if is_corrected else 'Counting predictions, '}{named(question.name)} and"
            f" {named(other.name)} {verdict}: Cramér's V is {whole['cramers_v']:.2f},"
            f" {p_in_words(whole['adjusted_p'])}."
        )
    table = (first * (weights * rows.sizes)[:, None]).T @ second
    table /= np.where(table.any(axis=1), table.sum(axis=1), np.nan)[:, None]
    series = [Series(name, table[:, each].tolist()) for each, name in enumerate(label_names(other))]
    chart = Chart("heat", f"Share of each row, by {other.name}", label_names(question), series)
    text = (
        f"Chi-square tests{' on the weighted gold alone' if is_corrected else ''}, allowing for clusters,"
        " with Holm's correction. Rare labels are merged until the counts are large enough. Cramér's V runs"
        " from 0, no link, to 1."
    )
    document.sections.append(
        Section("association", title, text, [chart], Table.of(COLUMNS, tests), not is_corrected)
    )
