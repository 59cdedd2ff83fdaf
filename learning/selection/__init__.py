"""Which rows to label next. Each strategy returns `size` distinct candidates, or all if there are fewer."""

from collections.abc import Callable

import numpy as np

from learning.arrays import Rows
from learning.selection import badge, doubt, informative, seeding
from learning.selection.situation import Situation

__all__ = ["NEEDS_MODEL", "STRATEGIES", "Situation", "Strategy", "auto"]

Strategy = Callable[[Situation, Rows, int, np.random.Generator], Rows]


def _on_shuffled(strategy: Strategy) -> Strategy:
    def select(situation: Situation, candidates: Rows, size: int, rng: np.random.Generator) -> Rows:
        return strategy(situation, rng.permutation(np.unique(np.asarray(candidates, np.intp))), size, rng)

    return select


STRATEGIES: dict[str, Strategy] = {
    "weak": _on_shuffled(seeding.by_weak_label),
    "diverse": _on_shuffled(seeding.spread),
    "uncertain": _on_shuffled(informative.by_information),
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
