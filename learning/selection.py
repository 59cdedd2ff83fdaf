"""Which rows to label next. Each strategy returns `size` distinct candidates, or all if there are fewer."""

from collections.abc import Sequence

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.codebook import Question
from learning.decision import margins
from learning.diversity import varied_rows, without
from learning.weak import WeakLabels

POOL_BATCHES = 10
SEED_POOL_BATCHES = 100


def seed_rows(
    vectors: Floats, weak: Sequence[WeakLabels], candidates: Rows, size: int, rng: np.random.Generator
) -> Rows:
    """The first round: an equal share for each weak label, and the rest spread over the corpus."""
    remaining = rng.permutation(np.unique(np.asarray(candidates, np.intp)))
    columns = [column for labels in weak for column in _likely_labels(labels).T]
    picked = remaining[:0]
    for place, index in enumerate(rng.permutation(len(columns))):
        column, share = columns[index], len(range(place, size, len(columns)))
        rows = varied_rows(vectors, remaining[column[remaining]], share, SEED_POOL_BATCHES * share, rng)
        picked, remaining = np.concatenate([picked, rows]), without(remaining, rows)
    missing = size - len(picked)
    return np.concatenate(
        [picked, varied_rows(vectors, remaining, missing, SEED_POOL_BATCHES * missing, rng)]
    )


def uncertain_rows(
    vectors: Floats,
    questions: Sequence[Question],
    probabilities: Sequence[Floats],
    candidates: Rows,
    size: int,
    rng: np.random.Generator,
) -> Rows:
    """Rows that cover the ten batches' worth that the models are least sure of."""
    # Shuffled, so that equal margins are not settled by the order of import.
    rows = rng.permutation(np.unique(np.asarray(candidates, np.intp)))
    doubt = _doubt(questions, [matrix[rows] for matrix in probabilities], len(rows))
    return varied_rows(vectors, rows[np.argsort(-doubt, kind="stable")], size, POOL_BATCHES * size, rng)


def _likely_labels(weak: WeakLabels) -> Bools:
    """A bare name matches the few texts that say it, which are not typical. Add those that fit it best."""
    likely = weak.chosen.copy()
    unlabelled, best = ~weak.chosen.any(axis=1), weak.scores.argmax(axis=1)
    for column in weak.name_only:
        likely[:, column] |= unlabelled & (best == column)
    return likely


def _doubt(questions: Sequence[Question], probabilities: Sequence[Floats], count: int) -> Floats:
    """Summed over questions, each weighted by the chance that it is asked at all."""
    doubt = np.zeros(count)
    earlier: dict[int, tuple[Question, Floats, Floats]] = {}
    for question, matrix in zip(questions, probabilities, strict=True):
        asked: Floats = np.ones(count)
        # A condition on a question with no model says nothing either way.
        for parent_id in question.when.keys() & earlier.keys():
            parent, parent_matrix, parent_asked = earlier[parent_id]
            asked = np.minimum(asked, parent_asked) * _chance(parent, parent_matrix, question.when[parent_id])
        earlier[question.id] = question, matrix, asked
        doubt += asked * (1 - margins(question, matrix))
    return doubt


def _chance(question: Question, probabilities: Floats, label_ids: Sequence[int]) -> Floats:
    """That the answer holds any of these labels."""
    wanted = probabilities[:, [label.id in label_ids for label in question.labels]]
    return np.asarray(1 - (1 - wanted).prod(axis=1) if question.kind == "multi" else wanted.sum(axis=1))
