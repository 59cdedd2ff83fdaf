"""One importer for each kind of file. `read` checks a row and writes nothing; `stage` fills a batch."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from annotation.codebooks.choices import Choices, LabelSet, pack, unpack
from annotation.codebooks.queries import codebook_of
from annotation.columns import ITEM_COLUMNS, column_key, own_columns
from annotation.corpus.batch import Batch
from annotation.corpus.dates import DateOrder
from annotation.corpus.item_rows import ItemRows
from annotation.corpus.label_rows import answer_table, is_test_row, read_answer, read_labels
from annotation.corpus.tables import Row, Table
from annotation.database import writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import Answer, Draw, Member, Project
from annotation.review import gold
from annotation.review.verdicts import (
    NOT_ASKED,
    Cause,
    Source,
    State,
    Verdict,
    Verdicts,
    dispute,
    judge,
    news,
    reconcile,
)
from annotation.rounds.answers import latest_answers
from annotation.wording import count, listing, quote
from learning.codebook import Question


@dataclass(frozen=True)
class Options:
    kind: str = "items"
    random_sample: bool = False
    skip_empty: bool = False
    date_order: DateOrder | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """Our name for a column -> the file's."""


class ItemImporter:
    def __init__(self, project: Project, path: Path, name: str, options: Options) -> None:
        self.options = options
        self.table = Table(path, ("text", "id"), name, options.columns)
        self.table.require("text")
        self.items = ItemRows(project, self.table, ["duplicate_of"])
        self.empty = 0

    def read(self, line: int, row: Row) -> None:
        if self.options.skip_empty and "text" not in row:
            self.empty += 1
        else:
            self.items.add(line, row)

    def stage(self, batch: Batch) -> list[str]:
        notes = [f"Left out {count(self.empty, 'row')} with no text."] if self.empty else []
        if self.items.repeats:
            notes.append(f"{count(self.items.repeats, 'row')} had the id and text of an item already there.")
        return notes


