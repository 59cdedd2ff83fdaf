"""Stores and loads outside labels, as pairs of group and label id, which outlast codebook changes."""

import hashlib
from collections.abc import Iterable

import numpy as np

from annotation.codebooks.queries import codebook_of
from annotation.models import Project, WeakSource
from learning.arrays import Bools, load_arrays, save_arrays
from learning.codebook import Question


def sources_of(project: Project) -> list[WeakSource]:
    newest = {source.name: source for source in WeakSource.of(project).order_by("id")}
    return [source for source in newest.values() if not source.removed]


def store(project: Project, pairs: Iterable[tuple[int, int]]) -> str:
    table = np.array(sorted(pairs), np.int64).reshape(-1, 2)
    file = f"outside/{hashlib.sha256(table.tobytes()).hexdigest()[:32]}.npz"
    save_arrays(project.folder / file, pairs=table)
    return file


def votes_of(project: Project, sources: list[WeakSource], question: Question) -> dict[str, Bools]:
    codebook = codebook_of(project)
    columns = {label.id: column for column, label in enumerate(question.labels)}
    column_of = np.full(codebook.next_id(), -1)
    for label in codebook.labels.values():
        column_of[label.id] = columns.get(label.merged_into or label.id, -1)
    found = {}
    for source in sources:
        groups, labels = load_arrays(project.folder / source.file)["pairs"].T
        if (belongs := column_of[labels] >= 0).any():
            found[source.name] = np.zeros((project.group_count, len(columns)), bool)
            found[source.name][groups[belongs], column_of[labels[belongs]]] = True
    return found
