"""Puts scores of different kinds on one scale."""

from typing import NamedTuple

import numpy as np

from learning.arrays import Floats


class Standard(NamedTuple):
    means: Floats
    """Of each label. Without them, a label that is close to everything would win everywhere."""
    spread: float

    @classmethod
    def of(cls, scores: Floats) -> "Standard":
        means = scores.mean(axis=0)
        return cls(means, max(float(np.sqrt((scores - means).var(axis=1).mean())), 1e-3))

    def __call__(self, scores: Floats) -> Floats:
        return (scores - self.means) / self.spread
