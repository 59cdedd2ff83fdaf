"""Each user's posts in order of time. The only way to other posts, so the one place where none may leak."""

import numpy as np

from learning.arrays import Floats, Rows
from learning.models.network import Network

LAST_POSTS = 3
NOBODY = -1


class Timeline:
    def __init__(self, network: Network, corpus_size: int) -> None:
        """Posts with no author or no time see nothing, and are seen by none."""
        authors, times, rows = network.authors, network.times, network.rows
        dated = np.flatnonzero(np.isfinite(times) & (rows < corpus_size))
        dated = dated[np.argsort(times[dated], kind="stable")]
        authors, times, rows = authors[dated].astype(np.int64), times[dated], rows[dated]
        # Posts of the same instant share a rank, so neither is before the other.
        ranks = np.searchsorted(times, times)
        self._span, self._times = len(times) + 1, np.append(times, 0.0)

        self.authors, self.ranks = np.full(corpus_size, NOBODY), np.zeros(corpus_size, np.int64)
        posted, earliest = np.unique(rows, return_index=True)
        self.authors[posted], self.ranks[posted] = authors[earliest], ranks[earliest]

        keys = (authors * self._span + ranks)[authors >= 0]
        order = np.argsort(keys, kind="stable")
        # The first entry is nobody's, and is what a search that finds nothing ends on.
        self._keys = np.insert(keys[order], 0, 2 * NOBODY * self._span)
        self._rows = np.insert(rows[authors >= 0][order], 0, NOBODY)

    def before(self, users: Rows, ranks: Rows) -> tuple[Rows, Floats]:
        """For (posts, users) and each post's rank: their last corpus rows, latest first, and the ages."""
        ends = np.searchsorted(self._keys, users * self._span + ranks[:, None])
        places = np.maximum(ends[..., None] - 1 - np.arange(LAST_POSTS), 0)
        authors, earlier = np.divmod(self._keys[places], self._span)
        found = authors == users[..., None]
        ages = self._times[ranks][:, None, None] - self._times[earlier]
        return np.where(found, self._rows[places], NOBODY), np.where(found, ages, 0).astype(np.float32)
