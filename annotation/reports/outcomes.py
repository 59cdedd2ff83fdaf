"""What people have settled about each text, and what they have left open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.arrays import Bools, Floats
from annotation.codebooks.choices import as_matrix
from annotation.codebooks.queries import codebook_of
from annotation.models import Gold, Project
from annotation.review import gold
from learning.codebook import Question


@dataclass(frozen=True, eq=False)
class Outcomes:
    """For one question. Each array has an entry for every text."""

    labels: Bools
    """(texts, labels): the gold, or the labels in dispute."""
    has_gold: Bools
    is_ruled_out: Bools
    """Gold on an earlier question says that this one does not apply, or the text is erased."""
    surely_applies: Bools
    is_disputed: Bools
    is_open: Bools
    """Disputed, skipped or set aside, here or on a question that this one depends on."""
    predates: Bools
    """It was labelled before the codebook had this question."""

    @property
    def is_settled(self) -> Bools:
        return self.has_gold | self.is_ruled_out


def wanted_columns(parent: Question, wanted: tuple[int, ...]) -> list[int]:
    return [column for column, label in enumerate(parent.labels) if label.id in wanted]


def read_outcomes(project: Project, is_erased: Bools) -> dict[int, Outcomes]:
    codebook, size = codebook_of(project), len(is_erased)
    asked = {question.id: question for question in codebook.asked}
    rows: list[Any] = list(
        gold.begun(project)
        .filter(item__group__lt=size)
        .values_list("item__group", "question", "state", "cause", "labels", "codebook_version", named=True)
    )
    versions = np.zeros(size, np.int64)
    np.maximum.at(versions, [row.item__group for row in rows], [row.codebook_version for row in rows])
    found: dict[int, Outcomes] = {}
    for question in codebook.asked:
        own = [row for row in rows if row.question == question.id]
        texts = np.array([row.item__group for row in own], np.int64)
        labels = np.zeros((size, len(question.labels)), bool)
        labels[texts] = as_matrix(question, [codebook.read_set(row.labels) for row in own])
        (has_gold, is_open, is_disputed), is_ruled_out = np.zeros((3, size), bool), is_erased.copy()
        has_gold[texts] = [row.state == Gold.State.GOLD for row in own]
        is_disputed[texts] = [
            row.state == Gold.State.DISPUTED and row.cause != Gold.Cause.SKIPPED for row in own
        ]
        is_open[texts] = True
        surely_applies = np.ones(size, bool)
        for parent, wanted in question.when.items():
            above = found[parent]
            is_met = above.labels[:, wanted_columns(asked[parent], wanted)].any(axis=1)
            is_ruled_out |= above.is_ruled_out | (above.has_gold & ~is_met)
            surely_applies &= above.has_gold & is_met
            is_open |= above.is_open
        older = [
            v for v in np.unique(versions).tolist() if v and question.id not in codebook_of(project, v).by_id
        ]
        predates = np.isin(versions, older)
        has_gold &= ~is_ruled_out
        is_open &= ~has_gold & ~is_ruled_out
        found[question.id] = Outcomes(
            labels,
            has_gold,
            is_ruled_out,
            surely_applies | has_gold,
            is_disputed & is_open,
            is_open,
            predates,
        )
    return found


def with_conditions(
    questions: Mapping[int, Question], given: Mapping[int, Floats], question: Question
) -> Floats:
    """From the chance of each label if the question is asked, to the columns of `Evidence`."""
    applies = np.ones(len(given[question.id]))
    for parent, wanted in question.when.items():
        above = with_conditions(questions, given, questions[parent])
        applies *= np.minimum(above[:, wanted_columns(questions[parent], wanted)].sum(axis=1), above[:, -1])
    return np.column_stack([given[question.id] * applies[:, None], applies])


def possibilities(
    question: Question, outcomes: Outcomes, rows: Bools, predicted: Floats
) -> tuple[Floats, Floats, Floats]:
    """For these texts, in the columns of `Evidence`: the best guess, and the least and most it could be."""
    labels, predicted = outcomes.labels[rows], predicted[rows]
    has_gold, is_settled = outcomes.has_gold[rows, None], outcomes.is_settled[rows, None]
    surely = outcomes.surely_applies[rows, None]
    proposed = labels.sum(axis=1, keepdims=True)
    applies = np.where(surely, 1, predicted[:, -1:])
    modelled = predicted[:, :-1] / np.maximum(predicted[:, -1:], 1e-9)
    shared = labels * (1 + modelled) / 2 if question.kind == "multi" else labels / np.maximum(proposed, 1)
    is_argued = outcomes.is_disputed[rows, None] & (proposed > 0)
    guess = np.hstack([np.where(is_argued, shared, np.minimum(modelled, 1)) * applies, applies])
    # Where people differ, the truth is taken to be among their answers. A lone doubted answer rules out none.
    most = np.hstack([labels | ~(is_argued & (proposed > 1)), np.ones_like(surely)])
    least = np.hstack([np.zeros_like(labels), surely])
    known = np.hstack([labels & has_gold, has_gold])
    found = np.where(is_settled, known, np.array([guess, least, most], np.float64))
    return found[0], found[1], found[2]
