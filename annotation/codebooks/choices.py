"""The labels chosen for one item, by id, and their stored form.

The form is canonical text, so equal choices compare equal in SQL, and a project's few distinct values
are parsed once each.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from learning.arrays import Bools
from learning.codebook import Question

LabelSet = tuple[int, ...]
Choices = Mapping[int, LabelSet]


def pack(choices: Choices) -> str:
    return json.dumps(
        {question: sorted(choices[question]) for question in sorted(choices)}, separators=(",", ":")
    )


@lru_cache(maxsize=2**16)
def unpack(packed: str) -> Choices:
    return {int(question): tuple(labels) for question, labels in json.loads(packed or "{}").items()}


def pack_set(labels: Iterable[int]) -> str:
    return ",".join(map(str, sorted(labels)))


@lru_cache(maxsize=2**16)
def unpack_set(packed: str) -> LabelSet:
    return tuple(map(int, packed.split(","))) if packed else ()


def as_matrix(question: Question, label_sets: Sequence[LabelSet]) -> Bools:
    """A row for each set, and a column for each label that the question has."""
    columns = {label.id: index for index, label in enumerate(question.labels)}
    distinct = {labels: row for row, labels in enumerate(dict.fromkeys(label_sets))}
    chosen = np.zeros((len(distinct), len(columns)), bool)
    for labels, row in distinct.items():
        chosen[row, [columns[label] for label in labels if label in columns]] = True
    return chosen[np.fromiter(map(distinct.get, label_sets), np.intp, len(label_sets))]