class GoldImporter:
    def __init__(self, project: Project, path: Path, name: str, options: Options) -> None:
        self.project, self.options = project, options
        self.codebook = codebook_of(project)
        self.questions = {column_key(question.name): question for question in self.codebook.asked}
        self.table = Table(path, ("id", "text", *self.questions), name, options.columns)
        if len(self.questions) == 1 and not self.questions.keys() & self.table.columns.keys():
            self.questions["label"] = self.codebook.asked[0]
        self.table.require("id", "text")
        self.table.require(*self.questions)
        self.items = ItemRows(project, self.table, {*self.questions, *own_columns(self.questions)})
        self.read_labels = cache(
            lambda column, cell: read_labels(self.codebook, self.questions[column], cell)
        )
        # group -> question -> row id -> the label sets that this file gives it
        self.claims: dict[int, dict[int, dict[str, set[LabelSet]]]] = {}
        self.tests: set[int] = set()
        self.row_count = self.unlabelled = 0

    def read(self, line: int, row: Row) -> None:
        choices: dict[int, LabelSet] = {}
        for column, question in self.questions.items():
            if column in row and question.id not in choices:
                choices[question.id] = self.read_labels(column, row[column])
                if question.when and question.when.keys() <= choices.keys() and not question.applies(choices):
                    raise Refused(
                        f"{quote(question.name)} is asked only when {self.codebook.condition(question)}."
                    )
        is_test = is_test_row(row)
        key, group = self.items.find(line, row)
        by_question = self.claims.setdefault(group, {})
        for question_id, labels in choices.items():
            by_question.setdefault(question_id, {}).setdefault(key, set()).add(labels)
        if is_test:
            self.tests.add(group)
        self.row_count += 1
        self.unlabelled += not choices

    def stage(self, batch: Batch) -> list[str]:
        if self.row_count and self.unlabelled == self.row_count:
            raise Refused(f"{self.table.name} has no labels under {listing(map(quote, self.questions))}.")
        leads = batch.leads()
        claims = {leads[group]: by_question for group, by_question in self.claims.items()}
        changed: dict[int, Verdicts] = {}

        def plan(items: Collection[int]) -> Iterator[tuple[int, Verdicts]]:
            standing = gold.standing(self.project, items)
            for item in items:
                weighed = {
                    q: self._weigh(rows, standing[item].get(q, NOT_ASKED)) for q, rows in claims[item].items()
                }
                changed[item] = news(self.codebook, standing[item], weighed)
                yield item, changed[item]

        batch.stage_gold(claims, plan)
        tests = self._declare(
            batch, Draw.Strategy.IMPORTED_TEST, [leads[group] for group in self.tests], None
        )
        if self.options.random_sample and self.row_count:
            probability = min(self.row_count / (self.project.item_count + len(self.items.new)), 1)
            self._declare(batch, Draw.Strategy.IMPORTED_RANDOM, claims, probability)
        notes = _outcome(changed.values())
        if tests:
            notes.append(f"{count(tests, 'item')} joined the test set.")
        if self.unlabelled:
            notes.append(f"{count(self.unlabelled, 'row')} had no label.")
        return notes

    def _weigh(self, rows: dict[str, set[LabelSet]], before: Verdict) -> Verdict:
        """A file may correct what files said of the same row. Any other difference goes to review."""
        earlier = json.loads(before.claims) if before.claims else {}
        claims = earlier | {key: sorted(map(list, sets)) for key, sets in rows.items()}
        from_people = before.is_gold and before.source != Source.IMPORTED
        if claims == earlier or (from_people and all(sets == {before.labels} for sets in rows.values())):
            return before
        label_sets = {self.codebook.resolve(labels) for sets in claims.values() for labels in sets}
        if from_people:
            label_sets.add(before.labels)
        if len(label_sets) > 1:
            return dispute(Cause.CONFLICT, label_sets)._replace(claims=json.dumps(claims))
        return Verdict(State.GOLD, label_sets.pop(), Source.IMPORTED, claims=json.dumps(claims))

    def _declare(self, batch: Batch, strategy: str, items: Collection[int], probability: float | None) -> int:
        if strategy == Draw.Strategy.IMPORTED_TEST:
            declared = set(gold.test_items(self.project))
        else:
            declared = set(Draw.of(self.project).filter(strategy=strategy).values_list("item_id", flat=True))
        rows = [(item,) for item in items if item not in declared]
        corpus = {
            "corpus_items": self.project.item_count + len(self.items.new),
            "corpus_groups": self.items.group_count,
        }
        batch.stage(Draw, ["item_id"], rows, len(rows), strategy=strategy, probability=probability, **corpus)
        return len(rows)


