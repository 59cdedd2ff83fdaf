"""Combines sources of weak labels by a vote weighted by their precision."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learning.arrays import Bools, Floats
from learning.codebook import Question
from learning.gold import Gold

ASSUMED_VOTES = 5
"""How many checked votes an assumed precision is worth, so that one gold item does not settle a weight."""
TIE = 1e-6


class Source(NamedTuple):
    votes: Bools
    """(rows, labels)"""
    assumed_precision: float


def precision(source: Source, gold: Gold | None) -> Floats:
    """Per label: shrunk toward the source's precision over all labels, and that toward the assumed one."""
    if gold is None:
        return np.full(source.votes.shape[1], source.assumed_precision)
    votes = source.votes[gold.rows]
    cast, right = votes.sum(axis=0), (votes & gold.chosen).sum(axis=0)
    overall = (right.sum() + ASSUMED_VOTES * source.assumed_precision) / (cast.sum() + ASSUMED_VOTES)
    return np.asarray((right + ASSUMED_VOTES * overall) / (cast + ASSUMED_VOTES))


def combine(question: Question, sources: Sequence[Source], gold: Gold | None) -> Bools:
    """The label with most weight; a tie abstains. Multi-label: all with at least half the most weight."""
    weights = np.zeros(sources[0].votes.shape, np.float32)
    for source in sources:
        weights += source.votes * precision(source, gold).astype(np.float32)
    most = weights.max(axis=1, keepdims=True)
    is_multi = question.kind == "multi"
    winners: Bools = (weights > 0) & (weights >= (most / 2 if is_multi else most) - TIE)
    return winners if is_multi else winners & (winners.sum(axis=1, keepdims=True) == 1)
