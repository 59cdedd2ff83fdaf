"""Reads who answered what from a task, in any of the shapes that Label Studio gives it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from annotation.corpus.readers.cells import as_object, as_objects, cell_text
from annotation.corpus.readers.reading import Record
from annotation.labelstudio.config import COMMENT, DOUBT
from annotation.labelstudio.vocabulary import Vocabulary

_EMAIL_THEN_ID = re.compile(r"(\S+@\S+), \d+$")


class Results(NamedTuple):
    labels: dict[str, list[str]]
    """By question."""
    doubt: bool
    comment: str
    unread: int
    """Spans and other results that are no labels of the whole text."""


def read_results(annotation: Record, vocabulary: Vocabulary) -> Results:
    # Goldloop's own export has the remarks beside the results.
    doubt, comment = annotation.get("doubt") is True, cell_text(annotation.get("comment"))
    labels, unread = {}, 0
    for result in as_objects(annotation.get("result")):
        tag, value = cell_text(result.get("from_name")), as_object(result.get("value"))
        chosen = [value["rating"]] if value.get("rating") else value.get("choices")
        if tag == DOUBT:
            doubt = bool(chosen)
        elif tag == COMMENT:
            lines = value.get("text")
            comment = "\n".join(map(cell_text, lines if isinstance(lines, list) else [lines]))
        elif isinstance(chosen, list) and "start" not in value:
            labels[vocabulary.question(tag)] = vocabulary.labels(tag, chosen)
        else:
            unread += 1
    return Results(labels, doubt, comment, unread)


def annotator_of(annotation: Record, users: Mapping[str, str]) -> str:
    """The email where the file or `users` has it, and else the user's number."""
    who = annotation.get("completed_by") or annotation.get("annotator")
    number = cell_text(who.get("id") if isinstance(who, dict) else who)
    shown = _EMAIL_THEN_ID.search(cell_text(annotation.get("created_username")))
    return cell_text(as_object(who).get("email")) or (shown[1] if shown else users.get(number, number))


def saw_labels(annotation: Record) -> bool:
    """It began as a prediction or as someone else's annotation, or Goldloop exported it as not blind."""
    began_as_another = annotation.get("parent_prediction") or annotation.get("parent_annotation")
    return bool(began_as_another) or annotation.get("independent") is False


def latest_by_person(annotations: list[Record], users: Mapping[str, str]) -> dict[str, Record]:
    """Label Studio lets a person annotate a task twice. A skip keeps what was ticked, but is no answer."""

    def rank(annotation: Record) -> tuple[bool, str]:
        return not annotation.get("was_cancelled"), cell_text(annotation.get("updated_at"))

    return {annotator_of(annotation, users): annotation for annotation in sorted(annotations, key=rank)}
