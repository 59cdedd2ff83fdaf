"""Stores and loads who follows whom. Millions of pairs are a file, not rows."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotation.models import Follows, Project
from learning.arrays import Rows, load_arrays, save_arrays


class FollowGraph(NamedTuple):
    users: Sequence[str]
    """Each as `user_key` gives it."""
    pairs: Rows
    """(follower, followed), as places in `users`."""


def user_key(name: str) -> str:
    """`@Ada` and `ada` are one account."""
    return name.strip().removeprefix("@").casefold()


def follows_of(project: Project) -> FollowGraph | None:
    newest = Follows.of(project).order_by("id").last()
    if newest is None:
        return None
    arrays = load_arrays(project.folder / newest.file)
    return FollowGraph(json.loads(arrays["users"].tobytes()), arrays["pairs"])


def store(project: Project, graph: FollowGraph) -> str:
    # As JSON, because an array of strings would give every name the room of the longest.
    users, pairs = json.dumps(list(graph.users)).encode(), np.ascontiguousarray(graph.pairs, np.int32)
    digest = hashlib.sha256(users)
    digest.update(pairs.tobytes())
    file = f"follows/{digest.hexdigest()[:32]}.npz"
    save_arrays(project.folder / file, users=np.frombuffer(users, np.uint8), pairs=pairs)
    return file
