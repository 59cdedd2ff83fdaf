"""A table on its way out. Needs no database."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from annotation.columns import column_key
from learning.codebook import Question

Cells = tuple[Any, ...]


class Kind(Enum):
    """What a column's cells are, when they are not None."""

    TEXT = auto()
    WHOLE = auto()
    NUMBER = auto()
    FLAG = auto()
    LABELS = auto()
    """A list of names."""
    MIXED = auto()
    """A name, a list of names or a mapping, which formats with one type to a column hold as text."""


@dataclass
class Export:
    columns: Mapping[str, Kind]
    rows: Iterable[Cells]
    size: int
    notes: list[str]
    """What was left out, and why."""
    split_column: str = ""


def label_kind(question: Question) -> Kind:
    return Kind.LABELS if question.kind == "multi" else Kind.TEXT


def unique_names(names: list[str], reserved: Collection[str]) -> list[str]:
    """With `original_` before those whose column key is reserved."""
    taken = {*reserved, *map(column_key, names)}
    unique = []
    for name in names:
        if column_key(name) in reserved:
            while column_key(name) in taken:
                name = f"original_{name}"
            taken.add(column_key(name))
        unique.append(name)
    return unique
