"""Reads Label Studio's export files: JSON and snapshots, and the flat JSON_MIN, CSV and TSV."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from annotation.columns import ANSWER_COLUMNS, column_key
from annotation.corpus.platforms import Platform
from annotation.corpus.readers.cells import as_object, as_objects, cell_text
from annotation.corpus.readers.json_values import DECODER
from annotation.corpus.readers.reading import Record
from annotation.corpus.tables import Row, Table
from annotation.errors import Refused
from annotation.folding import fold
from annotation.labelstudio.annotations import latest_by_person, read_results, saw_labels
from annotation.labelstudio.config import COMMENT, DOUBT, ITEM_KEY
from annotation.labelstudio.vocabulary import Vocabulary
from annotation.wording import count

_key = lru_cache(maxsize=1000)(column_key)
_ISO_DAY = re.compile(r"\d{4}-[01]\d-[0-3]\d")
_FLAT_SIGNS = {"annotation_id", "annotator", "id"}
_FLAT_OWN = {*_FLAT_SIGNS, "created_at", "updated_at", "lead_time", "agreement"}


class Tasks(Platform):
    name = "label-studio"

    def __init__(self, kind: str, vocabulary: Vocabulary, users: Mapping[str, str]) -> None:
        super().__init__()
        self.kind, self.vocabulary, self.users = kind, vocabulary, users
        self._taken = {"id", *ANSWER_COLUMNS, *map(column_key, vocabulary.questions.values())}
        self._newest: dict[tuple[str, str], int] = {}
        self._numbered: set[str] = set()
        self._informed = 0

    def recognises(self, record: Record) -> bool:
        has_lists = any(isinstance(record.get(name), list) for name in ("annotations", "predictions"))
        keys = set(map(_key, record))
        is_flat = keys >= {*_FLAT_SIGNS, "updated_at"} and "item_id" not in keys
        return (isinstance(record.get("data"), dict) and has_lists) or is_flat

    def convert(self, record: Record) -> Iterator[Record]:
        task = record if isinstance(record.get("data"), dict) else self._unflatten(record)
        item = self._item(task)
        annotations = as_objects(task.get("annotations"))
        if "text" in item and not cell_text(item["text"]).strip():
            self.left_out["task", "with no text"] += 1
        elif self.kind == "items":
            yield item
        elif self.kind == "answers":
            yield from list(self._answers(item, annotations)) or [item]
        else:
            # The flat formats mark nothing, so there every annotation is meant.
            chosen = self._marked(task) if task is record else annotations
            yield from (item | labels for each in chosen if (labels := self._labels(each)))

    def numbered(self, record: Record) -> tuple[str, int] | None:
        number = cell_text(record.get("id"))
        return ("task", int(number)) if re.fullmatch(r"[1-9]\d{0,17}", number) else None

    def _item(self, task: Record) -> Record:
        data = dict(task["data"])
        key = data.pop(ITEM_KEY, None)
        ours = {
            _find(data, self.vocabulary.context_key): "context",
            _find(data, self.vocabulary.text_key): "text",
        }
        if len(data) == 1:
            ours = dict.fromkeys(data, "text")
        taken = self._taken | {name for theirs, name in ours.items() if theirs}
        # A date in an unknown form is kept as it is, rather than stop a whole project from moving.
        if not key and not _ISO_DAY.match(cell_text(data.get(_find(data, "created_at")))):
            taken.add("created_at")
        names = (ours.get(name) or (f"original_{name}" if _key(name) in taken else name) for name in data)
        return {"id": key or task.get("id")} | dict(zip(names, data.values(), strict=True))

    def _answers(self, item: Record, annotations: list[Record]) -> Iterator[Record]:
        given = [each for each in annotations if each.get("goldloop") != "gold"]
        for annotator, annotation in latest_by_person(given, self.users).items():
            if annotation.get("was_cancelled"):
                self.left_out["skip", "with no answer"] += 1
                continue
            results = read_results(annotation, self.vocabulary)
            if results.unread:
                self.left_out["result", "of a kind other than choices or a rating"] += results.unread
            if annotator.isdecimal():
                self._numbered.add(annotator)
            self._informed += saw_labels(annotation)
            how = {
                "independent": not saw_labels(annotation),
                "doubt": results.doubt,
                "comment": results.comment,
            }
            for question, labels in results.labels.items():
                yield item | how | {"annotator": annotator, "question": question, "label": labels}

    def _marked(self, task: Record) -> list[Record]:
        if self.kind == "weak":
            chosen, why = as_objects(task.get("predictions"))[-1:], "whose prediction is not in the file"
        else:
            annotations = as_objects(task.get("annotations"))
            chosen = [
                each for each in annotations if each.get("ground_truth") and not each.get("was_cancelled")
            ]
            why = "with no annotation marked as ground truth"
        if not chosen:
            self.left_out["task", why] += 1
        return chosen

    def _labels(self, annotation: Record) -> Record:
        return read_results(annotation, self.vocabulary).labels

    def _unflatten(self, row: Record) -> Record:
        """A row of a flat format as a task with one annotation."""
        data, results, own = {}, [], {}
        for name, cell in row.items():
            if name in (DOUBT, COMMENT) or self._is_question(name):
                value = {"text": cell} if name == COMMENT else _flat_value(cell)
                results += [{"from_name": name, "value": value}] * bool(cell)
            elif _key(name) in _FLAT_OWN:
                own[_key(name)] = cell_text(cell)
            else:
                data[name] = cell
        annotator, number = own.get("annotator", ""), own.get("annotation_id", "")
        if annotator and not results and self.kind != "items":
            self.left_out["annotation", "with no answer to a question of this project"] += 1
        # These formats list a task's newest annotation first.
        turn, age = (own.get("id", ""), annotator), int(number) if number.isdecimal() else 0
        is_current = bool(annotator) and age >= self._newest.get(turn, 0)
        if is_current:
            self._newest[turn] = age
        annotations = [{"annotator": annotator, "result": results}] * is_current
        return {"id": own.get("id"), "data": data, "annotations": annotations}

    def _is_question(self, column: str) -> bool:
        questions = self.vocabulary.questions
        return fold(column) in questions or (not questions and column == "label")

    @property
    def notes(self) -> list[str]:
        notes = super().notes
        if self._numbered:
            notes.append(
                f"{count(len(self._numbered), 'annotator is', 'annotators are')} known by number only."
                " A file of users (--users, or on the import page) gives their emails."
            )
        if self._informed:
            notes.append(
                f"{count(self._informed, 'annotation')} began with labels in view, and so count for neither"
                " gold nor agreement."
            )
        return notes


def _find(data: Record, name: str) -> str:
    return name if name in data else next((each for each in data if _key(each) == _key(name)), "")


def _flat_value(cell: Any) -> Record:
    """One label stands bare; several, or a rating, are JSON."""
    if isinstance(cell, str) and cell.startswith(('{"', '[{"')):
        try:
            cell = DECODER.decode(cell)
        except (json.JSONDecodeError, RecursionError) as error:
            raise Refused("a cell of labels is JSON that is broken or cut short.") from error
    return as_object(cell[0] if isinstance(cell, list) and cell else cell) or {"choices": [cell]}


def read_users(path: Path, name: str = "") -> dict[str, str]:
    """User ids -> emails, from a table of `id` and `email`, or the saved answer of /api/users."""
    table, users = Table(path, ("id", "email"), name), {}
    table.require("id")
    table.require("email")

    def visit(line: int, row: Row) -> None:
        if not row.keys() >= {"id", "email"}:
            raise Refused("a user needs an id and an email.")
        users[row["id"].strip()] = row["email"].strip()

    table.each(visit)
    return users
