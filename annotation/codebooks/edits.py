"""Edits to a codebook, each giving a new one, and the differences between two."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from annotation.codebooks.codebook import Codebook
from annotation.errors import Refused
from annotation.wording import quote
from learning.codebook import Label, Question

Entry = TypeVar("Entry", Label, Question)


def question_of(codebook: Codebook, label: int) -> Question:
    return next(question for question in codebook.questions if codebook.labels[label] in question.labels)


def add_labels(codebook: Codebook, question: Question, names: Iterable[str]) -> Codebook:
    codebook = codebook.with_question(question)
    added = (Label(name, id=label) for label, name in enumerate(names, codebook.next_id()))
    return codebook.with_question(replace(question, labels=(*question.labels, *added)))


def change_label(codebook: Codebook, label: int, **fields: Any) -> Codebook:
    question = question_of(codebook, label)
    labels = tuple(replace(each, **fields) if each.id == label else each for each in question.labels)
    fallback = None if fields.get("retired") and question.fallback == label else question.fallback
    return codebook.with_question(replace(question, labels=labels, fallback=fallback))


def move_label(codebook: Codebook, label: int, position: int) -> Codebook:
    """`position` counts the offered labels, from 1."""
    question = question_of(codebook, label)
    labels = [each for each in question.labels if each.id != label]
    offered = [index for index, each in enumerate(labels) if not each.retired]
    labels.insert(offered[position - 1] if position <= len(offered) else len(labels), codebook.labels[label])
    moved = codebook.with_question(replace(question, labels=tuple(labels)))
    # Staying in place must not shift it past a retired label, which would change ordinal figures.
    return codebook if moved.asked == codebook.asked else moved


def merge_label(codebook: Codebook, label: int, into: int) -> Codebook:
    question = question_of(codebook, label)
    source, target = codebook.labels[label], codebook.labels[into]
    if target not in question.labels or target.retired or target == source:
        raise Refused("A label can only be merged into another offered label of the same question.")
    texts = {
        name: tuple(dict.fromkeys(getattr(target, name) + getattr(source, name)))
        for name in ("examples", "phrases", "keywords")
    }
    codebook = change_label(codebook, into, **texts)
    for each in question.labels:
        if label in (each.id, each.merged_into):
            codebook = change_label(codebook, each.id, retired=True, merged_into=into)
    for each_question in codebook.questions:
        when = {parent: codebook.resolve(labels) for parent, labels in each_question.when.items()}
        codebook = codebook.with_question(replace(each_question, when=when))
    return codebook


@dataclass(frozen=True)
class Change:
    text: str
    labels: tuple[int, ...] = ()
    """Items that carry one of these may now deserve another label."""
    needs_consent: bool = False


def changes(old: Codebook, new: Codebook) -> list[Change]:
    found = []
    if (old.guidelines, old.description) != (new.guidelines, new.description):
        found.append(Change("Changed the guidelines"))
    for question in new.questions:
        if question.id in old.by_id:
            found += _question_changes(old.by_id[question.id], question, new)
        else:
            found.append(Change(f"Added the question {quote(question.name)}", tuple(old.labels)))
    if _reordered(old.questions, new.questions):
        found.append(Change("Reordered the questions"))
    return found


def _reordered(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> bool:
    kept = {entry.id for entry in old if not entry.retired} & {entry.id for entry in new if not entry.retired}
    return [entry.id for entry in old if entry.id in kept] != [entry.id for entry in new if entry.id in kept]


def _question_changes(old: Question, new: Question, codebook: Codebook) -> Iterator[Change]:
    name = quote(new.name)
    every_label = tuple(label.id for label in old.labels)
    if old.name != new.name:
        yield Change(f"Renamed the question {quote(old.name)} to {name}")
    if new.retired != old.retired:
        yield Change(
            f"{'Retired' if new.retired else 'Restored'} the question {name}", every_label, new.retired
        )
    if old.kind != new.kind:
        yield Change(f"Changed {name} from {old.kind} to {new.kind}", every_label)
    if old.when != new.when:
        yield Change(f"{name} is now asked " + (f"when {codebook.condition(new)}" if new.when else "always"))
    if (old.prompt, old.fallback) != (new.prompt, new.fallback):
        yield Change(f"Changed the prompt or fallback of {name}")
    if _reordered(old.labels, new.labels):
        yield Change(f"Reordered the labels of {name}")
    before = {label.id: label for label in old.labels}
    for label in new.labels:
        if label.id in before:
            yield from _label_changes(before[label.id], label, codebook)
        else:
            yield Change(f"Added the label {quote(label.name)} to {name}", every_label)


def _label_changes(old: Label, new: Label, codebook: Codebook) -> Iterator[Change]:
    name = quote(new.name)
    if old.name != new.name:
        yield Change(f"Renamed {quote(old.name)} to {name}")
    if new.merged_into and not old.merged_into:
        yield Change(f"Merged {name} into {quote(codebook.labels[new.merged_into].name)}", (new.id,), True)
    elif new.retired != old.retired:
        yield Change(f"{'Retired' if new.retired else 'Restored'} the label {name}", (new.id,), new.retired)
    if old.definition != new.definition:
        yield Change(f"Changed the definition of {name}", (new.id,))
    if old.examples != new.examples:
        yield Change(f"Changed the examples of {name}")
    if (old.phrases, old.keywords, old.min_matches) != (new.phrases, new.keywords, new.min_matches):
        yield Change(f"Changed the phrases or keywords of {name}")
