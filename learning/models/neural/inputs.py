"""Items made ready for a network."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from learning.arrays import Rows

SHORT = 64
SHORT_BUCKET = 4
LONG_BUCKET = 16


class Inputs(Protocol):
    @property
    def lengths(self) -> Rows:
        """What each item costs, in tokens. Items of like length are batched together."""

    def batch(self, items: Rows, salt: int = 0) -> Sequence[NDArray[Any]]:
        """The network's arguments. `salt` varies whatever is sampled."""


class Tokens:
    def __init__(self, sequences: Sequence[Sequence[int]], padding: int) -> None:
        # An empty text is one token of padding, so that there is always something to pool.
        sequences = [sequence or [padding] for sequence in sequences]
        self._counts = np.array([len(sequence) for sequence in sequences], np.int64)
        self._starts = np.cumsum(self._counts) - self._counts
        # In buckets, because each new shape of batch costs the time and memory of new kernels.
        bucket = np.where(self._counts <= SHORT, SHORT_BUCKET, LONG_BUCKET)
        self.lengths: Rows = np.minimum(self._counts + -self._counts % bucket, self._counts.max(initial=1))
        self._ids = np.fromiter(chain(*sequences, [padding]), np.int32)

    def batch(self, items: Rows, salt: int = 0) -> Sequence[NDArray[Any]]:
        """Ids padded on the right, and the mask of the real ones."""
        places = np.arange(self.lengths[items].max())
        mask = places < self._counts[items, None]
        return self._ids[np.where(mask, self._starts[items, None] + places, -1)].astype(np.int64), mask
