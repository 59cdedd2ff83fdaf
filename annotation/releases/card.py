"""A release's dataset card. Its methods come from the project's own records."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.db.models import Count, Max, Min

from annotation.access import Actor
from annotation.agreement.figures import MEASURES
from annotation.agreement.queries import SUBSETS, AgreementView
from annotation.codebooks.queries import codebook_of
from annotation.exports.table import Export
from annotation.models import Answer, Draw, Gold, Participant, Project, Release, Round
from annotation.releases.splits import SHARE, SPLITS, Division
from annotation.rounds.queries import progress_of, strategies_in
from annotation.wording import count, listing

SOURCES = {
    "single": "one person's answer, given without doubt",
    "unanimous": "all answers agreed",
    "validated": "confirmed by someone who had the label in view",
    "adjudicated": "decided by a coordinator",
    "aggregated": "settled by a coordinator with a vote or a model of the annotators",
    "imported": "came from a file; Goldloop has no record of how they were made",
}
DEMO = "This is the demo: its posts are model-written and model-labelled, and its annotators are simulated."
Named = list[dict[str, Any]]


def _plain(text: object) -> str:
    """Users' words, which Markdown must not take for markup."""
    return re.sub(r"([\\`*_\[\]<>|&#~!])", r"\\\1", " ".join(str(text).split()))


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [
        header,
        ["---"] * len(header),
        *([f"{c:,}" if isinstance(c, int) else c for c in row] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _estimate(figures: Mapping[str, Any] | None) -> str:
    if not figures or figures["value"] is None:
        return "undefined"
    interval = "" if figures["low"] is None else f" ({figures['low']:.2f} to {figures['high']:.2f})"
    return f"{figures['value']:.2f}{interval}"


def write_card(
    actor: Actor, release: Release, tables: Mapping[str, Export], division: Division, notes: list[str]
) -> str:
    project = actor.project
    rows = {
        split: [dict(zip(tables[split].columns, row, strict=True)) for row in tables[split].rows]
        for split in SPLITS
    }
    everything = [row for split in SPLITS for row in rows[split]]
    parts = [
        f"# {_plain(project.title)}, release {_plain(release.name)}",
        _plain(codebook_of(project).description),
        DEMO * settings.IS_DEMO,
        f"{count(len(everything), 'labelled item')}, frozen on {release.created_at:%Y-%m-%d} with Goldloop"
        f" {version('goldloop')}, under version {release.codebook_version} of the codebook.",
        "## Contents",
        *_contents(release, rows, notes),
        "## Labels",
        *_labels(project, rows),
        "## Methods",
        "### People",
        _people(project, release),
        "### Rounds and sampling",
        *_rounds(project),
        "### Agreement",
        *_agreement(actor),
        "### How labels became gold",
        *_settling(project, everything),
        "### Splits",
        _splits(project, division),
    ]
    return "\n" + "\n\n".join(filter(None, parts)) + "\n"


def _contents(release: Release, rows: Mapping[str, Named], notes: list[str]) -> Iterator[str]:
    yield _table(
        ("File", "Holds"),
        [
            *(
                (f"`data/{split}.parquet`", f"{count(len(rows[split]), 'row')} of gold, with provenance")
                for split in SPLITS
            ),
            ("`data/answers.parquet`", "each person's answers to these items, with soft labels"),
            ("`jsonl/`", "the same tables as JSON lines"),
            ("`codebook.yaml`", "the questions, labels and definitions"),
            ("`SHA256SUMS`", "checksums, for `sha256sum -c`"),
        ],
    )
    yield 'Load it with `datasets.load_dataset("FOLDER")`. Add `"answers"` for the answers.'
    if not release.with_texts:
        yield "Texts, authors, metadata and comments are left out. Each item is given by its id."
    yield "Equal texts were labelled once, and count here once for each row; see `duplicate_of`." * any(
        row["duplicate_of"] for split in SPLITS for row in rows[split]
    )
    yield " ".join(notes)


def _labels(project: Project, rows: Mapping[str, Named]) -> Iterator[str]:
    codebook = codebook_of(project)
    for question in codebook.asked:
        kind = {"single": "one label", "multi": "any number of labels", "ordinal": "one label on a scale"}[
            question.kind
        ]
        condition = f", asked when {_plain(codebook.condition(question))}" if question.when else ""
        yield f"**{_plain(question.name)}**: {kind}{condition}. {_plain(question.prompt)}".strip()
        tallies = [
            Counter(name for row in rows[split] for name in _names(row[question.name])) for split in SPLITS
        ]
        yield _table(
            ("Label", *SPLITS),
            [
                (_plain(label.name), *(tally[label.name] for tally in tallies))
                for label in codebook.scale(question)
            ],
        )


def _names(cell: str | list[str] | None) -> list[str]:
    return [cell] if isinstance(cell, str) else cell or []


def _people(project: Project, release: Release) -> str:
    given = Answer.of(project).filter(skipped=False, known=False, revision=1)
    here = given.exclude(assignment=None).aggregate(
        people=Count("member", distinct=True),
        answers=Count("id"),
        first=Min("created_at"),
        last=Max("created_at"),
    )
    outside = given.filter(assignment=None).aggregate(
        people=Count("member", distinct=True), answers=Count("id")
    )
    marks = Counter(Participant.objects.filter(round__project=project).values_list("passed", flat=True))
    sentences = []
    if here["answers"]:
        sentences.append(
            f"{count(here['people'], 'annotator')} gave {count(here['answers'], 'answer')} in rounds, from"
            f" {here['first']:%Y-%m-%d} to {here['last']:%Y-%m-%d}."
        )
        seen = (
            Answer.of(project).filter(skipped=False, known=False, independent=False).exclude(assignment=None)
        )
        if informed := seen.values("assignment").distinct().count():
            sentences.append(
                f"For {informed:,} of these, other labels were in view at some point; the rest were blind."
            )
        else:
            sentences.append("All were blind to others' answers, to gold and to the model.")
    if outside["answers"]:
        sentences.append(
            f"Files gave {count(outside['answers'], 'answer')} by {count(outside['people'], 'annotator')}."
        )
    if marks[True] or marks[False]:
        sentences.append(
            f"Qualification was passed {count(marks[True], 'time')} and failed {count(marks[False], 'time')}."
        )
    if sentences and release.pseudonymised:
        sentences.append("Annotators' names are replaced by pseudonyms.")
    return " ".join(sentences) or "No answers were recorded in this project."


def _rounds(project: Project) -> Iterator[str]:
    grouping = (
        f", {project.group_count:,} of them distinct; equal texts were labelled once"
        * project.groups_duplicates
    )
    yield f"The corpus had {count(project.item_count, 'item')}{grouping}."
    rounds = progress_of(list(project.rounds.exclude(status=Round.Status.DRAWING).order_by("number")))
    if not rounds:
        yield "No rounds were run."
        return
    yield _table(
        ("Round", "Kind", "Items", "Drawn by", "People per item", "Answers", "Status"),
        [
            (
                each.round.number,
                each.round.get_kind_display() + ", with suggestions" * each.round.suggestions,
                each.round.size,
                listing(f"{title.lower()} ({items:,})" for title, items in strategies_in(each.round)),
                f"{each.round.overlap}"
                + f" on {each.round.overlap_share:.0%}" * (each.round.overlap_share < 1),
                each.answers,
                each.round.status,
            )
            for each in rounds
        ],
    )
    yield (
        "Only items with an `inclusion_probability` were drawn at random. The others were chosen, so label"
        " shares among them do not estimate those of the corpus."
    )


def _agreement(actor: Actor) -> Iterator[str]:
    parts = {"": "All blind answers", **SUBSETS, "validation": "With the earlier label in view"}
    measures = [name for name in MEASURES if name != "weighted_cohen"]
    rows = [
        (_plain(question), title, each["items"], *(_estimate(each.get(name)) for name in measures))
        for question, figures in AgreementView(actor).as_json()["questions"].items()
        for part, title in parts.items()
        if (each := figures.get(part) if part else figures) and each["items"]
    ]
    if not rows:
        yield "No item was answered by two people, so agreement is unknown."
        return
    yield "Over all of the project's items with two or more answers, before review, with 95% intervals."
    yield _table(("Question", "Answers", "Items", *(MEASURES[name][0] for name in measures)), rows)


def _settling(project: Project, rows: Named) -> Iterator[str]:
    names = [question.name for question in codebook_of(project).asked]
    tallies = [Counter(row[f"{name}_source"] for row in rows) for name in names]
    yield _table(
        ("Source", "Meaning", *map(_plain, names)),
        [
            (f"`{source}`", meaning, *(tally[source] for tally in tallies))
            for source, meaning in SOURCES.items()
            if any(tally[source] for tally in tallies)
        ],
    )
    raised = (
        Gold.of(project)
        .filter(state=Gold.State.DISPUTED)
        .values_list("cause")
        .annotate(Count("item", distinct=True))
    )
    causes = [
        f"{Gold.Cause(cause).label.lower()} ({count(items, 'item')})"
        for cause, items in raised.order_by("cause")
    ]
    yield (
        f"Items went to review for these causes: {'; '.join(causes)}." if causes else "No item was disputed."
    )
    bulk = Gold.of(project).filter(source=Gold.Source.AGGREGATED, event__undone_by=None, event__undoes=None)
    if rules := sorted(set(bulk.values_list("reason", flat=True))):
        yield f"Disputes were settled in bulk by: {'; '.join(rules)}."


def _splits(project: Project, division: Division) -> str:
    origins = dict(Draw.of(project).values_list("strategy").annotate(Count("id")))
    drawn, declared = origins.get(Draw.Strategy.TEST, 0), origins.get(Draw.Strategy.IMPORTED_TEST, 0)
    ways = [f"drawn at random from a reserved {project.test_share:.0%} of the corpus"] * bool(drawn)
    ways += ["marked as test items in an imported file"] * bool(declared)
    test = (
        f"The test split holds items {' or '.join(ways)}. The project's models never trained on them."
        if division.has_own_test_set
        else f"The project had no test gold, so the test split is about {SHARE:.0%} of the gold,"
        " by a hash of the text. It is not a random sample of the corpus, and the project's own models may"
        " have trained on it."
    )
    left_out = f" Left out {count(division.left_out, 'training row')} with the text of a test item." * bool(
        division.left_out
    )
    return (
        f"{test} The validation split is about {SHARE:.0%} of the gold that remains, by a hash of the"
        " text. No text is in two splits, even apart from case, spacing, links, mentions and context."
        + left_out
    )
