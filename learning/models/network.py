"""Who posted what and when, and who follows whom."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learning.arrays import Floats, Rows


@dataclass(frozen=True, eq=False)
class Network:
    authors: Rows
    """The user of each post, or -1."""
    times: Floats
    """In seconds, or NaN."""
    rows: Rows
    """The corpus row of each post. Duplicates and retweets share one."""
    edges: NDArray[np.int32]
    """(edges, 2) users, undirected."""
    users: int


def interaction_edges(pairs: ArrayLike) -> NDArray[np.int32]:
    """From one (user, user) pair for each retweet or mention: the largest component of the repeated ones."""
    # Imported here, to keep SciPy out of a process that only describes a network.
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ends = np.sort(np.asarray(pairs, np.int64).reshape(-1, 2), axis=1)
    ends = ends[(ends[:, 0] >= 0) & (ends[:, 0] != ends[:, 1])]
    users = int(ends.max(initial=0)) + 1
    keys, counts = np.unique(ends[:, 0] * users + ends[:, 1], return_counts=True)
    first, second = np.divmod(keys[counts > 1], users)
    graph = coo_array((np.ones(len(first), bool), (first, second)), (users, users))
    components = connected_components(graph, directed=False)[1]
    inside = components[first] == np.bincount(components).argmax()
    return np.column_stack([first[inside], second[inside]]).astype(np.int32)
