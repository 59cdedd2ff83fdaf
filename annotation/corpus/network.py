"""Who posted what, and who is linked to whom."""

import re
from collections.abc import Iterator

import numpy as np

from annotation.columns import CITING_COLUMNS, SHARE_COLUMNS, column_key
from annotation.corpus.follows import FollowGraph, follows_of, user_key
from annotation.errors import Refused
from annotation.models import Item, Project
from learning.models.network import Network, interaction_edges

_HANDLE = re.compile(r"(?<![\w.])@(\w+)", re.ASCII)


def follow_graph(project: Project) -> FollowGraph | None:
    """The imported follows, or else links between authors who retweet or mention each other."""
    return follows_of(project) or _from_interactions(project)


def _from_interactions(project: Project) -> FollowGraph | None:
    posts = Item.of(project).exclude(author="").order_by("id")
    users: dict[str, int] = {}
    author_of = {
        key: users.setdefault(user_key(author), len(users))
        for key, author in posts.values_list("key", "author").iterator(5000)
    }

    def ends() -> Iterator[int]:
        keys = {name: column_key(name) for name in project.columns}
        for key, text, metadata in posts.values_list("key", "text", "metadata").iterator(5000):
            cells = {keys[name]: cell for name, cell in metadata.items()}
            names = [*cells.get("mentions", "").split("|"), cells.get("retweeted_author", "")]
            named = {users.get(user_key(name)) for name in (*names, *_HANDLE.findall(text))}
            cited = {author_of.get(cells.get(column, "")) for column in (*SHARE_COLUMNS, *CITING_COLUMNS)}
            for other in named | cited:
                if other is not None:
                    yield from (author_of[key], other)

    edges = interaction_edges(np.fromiter(ends(), np.int32))
    return FollowGraph(list(users), edges) if len(edges) else None


def network_of(project: Project) -> Network:
    graph = follow_graph(project)
    if graph is None:
        raise Refused(
            "The graph model needs items with an author and a date, and links between the authors. Import"
            " follows, or posts in which they retweet or mention each other."
        )
    users = {name: place for place, name in enumerate(graph.users)}
    rows = Item.of(project).order_by("id").values_list("author", "posted_at", "group")
    posts = np.fromiter(
        (
            (
                users.setdefault(user_key(author), len(users)) if author else -1,
                at.timestamp() if at else np.nan,
                group,
            )
            for author, at, group in rows.iterator(5000)
        ),
        [("author", np.int64), ("time", np.float64), ("group", np.int64)],
    )
    if not ((posts["author"] >= 0) & np.isfinite(posts["time"])).any():
        raise Refused("The graph model needs items with the columns author and created_at.")
    return Network(posts["author"], posts["time"], posts["group"], graph.pairs.astype(np.int32), len(users))
