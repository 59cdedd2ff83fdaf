"""A generated network in which only the people whom an author follows tell what some posts mean."""

from typing import NamedTuple

import numpy as np

from learning.arrays import Bools
from learning.codebook import Label, Question
from learning.models.network import Network

QUESTION = Question("stance", (Label("0", id=1), Label("1", id=2)))
PLAIN_WORDS = (
    ["safe", "grateful", "protected", "trust", "relieved", "science"],
    ["poison", "refuse", "hoax", "forced", "danger", "lies"],
)
FILLER = "today vaccine clinic news people week dose doctor city again morning everyone queue arm".split()  # noqa: SIM905
FOLLOWS_OWN_SIDE = 0.9


class Generated(NamedTuple):
    texts: list[str]
    chosen: Bools
    is_ambiguous: Bools
    network: Network


def generate(users: int, edges: int, posts: int, seed: int = 0) -> Generated:
    """Half the users write only ambiguous posts, so their own histories tell nothing either."""
    rng = np.random.default_rng(seed)
    keys = np.empty(0, np.int64)
    while len(keys) < edges:
        # A user's side is the parity of their number.
        first = rng.integers(users, size=edges - len(keys))
        second = (
            2 * rng.integers(users // 2, size=len(first))
            + (first + (rng.random(len(first)) > FOLLOWS_OWN_SIDE)) % 2
        )
        pairs = np.minimum(first, second) * users + np.maximum(first, second)
        keys = np.sort(np.concatenate([keys, pairs[first != second]]))
        keys = keys[np.diff(keys, prepend=-1) > 0]
    authors = rng.integers(users, size=posts)
    sides, is_ambiguous = authors % 2, authors >= users // 2
    texts = [
        " ".join([*rng.choice(FILLER, 6), *rng.choice(FILLER if ambiguous else PLAIN_WORDS[side], 2)])
        for side, ambiguous in zip(sides, is_ambiguous, strict=True)
    ]
    pairs = np.column_stack(np.divmod(keys, users)).astype(np.int32)
    network = Network(authors, 60.0 * np.arange(posts), np.arange(posts), pairs, users)
    return Generated(texts, np.eye(2, dtype=bool)[sides], is_ambiguous, network)
