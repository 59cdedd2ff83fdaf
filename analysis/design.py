"""Turns the random draws of a project into one weight for each labelled text.

Each draw gives an unbiased estimate by itself: what was out of its pool counts as it is, and what it drew
stands for the pool (Des Raj, 1956). The draws are then averaged by their precision. Inclusion probabilities
alone would not do, because active rounds take hard items out of the pool between one draw and the next.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from analysis.arrays import Bools, Floats, Ints, divide, renumber, sum_by

SIZE_STEP = 8


class Wave(NamedTuple):
    """One random draw. Texts are numbered in the order of import."""

    drawn: Ints
    probabilities: Floats
    corpus_size: int
    side: Bools
    """The texts that it could draw from: all of them, or a part that a hash has chosen."""
    certain: Ints
    """Texts that it left out for a reason that has nothing to do with the hash, such as imported gold."""
    passed: Ints
    """Other texts of its side that earlier rounds had taken."""


class Design(NamedTuple):
    weights: Floats
    """For each text, how many like it it stands for. Zero if it plays no part."""
    sampled: Bools
    unreached: Bools
    """Unlabelled, and no draw speaks for it: imported later, for instance."""
    repeated: Bools
    """Unlabelled, and repeated far more often than any text that was drawn."""

    @classmethod
    def census(cls, size: int) -> Self:
        nothing = np.zeros(size, bool)
        return cls(np.ones(size), nothing, nothing, nothing)


def size_classes(repeats: Ints, sizes: Ints, sample_size: int) -> Ints:
    """Much repeated texts are often of another kind, and a sample of texts easily misses them all.

    A class whose rows are under one standard error of the corpus stays with the ordinary texts, in class 0.
    """
    classes = (np.log(repeats + 0.5) / np.log(SIZE_STEP)).astype(np.int64)
    matters = sum_by(classes, sizes) / sizes.sum() >= 0.5 / np.sqrt(max(sample_size, 1))
    return np.where(matters[classes], classes, 0)


def weigh(waves: Sequence[Wave], sizes: Ints, classes: Ints, observed: Bools) -> Design:
    """`sizes` are the rows of each text. Every drawn text must be `observed`."""
    waves = [wave for wave in waves if len(wave.drawn)]
    texts = np.arange(len(sizes))
    cohorts = np.searchsorted(np.unique([wave.corpus_size for wave in waves]), texts, side="right")
    distinct, strata = renumber(cohorts * (classes.max() + 1) + classes)
    reachable, sampled = np.zeros(len(sizes), bool), np.zeros(len(sizes), bool)
    for wave in waves:
        could_draw = texts < wave.corpus_size
        could_draw[wave.certain] = False
        reachable |= could_draw
        sampled[wave.drawn] = True
    live = reachable | observed

    def total(which: Ints | Bools, values: Floats | Ints | None = None) -> Floats:
        return np.bincount(strata[which], values, len(distinct)).astype(np.float64)

    weights, trust, everything = np.zeros(len(sizes)), np.zeros(len(distinct)), total(live)
    for wave in waves:
        certain, passed = wave.certain[observed[wave.certain]], wave.passed[observed[wave.passed]]
        rest = everything - total(certain)
        side = total(wave.side & live) - total(certain[wave.side[certain]])
        scale, inverse = divide(rest, side), 1 / wave.probabilities
        pool = scale * (side - total(passed))
        drawn = inverse * divide(pool, total(wave.drawn, inverse))[strata[wave.drawn]]
        unseen = rest - total(wave.drawn) - total(passed)
        variance = total(wave.drawn, (drawn - 1) ** 2) + total(passed) * (scale - 1) ** 2 + unseen
        precision = (total(wave.drawn) > 0) / np.maximum(variance, 1e-9)
        for which, weight in ((wave.drawn, drawn), (passed, scale[strata[passed]]), (certain, 1)):
            weights[which] += precision[strata[which]] * weight
        trust += precision

    unlabelled = total(live & ~observed, sizes[live & ~observed])
    # Once most much repeated texts are labelled, what is left of them matters less than a sample's error.
    is_mostly_known = unlabelled**2 * total(sampled) < total(texts, sizes) ** 2 / 4
    is_estimated = ((trust > 0) & (unlabelled > 0))[strata] & ~(is_mostly_known[strata] & (classes > 0))
    weights = np.where(is_estimated, divide(weights, trust[strata]), observed)
    # So far the weights add up to the texts of each stratum. Now they are made to add up to its rows.
    own = np.minimum(weights, 1)
    left = total(live, (sizes * (1 - own))[live])
    weights = own + (weights - own) * divide(left, total(texts, sizes * (weights - own)))[strata]
    unknown = ~observed & ~(is_estimated & reachable)
    repeated = unknown & reachable & (classes > 0)
    return Design(weights, sampled, unknown & ~repeated, repeated)
