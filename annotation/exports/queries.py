"""What each export holds, and what it leaves out."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import CharField, Max, QuerySet, TextField
from django.db.models.functions import Cast

from annotation.access import READERS, Actor
from annotation.codebooks.choices import LabelSet, unpack, unpack_set
from annotation.codebooks.queries import codebook_of
from annotation.columns import DRAW_COLUMNS, GOLD_SUFFIXES, ITEM_COLUMNS, column_key, own_columns
from annotation.database import chunks
from annotation.errors import Refused
from annotation.exports.provenance import draws_by_item
from annotation.exports.pseudonyms import name_remover, pseudonym
from annotation.exports.table import Cells, Export, Kind, label_kind, unique_names
from annotation.loop import results
from annotation.models import Answer, Assignment, Draw, Gold, Item
from annotation.review import gold
from annotation.rounds.answers import given_answers
from annotation.rounds.blindness import hidden_items, note_seen
from annotation.wording import count
from learning.codebook import Question

TEXT, WHOLE, NUMBER, FLAG = Kind.TEXT, Kind.WHOLE, Kind.NUMBER, Kind.FLAG
GOLD_KINDS = dict(zip(GOLD_SUFFIXES, (TEXT, WHOLE, TEXT, TEXT, TEXT, WHOLE), strict=True))
DRAW_KINDS = dict(zip(DRAW_COLUMNS, (WHOLE, TEXT, WHOLE, NUMBER, NUMBER, WHOLE), strict=True))
ANSWER_KINDS = {
    **dict.fromkeys(("item_id", "annotator", "question"), TEXT),
    **{"label": Kind.MIXED, "round": WHOLE, "independent": FLAG, "extra": FLAG, "doubt": FLAG},
    **{"comment": TEXT, "seconds": NUMBER, "codebook_version": WHOLE, "answered_at": TEXT},
}
CONTENTS = {
    "gold": (
        "Gold",
        "One row per item with gold: its labels, how each was settled, and how the item was drawn.",
    ),
    "answers": ("Answers", "Each person's current answer, one row per item and question, with soft labels."),
    "items": ("Items", "The corpus as it was imported."),
    "weak": ("Weak labels", "What the codebook's phrases and keywords suggest. These are not gold."),
    "predictions": (
        "Predictions",
        "The label and probability that the model gives every item. These are not gold.",
    ),
}


@dataclass(frozen=True)
class Sharing:
    pseudonymise: bool = False
    with_texts: bool = True
    """Without, an item is its id alone, and nothing that people wrote about it is kept."""


def _timestamp(stored: str) -> str:
    return stored[:19].replace(" ", "T") + "Z"


class Exporter:
    """Each table's rows are read only when they are wanted, so its size and notes are cheap to get."""

    def __init__(self, actor: Actor, sharing: Sharing | None = None, model: str = "") -> None:
        actor.require(READERS)
        self.project, self.sharing, self.model = actor.project, sharing or Sharing(), model
        self.codebook = codebook_of(self.project)
        self.questions = self.codebook.asked
        hidden = dict(hidden_items(actor).values_list("item_id", "item__group"))
        self.hidden_items, self.hidden = set(hidden), set(hidden.values())
        self.erased = Counter(self.project.erased.values_list("item__group", flat=True))
        self.names = {
            member: pseudonym(self.project, member) if self.sharing.pseudonymise else name
            for member, name in self.project.members.values_list("id", "name")
        }
        self._without_names = name_remover(self.project) if self.sharing.pseudonymise else str
        self.value = cache(self._value)

    def _value(self, question: int, labels: LabelSet | None) -> str | list[str] | None:
        if labels is None:
            return None
        names = self.codebook.names(labels)
        return names if self.codebook.by_id[question].kind == "multi" else names[0]

    def _remark(self, text: str) -> str | None:
        return self._without_names(text) if text and self.sharing.with_texts else None

    @property
    def _repeats(self) -> QuerySet[Item]:
        return Item.of(self.project).filter(leads=False)

    def _rows(self, groups: Collection[int]) -> int:
        if isinstance(groups, range):
            repeats = self._repeats.filter(group__gte=groups.start, group__lt=groups.stop).count()
        else:
            repeats = sum(self._repeats.filter(group__in=some).count() for some in chunks(groups, 10_000))
        return len(groups) + repeats - sum(rows for group, rows in self.erased.items() if group in groups)

    @property
    def _all_rows(self) -> int:
        return self.project.item_count - self.erased.total()

    def _notes(self, *reasons: tuple[int, str, str]) -> list[str]:
        return [f"Left out {count(number, noun)} {reason}." for number, noun, reason in reasons if number]

    def _hidden_note(self, number: int, noun: str = "item") -> tuple[int, str, str]:
        return number, noun, "in an open round that you could still label blind"

    def _table(
        self,
        columns: Mapping[str, Kind],
        cells: Callable[[], Callable[[int], Cells | None]],
        size: int,
        notes: list[str],
        among: QuerySet[Any] | None = None,
    ) -> Export:
        """The item as it came, then what is known of its group. `cells()` gives None for a group left out."""
        project, with_texts = self.project, self.sharing.with_texts
        own, kept = (ITEM_COLUMNS, project.columns) if with_texts else (ITEM_COLUMNS[:1], [])
        names = [question.name for question in self.questions]
        # Renamed where an import would take them for labels or provenance.
        metadata = unique_names(kept, {*own_columns(names), *map(column_key, names)}) if columns else kept

        def rows() -> Iterator[Cells]:
            items = (
                Item.of(project)
                .exclude(text="")
                .annotate(packed=Cast("metadata", TextField()))
                .order_by("id")
            )
            items = items if among is None else items.filter(group__in=among)
            of_group, lead_keys = cells(), dict[int, str]()
            repeats = set(self._repeats.values_list("group", flat=True))
            for group, packed, key, *rest in items.values_list("group", "packed", "key", *own[1:]).iterator(
                5000
            ):
                if (known := of_group(group)) is not None:
                    lead = lead_keys.setdefault(group, key) if group in repeats else key
                    others = map(json.loads(packed).get, kept) if kept else ()
                    yield (
                        key,
                        *[cell or None for cell in rest],
                        *known,
                        None if lead == key else lead,
                        *others,
                    )

        kinds = dict.fromkeys(own, TEXT) | dict(columns) | dict.fromkeys(("duplicate_of", *metadata), TEXT)
        erased = self._notes((self.erased.total(), "item", "erased on request"))
        return Export(kinds, rows(), size, notes + erased)

    def items(self) -> Export:
        return self._table({}, lambda: lambda group: (), self._all_rows, [])

    def _gold_cells(self, rows: QuerySet[Gold], wanted: Container[int]) -> Callable[[int], Cells | None]:
        no_gold, not_drawn = (None,) * (1 + len(GOLD_SUFFIXES)), (None,) * len(DRAW_COLUMNS)
        settled: dict[int, dict[int, Cells]] = {question.id: {} for question in self.questions}
        item_of, share = {}, cache(lambda *cells: cells)  # the rows of one import differ in their label alone
        details = ("labels", "source", "answers", "decided_by_id", "at", "reason", "codebook_version")
        stored = rows.annotate(at=Cast("created_at", CharField())).values_list(
            "item_id", "item__group", "question", *details
        )
        for item, group, question, labels, source, answers, decider, at, reason, version in stored.iterator(
            5000
        ):
            if group in wanted:
                item_of[group] = item
                settled[question][item] = share(
                    labels, source, answers, decider, _timestamp(at), reason, version
                )
        tests, drawn = set(gold.test_items(self.project)), draws_by_item(self.project)

        @cache
        def shown(question: int, stored: Cells) -> Cells:
            labels, source, answers, decider, at, reason, version = stored
            value = self.value(question, unpack_set(labels))
            return value, source, answers, self.names.get(decider), at, self._remark(reason), version

        def cells(group: int) -> Cells | None:
            if (item := item_of.get(group)) is None:
                return None
            each = [shown(key, found[item]) if item in found else no_gold for key, found in settled.items()]
            provenance = [cell for cells in each for cell in cells[1:]]
            split = "test" if item in tests else "train"
            return *[cells[0] for cells in each], split, *provenance, *drawn.get(item, not_drawn)

        return cells

    def gold(self) -> Export:
        # People go on labelling, and the rows must be those that were counted.
        current = gold.current(self.project, gold.newest_row(self.project))
        groups: dict[str, set[int]] = defaultdict(set)
        for state, group in current.values_list("state", "item__group").iterator(5000):
            if group not in self.hidden:
                groups[state].add(group)
        settled, disputed = groups[Gold.State.GOLD], groups[Gold.State.DISPUTED]
        aside = groups[Gold.State.ASIDE] - disputed - settled
        drawn = Draw.objects.filter(round__project=self.project, waiting=True)
        waiting = set(drawn.values_list("item__group", flat=True)) - settled - disputed - aside - self.hidden
        size = self._rows(settled)
        left_out = [
            (self._rows(disputed - settled), "item", "waiting in review"),
            (self._rows(aside), "item", "set aside in review"),
            (self._rows(waiting), "item", "waiting for answers in an open round"),
            self._hidden_note(self._rows(self.hidden)),
        ]
        unlabelled = self._all_rows - size - sum(number for number, _, _ in left_out)
        notes = self._notes(*left_out, (unlabelled, "item", "not labelled yet"))
        if partly := self._rows(disputed & settled):
            notes.append(
                f"{count(partly, 'item')} with gold also wait in review on another question, left empty."
            )
        columns = {question.name: label_kind(question) for question in self.questions} | {"split": TEXT}
        columns |= {
            f"{each.name}_{suffix}": kind for each in self.questions for suffix, kind in GOLD_KINDS.items()
        }
        rows = current.filter(state=Gold.State.GOLD)
        among = rows.values("item__group") if size < self.project.item_count / 3 else None
        export = self._table(
            columns | DRAW_KINDS, lambda: self._gold_cells(rows, settled), size, notes, among
        )
        export.split_column = "split"
        return export

    def _soft_labels(self, given: list[Any]) -> Callable[[int, int], dict[str, float] | None]:
        """The share of an item's independent answers that have each label."""
        answers: dict[int, list[str]] = defaultdict(list)
        for item, _, packed, independent, *_ in given:
            if independent:
                answers[item].append(packed)

        @cache
        def shares(question: int, *packed: str) -> dict[str, float] | None:
            sets = [labels for each in packed if (labels := unpack(each).get(question)) is not None]
            votes = Counter(name for labels in sets for name in self.codebook.names(labels))
            return (
                {name: round(times / len(sets), 6) for name, times in votes.most_common()} if sets else None
            )

        return lambda item, question: shares(question, *sorted(answers[item]))

    def _current_answers(self, newest: int, *details: str) -> list[Any]:
        """Rows of item, member, packed labels and whether it is independent, and then the details."""
        stored = (
            given_answers(self.project).filter(id__lte=newest).annotate(at=Cast("created_at", CharField()))
        )
        blind: dict[tuple[int, int], Any] = {}
        informed: dict[tuple[int, int], Any] = {}
        for row in stored.values_list("item_id", "member_id", "labels", "independent", *details).iterator(
            5000
        ):
            if row[3]:
                blind[row[:2]] = row
                informed.pop(row[:2], None)
            else:
                informed[row[:2]] = row
        # Agreement rests on a person's last blind answer, so it stays beside a later informed one.
        return [*blind.values(), *informed.values()]

    def answers(self) -> Export:
        newest = Answer.of(self.project).aggregate(newest=Max("id"))["newest"] or 0
        erased = set(self.project.erased.values_list("item_id", flat=True))
        everything, left_out = self._current_answers(newest), erased | self.hidden_items
        texts = ("text", "context") if self.sharing.with_texts else ()

        def rows() -> Iterator[Cells]:
            answered = Item.objects.filter(id__in=Answer.of(self.project).values("item_id"))
            items = {item: cells for item, *cells in answered.values_list("id", "key", *texts).iterator(5000)}
            details = (
                "assignment__round__number",
                "extra",
                "doubt",
                "comment",
                "seconds",
                "codebook_version",
                "at",
            )
            given = [row for row in self._current_answers(newest, *details) if row[0] not in left_out]
            soft_label = self._soft_labels(given)
            for item, member, packed, independent, round, *flags, comment, seconds, version, at in given:
                key, *own = items[item]
                rest = (
                    round,
                    independent,
                    *flags,
                    self._remark(comment),
                    seconds,
                    version,
                    _timestamp(at),
                    *[cell or None for cell in own],
                )
                for question, labels in unpack(packed).items():
                    name, value = self.codebook.by_id[question].name, self.value(question, labels)
                    yield key, self.names[member], name, value, *rest, soft_label(item, question)

        skips = Assignment.objects.filter(round__project=self.project, state=Assignment.State.SKIPPED)
        known = Answer.of(self.project).filter(known=True, revision=1)
        notes = self._notes(
            (skips.count(), "skip", "with no label"),
            (known.count(), "answer", "to qualification and check items"),
            (sum(row[0] in erased for row in everything), "answer", "to items erased on request"),
            self._hidden_note(sum(row[0] in self.hidden_items for row in everything), "answer"),
        )
        columns = ANSWER_KINDS | dict.fromkeys(texts, TEXT) | {"soft_label": Kind.MIXED}
        return Export(
            columns, rows(), sum(len(unpack(row[2])) for row in everything if row[0] not in left_out), notes
        )

    def _machine_labels(
        self,
        source: results.Labelling | None,
        what: str,
        more: Callable[[Question, LabelSet, int], Cells],
        suffixes: list[str],
    ) -> Export:
        covered = source.run.group_count if source else 0

        def cells(group: int) -> Cells | None:
            if source is None or group >= covered or group in self.hidden:
                return None
            choices = source.choices(group)
            return tuple(
                cell
                for question in self.questions
                for cell in (
                    self.value(question.id, choices.get(question.id)),
                    *more(question, choices.get(question.id, ()), group),
                )
            )

        hidden = self._rows(self.hidden)
        uncovered = self._rows(range(covered, self.project.group_count))
        uncovered -= self._rows([group for group in self.hidden if group >= covered])
        notes = self._notes((uncovered, "item", f"with no {what} computed yet"), self._hidden_note(hidden))
        columns: dict[str, Kind] = {}
        for question in self.questions:
            columns |= {question.name: label_kind(question)} | {
                question.name + suffix: NUMBER for suffix in suffixes
            }
        return self._table(columns, lambda: cells, self._all_rows - uncovered - hidden, notes)

    def weak(self) -> Export:
        return self._machine_labels(results.weak_labels(self.project), "weak labels", lambda *_: (), [])

    def predictions(self) -> Export:
        model = results.model_named(self.project, self.model) if self.model else None
        source = results.predictions(self.project, model)
        if model and not source:
            raise Refused(f"The predictions of {str(model).lower()} are no longer kept. Train it again.")

        def probability(question: Question, labels: LabelSet, group: int) -> Cells:
            each = [source.probability(label, group) or 0 for label in labels] if source else []
            return (round(min(each), 4) if each else None,)

        return self._machine_labels(source, "prediction", probability, ["_probability"])


def export(actor: Actor, what: str, sharing: Sharing | None = None, model: str = "") -> Export:
    if model and what != "predictions":
        raise Refused("A model can be chosen only for predictions.")
    found: Export = getattr(Exporter(actor, sharing, model), what)()
    if what != "items":
        note_seen(actor)
    return found
