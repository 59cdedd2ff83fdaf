"""Imports gold, weighing it against what already stands."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial

from annotation.codebooks.choices import LabelSet
from annotation.codebooks.queries import codebook_of
from annotation.columns import column_key, own_columns
from annotation.corpus.batch import Batch
from annotation.corpus.import_options import Options
from annotation.corpus.item_rows import ItemRows
from annotation.corpus.label_rows import is_test_row, read_labels
from annotation.corpus.tables import Row, Table
from annotation.database import chunks
from annotation.errors import Refused
from annotation.models import Draw, Project
from annotation.review import gold
from annotation.review.verdicts import (
    NOT_ASKED,
    Cause,
    Source,
    State,
    Verdict,
    Verdicts,
    dispute,
    news,
)
from annotation.wording import count, listing, quote
from learning.sampling import group_inclusion

# Among the claims of rows, whose ids are never empty: the labels from people that a file contradicted.
PEOPLE = ""
Declared = tuple[int, float | None, int]
"""An item, the probability of its draw, and how many of its group's rows were drawn."""
Labels = tuple[tuple[int, LabelSet], ...]
Claim = tuple[str, Labels]
"""A row's id, and its labels by question."""


def by_question(claims: Iterable[Claim]) -> dict[int, dict[str, set[LabelSet]]]:
    """Question -> row id -> the label sets that the file gives it."""
    found: dict[int, dict[str, set[LabelSet]]] = {}
    for key, choices in claims:
        for question, labels in choices:
            found.setdefault(question, {}).setdefault(key, set()).add(labels)
    return found


class GoldImporter:
    def __init__(self, project: Project, table: Table, options: Options) -> None:
        self.project, self.table, self.options = project, table, options
        self.codebook = codebook_of(project)
        self.questions = {column_key(question.name): question for question in self.codebook.asked}
        if len(self.questions) == 1 and not self.questions.keys() & self.table.columns.keys():
            self.questions["label"] = self.codebook.asked[0]
        self.table.require("id", "text")
        self.table.require(*self.questions)
        not_metadata = {*self.questions, *own_columns(self.questions)}
        self.items = ItemRows(project, table, not_metadata, options.date_order)
        self.read_labels = cache(
            lambda column, cell: read_labels(self.codebook, self.questions[column], cell)
        )
        self.claims: dict[int, list[Claim]] = {}  # by group
        self._shared: dict[Labels, Labels] = {}
        self.tests: set[int] = set()
        self.row_count = self.unlabelled = 0

    def read(self, line: int, row: Row) -> None:
        choices: dict[int, LabelSet] = {}
        for column, question in self.questions.items():
            if column in row and question.id not in choices:
                choices[question.id] = self.read_labels(column, row[column])
                if question.is_ruled_out(choices):
                    raise Refused(
                        f"{quote(question.name)} is asked only when {self.codebook.condition(question)}."
                    )
        is_test = is_test_row(row)
        key, group = self.items.find(line, row)
        if group in self.items.erased:
            return
        labels = tuple(choices.items())
        self.claims.setdefault(group, []).append((key, self._shared.setdefault(labels, labels)))
        if is_test:
            self.tests.add(group)
        self.row_count += 1
        self.unlabelled += not choices

    def stage(self, batch: Batch) -> list[str]:
        if self.row_count and self.unlabelled == self.row_count:
            raise Refused(f"{self.table.name} has no labels under {listing(map(quote, self.questions))}.")
        leads = batch.leads()
        claims = {leads[group]: rows for group, rows in self.claims.items()}

        def plan(items: Collection[int]) -> Iterator[tuple[int, Verdicts]]:
            for some in chunks(items, 10_000):
                standing = gold.standing(self.project, some)
                for item in some:
                    weighed = {
                        question: self._weigh(rows, standing[item].get(question, NOT_ASKED))
                        for question, rows in by_question(claims[item]).items()
                    }
                    yield item, news(self.codebook, standing[item], weighed)

        batch.stage_gold(claims, plan)
        tests = [(leads[group], None, 1) for group in self.tests]
        joined = self._declare(batch, Draw.Strategy.IMPORTED_TEST, tests, gold.test_items(self.project))
        if self.options.random_sample:
            sampled = Draw.of(self.project).filter(strategy=Draw.Strategy.IMPORTED_RANDOM)
            self._declare(
                batch,
                Draw.Strategy.IMPORTED_RANDOM,
                self._sample(leads),
                sampled.values_list("item_id", flat=True),
            )
        notes = batch.gold_outcome()
        if joined:
            notes.append(f"{count(joined, 'item')} joined the test set.")
        if self.unlabelled:
            notes.append(f"{count(self.unlabelled, 'row')} had no label.")
        return notes

    def _weigh(self, rows: dict[str, set[LabelSet]], before: Verdict) -> Verdict:
        """A file may correct what files said of the same row. Any other difference goes to review."""
        if before.is_gold and all(sets == {before.labels} for sets in rows.values()):
            return before
        earlier = json.loads(before.claims) if before.claims else {}
        claims = earlier | {key: sorted(map(list, sets)) for key, sets in rows.items()}
        if claims == earlier and before.state != State.NONE:
            return before
        from_people = before.is_gold and before.source != Source.IMPORTED
        # A conflict that the files do not explain is one with people's answers.
        if from_people or (before.cause == Cause.CONFLICT and len(self._label_sets(earlier)) < 2):
            claims[PEOPLE] = [list(before.labels)]
        label_sets = self._label_sets(claims)
        if len(label_sets) > 1:
            return dispute(Cause.CONFLICT, label_sets)._replace(claims=json.dumps(claims))
        return Verdict(State.GOLD, label_sets.pop(), Source.IMPORTED, claims=json.dumps(claims))

    def _label_sets(self, claims: dict[str, list[list[int]]]) -> set[LabelSet]:
        return {self.codebook.resolve(labels) for sets in claims.values() for labels in sets}

    def _sample(self, leads: dict[int, int]) -> Iterator[Declared]:
        """Gold holds for a whole group, and a sample of rows is likelier to reach a large one."""
        sizes = Counter(group for group, _, _ in self.items.known.values())
        corpus = sizes.total()
        sampled = Counter({group: len({key for key, _ in rows}) for group, rows in self.claims.items()})
        chance = cache(partial(group_inclusion, sample_size=min(sampled.total(), corpus), corpus_size=corpus))
        for group, rows in sampled.items():
            yield leads[group], chance(sizes[group]), rows

    def _declare(self, batch: Batch, strategy: str, draws: Iterable[Declared], already: Iterable[int]) -> int:
        declared = set(already)
        rows = [draw for draw in draws if draw[0] not in declared]
        corpus = {"corpus_items": len(self.items.known), "corpus_groups": self.items.group_count}
        batch.stage(
            Draw, ["item_id", "probability", "sampled_rows"], rows, len(rows), strategy=strategy, **corpus
        )
        return len(rows)
