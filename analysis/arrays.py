"""Array types and the few operations on them that several statistics share."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]


def renumber(ids: Ints) -> tuple[Ints, Ints]:
    """The distinct ids in order, and the position of each entry among them."""
    distinct, positions = np.unique(ids, return_inverse=True)
    return distinct, positions.astype(np.int64, copy=False)


def sum_by(groups: Ints, values: Floats | Ints | Bools, group_count: int = 0) -> Floats:
    """The sum of the values in each group, for groups numbered from zero."""
    return np.bincount(groups, weights=values, minlength=group_count).astype(np.float64, copy=False)


def divide(numerator: Floats, denominator: Floats) -> Floats:
    """The quotient, with zero where the denominator is zero."""
    return np.divide(numerator, denominator, out=np.zeros(len(numerator)), where=denominator != 0)
