"""Writes a project as Label Studio's JSON: a task for each row, with its answers, gold and prediction."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import IO

from django.db.models import CharField, TextField
from django.db.models.functions import Cast

from annotation.access import READERS, Actor
from annotation.codebooks.choices import pack, unpack
from annotation.corpus.readers.reading import Record
from annotation.database import chunks
from annotation.exports.pseudonyms import name_remover
from annotation.labelstudio import queries
from annotation.labelstudio.config import ITEM_KEY
from annotation.labelstudio.suggesting import prediction_details
from annotation.loop import results
from annotation.models import Item
from annotation.review import gold
from annotation.review.verdicts import gold_choices
from annotation.rounds.answers import given_answers
from annotation.rounds.blindness import hidden_items, note_seen
from annotation.wording import count

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_tasks(
    actor: Actor, file: IO[bytes], *, pseudonyms: Mapping[str, str] | None = None, with_texts: bool = True
) -> list[str]:
    """Returns notes on what was left out. `pseudonyms` has one for every member's name."""
    actor.require(READERS)
    tasks = _Tasks(actor, pseudonyms, with_texts)
    note_seen(actor)
    file.write(b"[")
    for index, some in enumerate(tasks.in_chunks()):
        file.write(((",\n" if index else "\n") + ",\n".join(map(_to_json, some))).encode())
    file.write(b"\n]\n")
    return tasks.notes()


class _Tasks:
    def __init__(self, actor: Actor, pseudonyms: Mapping[str, str] | None, with_texts: bool) -> None:
        self.project, self.with_texts = actor.project, with_texts
        self.vocabulary = queries.vocabulary_of(self.project)
        self.results = cache(lambda packed: self.vocabulary.results(unpack(packed)))
        names = self.project.members.values_list("id", "name")
        self.names = {member: name if pseudonyms is None else pseudonyms[name] for member, name in names}
        self.without_names = str if pseudonyms is None else name_remover(self.project)
        self.hidden = set(hidden_items(actor))
        self.model = results.predictions(self.project)
        self.tally: Counter[str] = Counter()

    def in_chunks(self) -> Iterator[list[Record]]:
        items = Item.of(self.project).exclude(id__in=self.project.erased.values("item_id"))
        items = items.annotate(packed=Cast("metadata", TextField())).order_by("id")
        texts = ("text", "context", "author", "created_at", "packed") if self.with_texts else ()
        rows = items.values_list("id", "group", "leads", "key", *texts).iterator(2000)
        for some in chunks(enumerate(rows, 1), 2000):
            # Answers belong to the first row of a group, and would count twice if its other rows had them.
            leads = [row[0] for _, row in some if row[2] and row[0] not in self.hidden]
            annotations, shown = self._annotations(leads), set(leads)
            self.tally["hidden"] += sum(row[0] in self.hidden for _, row in some)
            self.tally["repeats"] += sum(not row[2] for _, row in some)
            yield [
                {
                    "id": number,
                    "data": {ITEM_KEY: key, **self._data(*cells)} if cells else {ITEM_KEY: key},
                    "annotations": annotations.get(item, []),
                    "predictions": self._predictions(group) if item in shown else [],
                }
                for number, (item, group, _, key, *cells) in some
            ]

    def _data(self, text: str, context: str, author: str, created_at: str, packed: str) -> Record:
        data = {self.vocabulary.text_key: text}
        if context or self.vocabulary.context_key:
            data[self.vocabulary.context_key or "context"] = context
        cells = {"author": author, "created_at": created_at} | (json.loads(packed) if packed != "{}" else {})
        return data | {name: cell for name, cell in cells.items() if cell and name not in (*data, ITEM_KEY)}

    def _annotations(self, items: list[int]) -> dict[int, list[Record]]:
        answers = given_answers(self.project, items).annotate(at=Cast("created_at", CharField()))
        fields = ("labels", "independent", "doubt", "comment", "seconds", "at")
        latest = {row[:2]: row[2:] for row in answers.values_list("item_id", "member_id", *fields)}
        found = defaultdict(list)
        for (item, member), answer in latest.items():
            found[item].append(self._who(self.names[member]) | self._answer(*answer))
        for item, verdicts in gold.standing(self.project, items).items():
            if choices := gold_choices(verdicts):
                result = self.results(pack(choices))
                found[item].append({"goldloop": "gold", "ground_truth": True, "result": result})
        return found

    def _who(self, name: str) -> Record:
        """Label Studio refuses the whole file if `completed_by` is not the email of one of its users."""
        self.tally["by email" if "@" in name else "by name"] += 1
        return {"completed_by": {"email": name}} if "@" in name else {"annotator": name}

    def _answer(
        self, labels: str, independent: bool, doubt: bool, comment: str, seconds: float | None, at: str
    ) -> Record:
        moment = at[:19].replace(" ", "T") + "Z"
        return {
            "result": self.results(labels),
            "created_at": moment,
            "updated_at": moment,
            "lead_time": seconds,
            "independent": independent,
            "doubt": doubt,
            "comment": self.without_names(comment)
            if comment and self.with_texts
            else "",  # it may quote the text
        }

    def _predictions(self, group: int) -> list[Record]:
        choices = self.model.choices(group) if self.model else {}
        if not (self.model and choices):
            return []
        return [{"result": self.results(pack(choices)), **prediction_details(self.model, choices, group)}]

    def notes(self) -> list[str]:
        tally = self.tally
        hidden, repeats = count(tally["hidden"], "item"), count(tally["repeats"], "row")
        tally["erased"] = self.project.erased.count()
        notes = {
            "erased": f"Left out {count(tally['erased'], 'item')} erased on request.",
            "hidden": f"Left out the labels of {hidden} in an open round that you could still label blind.",
            "repeats": f"{repeats} with a repeated text got no labels, as its first row has them.",
            "by email": "Label Studio imports the file only if each annotator's email is one of its users'.",
            "by name": f"Label Studio will credit {count(tally['by name'], 'answer')} to whoever imports the"
            ' file, as their annotators have no email. The name is under "annotator".',
        }
        return [note for reason, note in notes.items() if tally[reason]]
