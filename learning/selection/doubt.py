"""Strategies that follow the model. `rows` come shuffled, so that ties do not go by the order of import."""

from collections.abc import Callable

import numpy as np
from scipy.special import entr

from learning.arrays import Floats, Rows
from learning.codebook import Question
from learning.decision import margins
from learning.diversity import varied_rows
from learning.selection.situation import Situation

Interest = Callable[[Question, Floats], Floats]
"""From a question's probabilities to how much each row is wanted."""


def interest_in(situation: Situation, rows: Rows, interest: Interest) -> Floats:
    """Summed over questions, each weighted by the chance that it is asked at all."""
    total = np.zeros(len(rows))
    for question, probabilities, asked in situation.modelled(rows):
        total += asked * interest(question, probabilities)
    return total


def ranked(situation: Situation, rows: Rows, interest: Interest) -> Rows:
    return rows[np.argsort(-interest_in(situation, rows, interest), kind="stable")]


def small_margin(question: Question, probabilities: Floats) -> Floats:
    return 1 - margins(question, probabilities)


def by_entropy(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    def entropy(question: Question, probabilities: Floats) -> Floats:
        terms = entr(probabilities) + (entr(1 - probabilities) if question.kind == "multi" else 0)
        return np.asarray(terms.sum(axis=1))

    return varied_rows(situation.vectors, ranked(situation, rows, entropy), size, size, rng)


def by_conflict(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """Rows whose weak label the model believes least. One of the two is wrong, so either one improves."""

    def disbelief(question: Question, probabilities: Floats) -> Floats:
        if question.id not in situation.weak:
            return np.zeros(len(rows))
        return np.asarray((situation.weak[question.id].chosen[rows] * (1 - probabilities)).max(axis=1))

    return varied_rows(situation.vectors, ranked(situation, rows, disbelief), size, 3 * size, rng)


def by_rare_label(situation: Situation, rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """The likeliest rows of the labels with least gold, as many of each as would even out the counts."""
    columns: list[Floats] = []
    counts: list[int] = []
    for question, probabilities, asked in situation.modelled(rows):
        columns += list(probabilities.T * asked)
        counts += situation.gold_counts(question).tolist()
    # A row's turn is the gold that its label would have once the likelier rows were labelled.
    turns = np.full(len(rows), np.inf)
    for column, count in zip(columns, counts, strict=True):
        order = np.argsort(-column, kind="stable")
        turns[order] = np.minimum(turns[order], count + np.arange(len(rows)))
    return varied_rows(situation.vectors, rows[np.argsort(turns, kind="stable")], size, size, rng)
