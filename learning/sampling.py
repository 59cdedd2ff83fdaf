"""Random draws with known inclusion probabilities, from a corpus that grows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.arrays import Rows


def draw_at_random(
    candidates: Rows, sampled: Rows, earlier_sizes: Sequence[int], size: int, rng: np.random.Generator
) -> tuple[Rows, NDArray[np.float64]]:
    """Picks `size` of the `candidates`, and gives the probability that each had of being picked.

    `sampled` are the rows of earlier draws, made when the corpus had `earlier_sizes` rows. Rows added since
    were in none of those, so they are drawn first, until they are sampled as densely as the older ones.
    """
    if size >= len(candidates):
        return candidates, np.ones(len(candidates))
    edges = np.unique(earlier_sizes)
    cohort = np.searchsorted(edges, candidates, side="right")
    left = np.bincount(cohort, minlength=len(edges) + 1)
    taken = np.bincount(np.searchsorted(edges, sampled, side="right"), minlength=len(edges) + 1)
    quota = _level(left, taken, size)

    # Systematic rounding keeps the total exact and each cohort's expected count as it is.
    reached = np.floor(np.cumsum(quota) + rng.random()).astype(np.int64)
    counts = np.minimum(np.diff(reached, prepend=0), left)
    picked = np.concatenate(
        [
            rng.choice(np.flatnonzero(cohort == each), count, replace=False)
            for each, count in enumerate(counts)
        ]
    )
    return candidates[picked], (quota / np.maximum(left, 1))[cohort[picked]]


def _level(left: Rows, taken: Rows, size: int) -> NDArray[np.float64]:
    """How many to draw from each cohort so that the least sampled ones rise to one sampling rate."""
    total = left + taken
    rising = left > 0
    while True:
        rate = (size + taken[rising].sum()) / total[rising].sum()
        quota = np.where(rising, rate * total - taken, 0.0)
        if (quota >= -1e-9).all():
            return np.maximum(quota, 0.0)
        rising &= quota >= -1e-9


class RandomDraw(NamedTuple):
    round: int
    row: int
    probability: float
    """Of being picked in that round, given the earlier ones."""
    corpus_size: int


def inclusion_probabilities(draws: Sequence[RandomDraw]) -> list[float]:
    """For each drawn row, the chance of being picked in any of the rounds. One over it is its weight."""
    sizes = sorted({(draw.round, draw.corpus_size) for draw in draws})
    rows = np.array([draw.row for draw in draws], np.int64)
    missed = np.ones(len(draws))
    for number, size in sizes:
        # Within a round, the rows that were imported between the same two earlier rounds had equal chances.
        edges = [*sorted(earlier for other, earlier in sizes if other < number), size]
        cohorts = np.searchsorted(edges, rows, side="right")
        chances = {
            (cohort, draw.probability)
            for cohort, draw in zip(cohorts, draws, strict=True)
            if draw.round == number
        }
        for cohort, probability in chances:
            missed[cohorts == cohort] *= 1 - probability
    return list(np.round(1 - missed, 12).tolist())


def group_inclusion(group_size: int, sample_size: int, corpus_size: int) -> float:
    """The chance that a uniform sample of rows holds at least one of a group's."""
    left = corpus_size - np.arange(group_size)
    return round(float(1 - np.prod(np.maximum(left - sample_size, 0) / left)), 12)