class AnswerImporter:
    def __init__(self, project: Project, path: Path, name: str, options: Options) -> None:
        self.project = project
        self.codebook = codebook_of(project)
        self.table = answer_table(path, name, options.columns)
        self.items = ItemRows(project, self.table, ())
        self.read_labels = cache(self._read_labels)
        self.names: dict[str, str] = {}
        self.answers: dict[tuple[int, str], dict[int, LabelSet]] = defaultdict(dict)
        self.informed: set[tuple[int, str]] = set()
        self.repeats = self.empty = 0

    def _question(self, name: str) -> Question:
        if name:
            return self.codebook.question_named(name)
        asked = self.codebook.asked
        for question in asked:
            if len(asked) == 1 or fold(question.name) == "label":
                return question
        raise Refused(
            f"add a question column, since the project asks {listing(quote(q.name) for q in asked)}."
        )

    def _read_labels(self, name: str, cell: str) -> tuple[int, LabelSet]:
        question = self._question(name)
        return question.id, read_labels(self.codebook, question, cell)

    def read(self, line: int, row: Row) -> None:
        answer = read_answer(self.table, row)
        if answer is None:
            self.empty += 1
            return
        question, labels = self.read_labels(answer.question, answer.label)
        item = {name: row[name] for name in ITEM_COLUMNS if name in row} | {"id": answer.item}
        key = (self.items.find(line, item, repeats=True)[1], fold(answer.annotator))
        self.names.setdefault(key[1], answer.annotator)
        self.repeats += question in self.answers[key]
        self.answers[key][question] = labels
        if not answer.independent:
            self.informed.add(key)

    def _members(self) -> dict[str, int]:
        with writing():
            members = {fold(name): member for member, name in self.project.members.values_list("id", "name")}
            unknown = [
                Member(project=self.project, name=name)
                for key, name in self.names.items()
                if key not in members
            ]
            return members | {fold(member.name): member.pk for member in Member.objects.bulk_create(unknown)}

    def stage(self, batch: Batch) -> list[str]:
        if self.empty and not self.answers:
            raise Refused(f'{self.table.name} has no labels under "label".')
        leads, members = batch.leads(), self._members()
        stored = latest_answers(self.project)
        imported = latest_answers(self.project, assignment__isnull=True)
        rows = []
        added: dict[int, dict[int, Choices]] = defaultdict(dict)
        for key, choices in self.answers.items():
            item, member = leads[key[0]], members[key[1]]
            now, by_file = (self._choices(answers.get((item, member))) for answers in (stored, imported))
            if not (choices.items() <= now.items() or choices.items() <= by_file.items()):
                rows.append((item, member, pack({**now, **choices}), key not in self.informed))
                if key not in self.informed:
                    added[item][member] = {**now, **choices}
        columns = ("item_id", "member_id", "labels", "independent")
        batch.stage(Answer, columns, rows, len(rows), codebook_version=self.project.codebook_version)
        changed: dict[int, Verdicts] = {}
        batch.stage_gold(added, partial(self._plan, added, changed))
        notes = [f"Added {count(len(rows), 'answer')}.", *_outcome(changed.values())] if rows else []
        if self.repeats:
            notes.append(
                f"{count(self.repeats, 'row')} repeated a person's answer to a text; the last one counts."
            )
        if self.empty:
            notes.append(f"{count(self.empty, 'row')} had no label.")
        return notes

    def _choices(self, packed: str | None) -> Choices:
        return self.codebook.resolve_choices(unpack(packed or ""))

    def _plan(
        self, added: dict[int, dict[int, Choices]], changed: dict[int, Verdicts], items: Collection[int]
    ) -> Iterator[tuple[int, Verdicts]]:
        if not items:
            return
        standing = gold.standing(self.project, items)
        answers: dict[int, dict[int, Choices]] = defaultdict(dict)
        for (item, member), packed in latest_answers(self.project, independent=True).items():
            answers[item][member] = unpack(packed)
        for item in items:
            fresh = judge(self.codebook, list((answers[item] | added[item]).values()), wanted=1)
            changed[item] = news(
                self.codebook, standing[item], reconcile(standing[item], fresh, _rests_on_answers)
            )
            yield item, changed[item]


def _rests_on_answers(verdict: Verdict) -> bool:
    return verdict.source in (Source.SINGLE, Source.UNANIMOUS) or verdict.cause not in (
        "",
        Cause.CONFLICT,
        Cause.DOUBT,
    )


def _outcome(changes: Collection[Verdicts]) -> list[str]:
    settled = sum(any(verdict.is_gold for verdict in verdicts.values()) for verdicts in changes)
    disputes = sum(any(verdict.is_disputed for verdict in verdicts.values()) for verdicts in changes)
    notes = [f"{count(settled, 'item')} got gold."] if settled else []
    return [*notes, f"{count(disputes, 'item')} went to review."] if disputes else notes


Importer = ItemImporter | GoldImporter | AnswerImporter
IMPORTERS: dict[str, type[Importer]] = {
    "items": ItemImporter,
    "answers": AnswerImporter,
    "gold": GoldImporter,
}
