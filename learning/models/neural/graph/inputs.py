"""A batch of posts, each with a sampled tree of users and their earlier posts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.arrays import Floats, Rows
from learning.models.network import Network
from learning.models.neural.graph.rings import Rings
from learning.models.neural.graph.timeline import NOBODY, Timeline

NEAR_USERS = 32
FAR_USERS = 4
"""For each of the near ones, as input to the second layer."""
COST_IN_TOKENS = 32
SHARE_ALONE = 0.15
"""Of training posts, which are shown with no author so that a new text can be classified too."""


class Surroundings(NamedTuple):
    embeddings: Floats
    timeline: Timeline
    rings: Rings

    @classmethod
    def of(cls, embeddings: Floats, network: Network | None = None) -> "Surroundings":
        nothing = np.empty(0, np.int32)
        network = network or Network(nothing, np.empty(0), nothing, nothing, 0)
        return cls(embeddings, Timeline(network, len(embeddings)), Rings(network))


@dataclass(frozen=True, eq=False)
class Posts:
    surroundings: Surroundings
    rows: Rows
    rings: int

    @property
    def lengths(self) -> Rows:
        return np.broadcast_to(COST_IN_TOKENS, len(self.rows))

    def batch(self, items: Rows, salt: int = 0) -> Sequence[NDArray[Any]]:
        """The posts' embeddings, those of the distinct earlier posts, the users, and their posts and ages."""
        embeddings, timeline, rings = self.surroundings
        rows = self.rows[items]
        authors = timeline.authors[rows]
        if salt:
            authors[np.random.default_rng(salt).random(len(rows)) < SHARE_ALONE] = NOBODY
        near = rings.sample(authors, self.rings, NEAR_USERS // self.rings, salt)
        far = rings.sample(near, self.rings, FAR_USERS // self.rings, salt)
        users = np.hstack([each.reshape(len(rows), -1) for each in (authors, near, far)])
        earlier, ages = timeline.before(users, timeline.ranks[rows])
        distinct = np.unique(earlier[earlier != NOBODY])
        # Counted from one, with zero for no post.
        places = np.searchsorted(distinct, earlier, side="right")
        return embeddings[rows], embeddings[distinct], users != NOBODY, places, ages
