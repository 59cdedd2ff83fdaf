"""What each export holds, and what it leaves out."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import CharField, TextField
from django.db.models.functions import Cast

from annotation.access import READERS, Actor
from annotation.codebooks.choices import LabelSet, unpack, unpack_set
from annotation.codebooks.queries import codebook_of
from annotation.columns import DRAW_COLUMNS, GOLD_SUFFIXES, ITEM_COLUMNS, column_key, own_columns
from annotation.exports.provenance import draws_by_item
from annotation.loop import results
from annotation.models import Answer, Assignment, Draw, Gold, Item
from annotation.review import gold
from annotation.rounds.answers import given_answers
from annotation.rounds.blindness import hidden_items, note_seen
from annotation.wording import count
from learning.codebook import Question

Cells = tuple[Any, ...]


@dataclass
class Export:
    columns: list[str]
    rows: Iterable[Cells]
    size: int
    notes: list[str]
    """What was left out, and why."""


def _timestamp(stored: str) -> str:
    return stored[:19].replace(" ", "T") + "Z"


class Exporter:
    def __init__(self, actor: Actor) -> None:
        actor.require(READERS)
        self.project = actor.project
        self.codebook = codebook_of(self.project)
        self.questions = self.codebook.asked
        self.hidden = set(hidden_items(actor))
        self.names = dict(self.project.members.values_list("id", "name"))
        leads = Item.of(self.project).filter(leads=True)
        self.group_of: dict[int, int] = dict(leads.values_list("id", "group"))
        self.rows_in = Counter(self.group_of.values())
        self.rows_in.update(Item.of(self.project).filter(leads=False).values_list("group", flat=True))
        self.value = cache(self._value)

    def _value(self, question: int, labels: LabelSet | None) -> str | list[str] | None:
        if labels is None:
            return None
        names = self.codebook.names(labels)
        return names if self.codebook.by_id[question].kind == "multi" else names[0]

    def _rows(self, items: Iterable[int]) -> int:
        return sum(self.rows_in[self.group_of[item]] for item in items)

    def _notes(self, *reasons: tuple[int, str, str]) -> list[str]:
        return [f"Left out {count(number, noun)} {reason}." for number, noun, reason in reasons if number]

    def _hidden_note(self, number: int, noun: str = "item") -> tuple[int, str, str]:
        return number, noun, "in an open round that you could still label blind"

    def _metadata_names(self) -> list[str]:
        """Renamed where an import would take them for labels or provenance."""
        questions = [question.name for question in self.questions]
        reserved = {*own_columns(questions), *map(column_key, questions)}
        taken = reserved | set(map(column_key, self.project.columns))
        names = []
        for name in self.project.columns:
            if column_key(name) in reserved:
                while column_key(name) in taken:
                    name = f"original_{name}"
                taken.add(column_key(name))
            names.append(name)
        return names

    def _table(
        self, columns: list[str], groups: Collection[int], cells: Callable[[int], Cells], notes: list[str]
    ) -> Export:
        """Every row of these groups: the item as it came, then what is known of its group."""
        metadata = self._metadata_names() if columns else self.project.columns

        def rows() -> Iterator[Cells]:
            items = Item.of(self.project).annotate(packed=Cast("metadata", TextField())).order_by("id")
            lead_keys: dict[int, str] = {}
            for group, key, *own, packed in items.values_list(
                "group", "key", *ITEM_COLUMNS[1:], "packed"
            ).iterator(5000):
                if group in groups:
                    lead = lead_keys.setdefault(group, key) if self.rows_in[group] > 1 else key
                    others = map(json.loads(packed).get, self.project.columns) if metadata else ()
                    yield (
                        key,
                        *(cell or None for cell in own),
                        *cells(group),
                        None if lead == key else lead,
                        *others,
                    )

        size = sum(self.rows_in[group] for group in groups)
        return Export([*ITEM_COLUMNS, *columns, "duplicate_of", *metadata], rows(), size, notes)

    def items(self) -> Export:
        return self._table([], self.rows_in, lambda group: (), [])

    def gold(self) -> Export:
        settled: dict[int, dict[int, Cells]] = defaultdict(dict)
        others: dict[str, set[int]] = defaultdict(set)
        rows = gold.current(self.project).annotate(at=Cast("created_at", CharField()))
        for item, question, state, labels, source, answers, decider, at, reason, version in rows.values_list(
            "item_id",
            "question",
            "state",
            "labels",
            "source",
            "answers",
            "decided_by_id",
            "at",
            "reason",
            "codebook_version",
        ):
            if item in self.hidden:
                continue
            if state == Gold.State.GOLD:
                provenance = (
                    source,
                    answers,
                    self.names.get(decider),
                    _timestamp(at),
                    reason or None,
                    version,
                )
                settled[item][question] = (self.value(question, unpack_set(labels)), *provenance)
            else:
                others[state].add(item)

        tests, drawn = set(gold.test_items(self.project)), draws_by_item(self.project)
        item_of = {self.group_of[item]: item for item in settled}
        no_gold, not_drawn = (None,) * (1 + len(GOLD_SUFFIXES)), (None,) * len(DRAW_COLUMNS)

        def cells(group: int) -> Cells:
            item = item_of[group]
            each = [settled[item].get(question.id, no_gold) for question in self.questions]
            provenance = (cell for cells in each for cell in cells[1:])
            split = "test" if item in tests else "train"
            return *(cells[0] for cells in each), split, *provenance, *drawn.get(item, not_drawn)

        disputed = others[Gold.State.DISPUTED]
        aside = others[Gold.State.ASIDE] - disputed - settled.keys()
        waiting = set(
            Draw.objects.filter(round__project=self.project, waiting=True).values_list("item_id", flat=True)
        )
        waiting -= {*settled, *disputed, *aside, *self.hidden}
        unlabelled = self.group_of.keys() - {*settled, *disputed, *aside, *waiting, *self.hidden}
        notes = self._notes(
            (self._rows(disputed - settled.keys()), "item", "waiting in review"),
            (self._rows(aside), "item", "set aside in review"),
            (self._rows(waiting), "item", "waiting for answers in an open round"),
            self._hidden_note(self._rows(self.hidden)),
            (self._rows(unlabelled), "item", "not labelled yet"),
        )
        if partly := self._rows(disputed & settled.keys()):
            notes.append(
                f"{count(partly, 'item')} with gold also wait in review on another question, left empty."
            )
        names = [question.name for question in self.questions]
        columns = [
            *names,
            "split",
            *(f"{name}_{suffix}" for name in names for suffix in GOLD_SUFFIXES),
            *DRAW_COLUMNS,
        ]
        return self._table(columns, item_of, cells, notes)

    def answers(self) -> Export:
        details = (
            "assignment__round__number",
            "independent",
            "extra",
            "doubt",
            "comment",
            "seconds",
            "codebook_version",
        )
        stored = given_answers(self.project).annotate(at=Cast("created_at", CharField()))
        latest: dict[tuple[int, int], list[Any]] = {}
        for row in stored.values_list("item_id", "member_id", "labels", *details, "at", named=True).iterator(
            5000
        ):
            # Agreement rests on a person's last blind answer, so it stays beside a later informed one.
            earlier = [] if row.independent else latest.get((row.item_id, row.member_id), [])
            latest[row.item_id, row.member_id] = [*(each for each in earlier if each.independent), row]
        everything = [row for rows in latest.values() for row in rows]
        given = [row for row in everything if row.item_id not in self.hidden]
        answered = Item.objects.filter(id__in=Answer.of(self.project).values("item_id"))

        def rows() -> Iterator[Cells]:
            items = {item: cells for item, *cells in answered.values_list("id", "key", "text", "context")}
            for item, member, packed, *flags, comment, seconds, version, at in given:
                key, text, context = items[item]
                rest = (*flags, comment or None, seconds, version, _timestamp(at), text, context or None)
                for question, labels in unpack(packed).items():
                    name = self.codebook.by_id[question].name
                    yield key, self.names[member], name, self.value(question, labels), *rest

        skips = Assignment.objects.filter(round__project=self.project, state=Assignment.State.SKIPPED)
        known = Answer.of(self.project).filter(known=True, revision=1)
        notes = self._notes(
            (skips.count(), "skip", "with no label"),
            (known.count(), "answer", "to qualification and check items"),
            self._hidden_note(len(everything) - len(given), "answer"),
        )
        columns = [
            "item_id",
            "annotator",
            "question",
            "label",
            "round",
            *details[1:],
            "answered_at",
            "text",
            "context",
        ]
        return Export(columns, rows(), sum(len(unpack(row.labels)) for row in given), notes)

    def _machine_labels(
        self,
        source: results.Labelling | None,
        what: str,
        more: Callable[[Question, LabelSet, int], Cells],
        suffixes: list[str],
    ) -> Export:
        covered = source.run.group_count if source else 0
        hidden = {self.group_of[item] for item in self.hidden}
        groups = set(range(covered)) - hidden

        def cells(group: int) -> Cells:
            choices = source.choices(group) if source else {}
            return tuple(
                cell
                for question in self.questions
                for cell in (
                    self.value(question.id, choices.get(question.id)),
                    *more(question, choices.get(question.id, ()), group),
                )
            )

        uncovered = sum(
            rows for group, rows in self.rows_in.items() if group >= covered and group not in hidden
        )
        notes = self._notes(
            (uncovered, "item", f"with no {what} computed yet"), self._hidden_note(self._rows(self.hidden))
        )
        return self._table(
            [q.name + suffix for q in self.questions for suffix in ("", *suffixes)], groups, cells, notes
        )

    def weak(self) -> Export:
        return self._machine_labels(results.weak_labels(self.project), "weak labels", lambda *_: (), [])

    def predictions(self) -> Export:
        source = results.predictions(self.project)

        def probability(question: Question, labels: LabelSet, group: int) -> Cells:
            each = [source.probability(label, group) or 0 for label in labels] if source else []
            return (round(min(each), 4) if each else None,)

        return self._machine_labels(source, "prediction", probability, ["_probability"])


CONTENTS = {
    "gold": (
        "Gold",
        "One row per item with gold: its labels, how each was settled, and how the item was drawn.",
    ),
    "answers": ("Answers", "Each person's current answer, one row per item and question."),
    "items": ("Items", "The corpus as it was imported."),
    "weak": ("Weak labels", "What the codebook's phrases and keywords suggest. These are not gold."),
    "predictions": (
        "Predictions",
        "The latest model's label and probability for every item. These are not gold.",
    ),
}


def export(actor: Actor, what: str) -> Export:
    found: Export = getattr(Exporter(actor), what)()
    if what != "items":
        note_seen(actor)
    return found
