"""Which rows to label next. Each strategy returns `size` distinct candidates, or all if there are fewer."""

from collections.abc import Callable, Sequence

import numpy as np

from learning.arrays import Floats, Rows
from learning.codebook import Question
from learning.selection import badge, doubt, seeding
from learning.selection.situation import Situation
from learning.weak import WeakLabels

__all__ = ["NEEDS_MODEL", "STRATEGIES", "Situation", "Strategy", "auto", "seed_rows", "uncertain_rows"]

Strategy = Callable[[Situation, Rows, int, np.random.Generator], Rows]


def _on_shuffled(strategy: Strategy) -> Strategy:
    def select(situation: Situation, candidates: Rows, size: int, rng: np.random.Generator) -> Rows:
        return strategy(situation, rng.permutation(np.unique(np.asarray(candidates, np.intp))), size, rng)

    return select


STRATEGIES: dict[str, Strategy] = {
    "weak": _on_shuffled(seeding.by_weak_label),
    "diverse": _on_shuffled(seeding.spread),
    "uncertain": _on_shuffled(doubt.by_margin),
    "entropy": _on_shuffled(doubt.by_entropy),
    "badge": _on_shuffled(badge.by_gradient),
    "rare": _on_shuffled(doubt.by_rare_label),
    "conflict": _on_shuffled(doubt.by_conflict),
    "random": _on_shuffled(seeding.at_random),
}
NEEDS_MODEL = frozenset({"uncertain", "entropy", "badge", "rare", "conflict"})


def auto(situation: Situation) -> str:
    """The strategy to use when nobody has chosen one. A model without gold only repeats the codebook."""
    if situation.probabilities and any(len(gold.rows) for gold in situation.gold.values()):
        return "uncertain"
    return "weak" if situation.weak else "diverse"


def seed_rows(
    vectors: Floats, weak: Sequence[WeakLabels], candidates: Rows, size: int, rng: np.random.Generator
) -> Rows:
    return STRATEGIES["weak"](Situation(vectors, (), weak=dict(enumerate(weak))), candidates, size, rng)


def uncertain_rows(
    vectors: Floats,
    questions: Sequence[Question],
    probabilities: Sequence[Floats],
    candidates: Rows,
    size: int,
    rng: np.random.Generator,
) -> Rows:
    by_question = {question.id: matrix for question, matrix in zip(questions, probabilities, strict=True)}
    return STRATEGIES["uncertain"](Situation(vectors, questions, by_question), candidates, size, rng)
