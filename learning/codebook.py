"""What a study asks about each item: questions, and the labels that answer them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["single", "multi", "ordinal"]
KINDS: tuple[Kind, ...] = ("single", "multi", "ordinal")


@dataclass(frozen=True)
class Label:
    name: str
    definition: str = ""
    examples: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    min_matches: int = 1
    """Keyword matches that an item needs before the lexicon gives it this label."""
    id: int = 0
    """Stays the same through renames, so stored answers refer to it."""
    retired: bool = False
    merged_into: int | None = None


@dataclass(frozen=True)
class Question:
    name: str
    labels: tuple[Label, ...]
    kind: Kind = "single"
    prompt: str = ""
    when: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """Earlier question id -> label ids. Asked only if each of those questions got one of its labels."""
    fallback: int | None = None
    """Id of the label that the lexicon gives to an item with no match."""
    id: int = 0
    retired: bool = False

    def applies(self, chosen: Mapping[int, Collection[int]]) -> bool:
        return all(
            any(label in wanted for label in chosen.get(question, ()))
            for question, wanted in self.when.items()
        )

    def is_ruled_out(self, chosen: Mapping[int, Collection[int]]) -> bool:
        """For partial answers, where a condition on a question with no answer decides nothing."""
        return self.when.keys() <= chosen.keys() and not self.applies(chosen)


def question_from_json(fields: Mapping[str, Any]) -> Question:
    """Undoes `asdict` and a trip through JSON."""
    labels = tuple(
        Label(**label | {name: tuple(label[name]) for name in ("examples", "phrases", "keywords")})
        for label in fields["labels"]
    )
    when = {int(earlier): tuple(wanted) for earlier, wanted in fields["when"].items()}
    return Question(**{**fields, "labels": labels, "when": when})
