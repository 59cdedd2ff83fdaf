"""Imports answers, and forms gold or disputes from them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, partial

from annotation.codebooks.choices import Choices, LabelSet, pack, unpack
from annotation.codebooks.queries import codebook_of
from annotation.columns import ANSWER_COLUMNS, ITEM_COLUMNS
from annotation.corpus.batch import Batch
from annotation.corpus.import_options import Options
from annotation.corpus.item_rows import ItemRows
from annotation.corpus.label_rows import AnswerRow, as_answers, item_in, read_answer, read_labels
from annotation.corpus.tables import Row, Table
from annotation.corpus.wide_answers import REMEDY
from annotation.database import chunks
from annotation.errors import Refused
from annotation.folding import fold
from annotation.labelstudio.people import unify_annotators
from annotation.models import Answer, Project
from annotation.review import gold
from annotation.review.verdicts import (
    UNFINISHED,
    Cause,
    Source,
    Verdict,
    Verdicts,
    is_ruling,
    judge,
    news,
    reconcile,
)
from annotation.rounds.answers import latest_answers
from annotation.wording import count, listing, quote
from learning.codebook import Question


class AnswerImporter:
    def __init__(self, project: Project, table: Table, options: Options) -> None:
        self.project, self.table, self.options = project, table, options
        self.codebook = codebook_of(project)
        self.wide = as_answers(table, options.annotators, [question.name for question in self.codebook.asked])
        table.require("item_id", "id", "text")
        self.items = ItemRows(project, table, ANSWER_COLUMNS, options.date_order)
        self.read_labels = cache(self._read_labels)
        self.names: dict[str, str] = {}
        self.answers: dict[tuple[int, str], dict[int, LabelSet]] = defaultdict(dict)
        self.last_rows: dict[tuple[int, str], AnswerRow] = {}
        self.fold = cache(fold)
        self.repeats = self.empty = 0

    def _question(self, name: str) -> Question:
        if name:
            return self.codebook.question_named(name)
        asked = self.codebook.asked
        for question in asked:
            if len(asked) == 1 or fold(question.name) == "label":
                return question
        raise Refused(
            f"add a question column, or name one (--question), since the project asks"
            f" {listing(quote(q.name) for q in asked)}."
        )

    def _read_labels(self, name: str, cell: str) -> tuple[int, LabelSet]:
        question = self._question(name)
        return question.id, read_labels(self.codebook, question, cell)

    def read(self, line: int, row: Row) -> None:
        answer = read_answer(self.table, row)
        # A platform's export describes its tasks, also those that nobody has answered.
        item = row if self.table.platform else {name: row[name] for name in ITEM_COLUMNS if name in row}
        item["id"] = item_in(self.table, row)
        if answer is None:
            if self.table.platform:
                self.items.find(line, item, repeats=True)
            else:
                self.empty += 1
            return
        try:
            question, labels = self.read_labels(answer.question or self.options.question, answer.label)
        except Refused as fault:
            if self.wide is None:
                raise
            remedy = "" if self.options.annotators else f" If that is no annotator: {REMEDY}"
            raise Refused(f"under {quote(answer.annotator)}, {fault}{remedy}") from fault
        key = (self.items.find(line, item, repeats=True)[1], self.fold(answer.annotator))
        if key[0] in self.items.erased:
            return
        self.names.setdefault(key[1], answer.annotator)
        self.repeats += question in self.answers[key]
        self.answers[key][question] = labels
        self.last_rows[key] = answer

    def stage(self, batch: Batch) -> list[str]:
        if self.empty and not self.answers:
            raise Refused(f'{self.table.name} has no labels under "label".')
        leads = batch.leads()
        if self.table.platform:
            unify_annotators(
                self.project, self.options.users, [(leads[group], name) for group, name in self.answers]
            )
        members = batch.members(self.names.values())
        packed = cache(lambda choices: pack(dict(choices)))
        stored = latest_answers(self.project)
        imported = latest_answers(self.project, assignment__isnull=True)
        rows = []
        added: dict[int, dict[int, Choices]] = defaultdict(dict)
        doubted: set[int] = set()
        for key, choices in self.answers.items():
            item, member = leads[key[0]], members[key[1]]
            now, by_file = (
                self._choices(stored.get((item, member))),
                self._choices(imported.get((item, member))),
            )
            if choices.items() <= now.items() or choices.items() <= by_file.items():
                continue
            answer = self.last_rows[key]
            choices = self._merged(now, choices, answer)
            rows.append(
                (
                    item,
                    member,
                    packed(tuple(choices.items())),
                    answer.independent,
                    answer.doubt,
                    answer.comment,
                )
            )
            if answer.independent:
                added[item][member] = choices
                if answer.doubt:
                    doubted.add(item)
        columns = ("item_id", "member_id", "labels", "independent", "doubt", "comment")
        batch.stage(Answer, columns, rows, len(rows), codebook_version=self.project.codebook_version)
        batch.stage_gold(added, partial(self._plan, added, doubted))
        notes = [f"Added {count(len(rows), 'answer')}.", *batch.gold_outcome()] if rows else []
        if self.repeats:
            notes.append(
                f"{count(self.repeats, 'row')} repeated a person's answer to a text; the last one counts."
            )
        if self.empty:
            notes.append(f"{count(self.empty, 'row')} had no label.")
        return notes + (self.wide.notes if self.wide else [])

    def _merged(self, stored: Choices, given: Choices, answer: AnswerRow) -> dict[int, LabelSet]:
        choices = {**stored, **given}
        for question in self.codebook.asked:
            if question.is_ruled_out(choices):
                if question.id in given:
                    raise Refused(
                        f"{answer.annotator} answers {quote(question.name)} for item {quote(answer.item)},"
                        f" but it is asked only when {self.codebook.condition(question)}."
                    )
                choices.pop(question.id, None)
        return choices

    def _choices(self, packed: str | None) -> Choices:
        return self.codebook.resolve_choices(unpack(packed)) if packed else {}

    def _plan(
        self, added: dict[int, dict[int, Choices]], doubted: set[int], items: Collection[int]
    ) -> Iterator[tuple[int, Verdicts]]:
        for some in chunks(items, 10_000):
            standing = gold.standing(self.project, some)
            answers: dict[int, dict[int, Choices]] = defaultdict(dict)
            stored = latest_answers(self.project, some, independent=True)
            for (item, member), packed in stored.items():
                answers[item][member] = unpack(packed)
            for item in some:
                given = list((answers[item] | added[item]).values())
                fresh = judge(self.codebook, given, wanted=1, doubt=item in doubted)
                # A set's gold is often its authors' ruling on the very answers that come with it.
                imported = {q for q, before in standing[item].items() if before.source == Source.IMPORTED}
                fresh = {q: verdict for q, verdict in fresh.items() if verdict.is_gold or q not in imported}
                accepted = reconcile(standing[item], fresh, _rests_on_answers, is_ruling)
                yield item, news(self.codebook, standing[item], accepted)


def _rests_on_answers(verdict: Verdict) -> bool:
    """A round's disagreement stays, since it may rest on a validator's answer, which is not blind."""
    is_from_files = verdict.cause == Cause.DISAGREEMENT and verdict.draw is None
    return verdict.source in (Source.SINGLE, Source.UNANIMOUS) or verdict.cause in UNFINISHED or is_from_files
