"""One version of a codebook, and translation between its names and the ids that are stored."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self

from annotation.codebooks.choices import Choices, LabelSet, unpack_set
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import listing, quote
from learning.codebook import Label, Question


@dataclass(frozen=True)
class Codebook:
    questions: tuple[Question, ...] = ()
    """All there have been, with their retired and merged labels. Label ids are unique across questions."""
    guidelines: str = ""
    description: str = ""
    language: str = ""

    @cached_property
    def asked(self) -> tuple[Question, ...]:
        """The questions and labels that are offered now."""
        return tuple(
            replace(question, labels=tuple(label for label in question.labels if not label.retired))
            for question in self.questions
            if not question.retired
        )

    @cached_property
    def labels(self) -> dict[int, Label]:
        return {label.id: label for question in self.questions for label in question.labels}

    @cached_property
    def by_id(self) -> dict[int, Question]:
        return {question.id: question for question in self.questions}

    @cached_property
    def _by_name(self) -> dict[int, dict[str, Label]]:
        return {q.id: {fold(label.name): label for label in q.labels} for q in self.questions}

    def question_named(self, name: str) -> Question:
        for question in self.questions:
            if fold(question.name) == fold(name):
                return question
        raise Refused(
            f"{quote(name)} is not a question. The questions are: {listing(q.name for q in self.asked)}."
        )

    def find_label(self, question: Question, name: str) -> Label | None:
        return self._by_name[question.id].get(fold(name))

    def label_ids(self, question: Question, names: Sequence[str]) -> LabelSet:
        ids = set()
        for name in names:
            label = self.find_label(question, name)
            if label is None:
                valid = listing(label.name for label in question.labels if not label.retired)
                raise Refused(
                    f"{quote(name)} is not a label of {quote(question.name)}. Its labels are: {valid}."
                )
            ids.add(label.id)
        if question.kind != "multi" and len(ids) != 1:
            raise Refused(f"{quote(question.name)} takes exactly one label, not {len(ids)}.")
        return tuple(sorted(ids))

    def read_choices(self, named: Mapping[str, Sequence[str]]) -> Choices:
        """A whole answer: every question that applies, and no other."""
        choices = {}
        for name, names in named.items():
            question = self.question_named(name)
            if question.retired:
                raise Refused(f"{quote(question.name)} is no longer asked.")
            if names or question.kind == "multi":
                choices[question.id] = self.label_ids(question, names)
        for question in self.asked:
            if question.applies(choices):
                if question.id not in choices:
                    raise Refused(f"{quote(question.name)} needs an answer.")
            elif choices.pop(question.id, None):
                raise Refused(f"{quote(question.name)} is asked only when {self.condition(question)}.")
        for labels in choices.values():
            for label in labels:
                if self.labels[label].retired and not self.labels[label].merged_into:
                    raise Refused(f"The label {quote(self.labels[label].name)} is retired.")
        return choices

    def condition(self, question: Question) -> str:
        return " and ".join(
            f"{self.by_id[earlier].name} is {' or '.join(self.names(labels))}"
            for earlier, labels in question.when.items()
        )

    def resolve(self, labels: Iterable[int]) -> LabelSet:
        """Stored ids as they count today, after merges."""
        return tuple(sorted({self.labels[label].merged_into or label for label in labels}))

    def read_set(self, packed: str) -> LabelSet:
        """A gold row's labels as they count today."""
        return self.resolve(unpack_set(packed))

    def resolve_choices(self, choices: Choices) -> Choices:
        return {question: self.resolve(labels) for question, labels in choices.items()}

    def names(self, labels: Iterable[int]) -> list[str]:
        return [self.labels[label].name for label in self.resolve(labels)]

    def named(self, choices: Choices) -> dict[str, list[str]]:
        return {q.name: self.names(choices[q.id]) for q in self.asked if q.id in choices}

    def scale(self, question: Question) -> list[Label]:
        """The labels that stored answers can resolve to, in order: the retired too, but not the merged."""
        return [label for label in self.by_id[question.id].labels if not label.merged_into]

    def next_id(self) -> int:
        return max([0, *self.labels, *self.by_id]) + 1

    def with_question(self, question: Question) -> Self:
        if question.id not in self.by_id:
            return replace(self, questions=(*self.questions, question))
        return replace(self, questions=tuple(question if q.id == question.id else q for q in self.questions))

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> Self:
        def label(fields: dict[str, Any]) -> Label:
            lists = {name: tuple(fields[name]) for name in ("examples", "phrases", "keywords")}
            return Label(**{**fields, **lists})

        def question(fields: dict[str, Any]) -> Question:
            when = {int(earlier): tuple(labels) for earlier, labels in fields["when"].items()}
            return Question(**{**fields, "labels": tuple(map(label, fields["labels"])), "when": when})

        return cls(**{**content, "questions": tuple(map(question, content["questions"]))})
