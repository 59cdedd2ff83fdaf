"""Samples the users at a distance of exactly one and exactly two from a user."""

import numpy as np

from learning.arrays import Rows
from learning.models.network import Network
from learning.models.neural.graph.timeline import NOBODY


class Rings:
    def __init__(self, network: Network) -> None:
        self._users = network.users + 1
        first, second = np.asarray(network.edges, np.int64).reshape(-1, 2).T
        first, second = first[first != second], second[first != second]
        # Each edge in both directions, sorted, and then one entry more that no search can pass.
        pairs = [first * self._users + second, second * self._users + first, [self._users**2]]
        keys = np.sort(np.concatenate(pairs))
        self._keys = keys[np.diff(keys, prepend=-1) > 0]
        starts = np.searchsorted(self._keys, np.arange(self._users + 1) * self._users)
        # NOBODY indexes the extra user at the end, who has no edges.
        self._starts, self._degrees = starts[:-1], np.diff(starts)

    def sample(self, users: Rows, rings: int, count: int, salt: int) -> Rows:
        """(..., rings, count), filled up with NOBODY. It depends on nothing but the user and the salt."""
        slots, users = np.arange(count), users[..., None]
        degrees = self._degrees[users]
        # Evenly spaced, so no neighbour comes twice, and a user with few of them gets them all.
        places = _scrambled(users, salt) + slots * np.maximum(degrees, count) // count
        through = self._neighbour(users, places)
        found = [np.where(slots < degrees, through, NOBODY)]
        if rings > 1:
            beyond = self._neighbour(through, _scrambled(users * count + slots, salt + 1))
            keys = users * self._users + beyond
            is_nearer = (beyond == users) | (self._keys[np.searchsorted(self._keys, keys)] == keys)
            beyond = np.sort(np.where(is_nearer, NOBODY, beyond), axis=-1)
            found.append(np.where(np.diff(beyond, axis=-1, prepend=NOBODY) > 0, beyond, NOBODY))
        return np.stack(found, axis=-2)

    def _neighbour(self, users: Rows, places: Rows) -> Rows:
        degrees = self._degrees[users]
        keys = self._keys[self._starts[users] + places % np.maximum(degrees, 1)]
        return np.where(degrees > 0, keys % self._users, NOBODY)


def _scrambled(numbers: Rows, salt: int) -> Rows:
    """Part of SplitMix64. A generator would make a post's sample depend on the rest of its batch."""
    mixed = (numbers.astype(np.uint64) + np.uint64(salt << 32)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray(mixed >> np.uint64(33), np.int64)
