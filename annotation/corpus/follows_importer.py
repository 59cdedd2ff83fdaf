"""Imports who follows whom, and adds it to the pairs of earlier imports."""

import re
from array import array
from pathlib import Path

import numpy as np

from annotation.corpus import follows
from annotation.corpus.batch import Batch
from annotation.corpus.import_options import Options
from annotation.corpus.tables import Row, Table
from annotation.errors import Refused
from annotation.ids import is_rounded, rounded_fault
from annotation.models import Follows, Project
from annotation.wording import count, quote

MOST_PAIRS = 20_000_000
MOST_USERS = 5_000_000
LONGEST_NAME = 200
_FOLLOWED = ("followed", "followee", "following", "follows", "friend")
_USER = ("user", "account", "author")
# In pairs, because `user` is followed beside `follower`, and follows beside `friend`.
NAMES = (
    *(("follower", followed) for followed in (*_FOLLOWED, *_USER)),
    *((user, followed) for user in _USER for followed in _FOLLOWED),
    *(("source", "target"), ("from", "to"), ("src", "dst")),
)
_ENDINGS = ("", "_id", "_name", "_username", "_screen_name", "_handle")
LANDMARKS = tuple(dict.fromkeys(name + ending for ending in _ENDINGS for pair in NAMES for name in pair))
_WHOLE_NUMBER = re.compile(r"\d+\.0")


class FollowsImporter:
    items = None

    def __init__(self, project: Project, path: Path, name: str, options: Options) -> None:
        self.project = project
        self.table = Table(path, ("follower", "followed"), name, options.columns, synonyms=LANDMARKS)
        self.columns = self._columns()
        earlier = follows.follows_of(project)
        self.earlier = earlier.pairs if earlier else np.empty((0, 2), np.int32)
        self.places = {user: place for place, user in enumerate(earlier.users if earlier else ())}
        self.pairs = array("i")
        self.own = 0

    def _columns(self) -> tuple[str, str]:
        for follower, followed in NAMES:
            for first, second in ((ending, other) for ending in _ENDINGS for other in (ending, "")):
                if {follower + first, followed + second} <= self.table.columns.keys():
                    return follower + first, followed + second
        raise self.table.missing(["followed" if "follower" in self.table.columns else "follower"])

    def read(self, line: int, row: Row) -> None:
        follower, followed = (follows.user_key(row.get(column, "")) for column in self.columns)
        if follower and follower == followed and not is_rounded(follower):
            self.own += 1
            return
        self.pairs.extend((self._place(follower), self._place(followed)))
        if len(self.pairs) > 2 * MOST_PAIRS or len(self.places) > MOST_USERS:
            self.table.fault(line, _TOO_MANY)
            self.table.refuse_if_faulty()

    def _place(self, user: str) -> int:
        place = self.places.get(user)
        if place is None:
            if not 0 < len(user) <= LONGEST_NAME:
                raise Refused(f"follower and followed each need a name of 1 to {LONGEST_NAME} characters.")
            if is_rounded(user) or _WHOLE_NUMBER.fullmatch(user):
                raise Refused(rounded_fault(user))
            place = self.places[user] = len(self.places)
        return place

    def stage(self, batch: Batch) -> list[str]:
        pairs = np.concatenate([self.earlier, np.frombuffer(self.pairs, np.int32).reshape(-1, 2)])
        # Each pair as one number, which sorts a hundred times as fast as rows do.
        numbers = pairs.view(np.int64).ravel()
        numbers.sort()
        pairs = pairs[np.diff(numbers, prepend=-1) != 0]
        if len(pairs) > MOST_PAIRS:
            raise Refused(_TOO_MANY.capitalize())
        notes = [f"Left out {count(self.own, 'row')} in which someone follows themselves."] * bool(self.own)
        if len(pairs) == len(self.earlier):
            return notes
        file = follows.store(self.project, follows.FollowGraph(list(self.places), pairs))
        batch.stage(Follows, ("file", "users", "pairs"), [(file, len(self.places), len(pairs))], 1)
        follower, followed = (quote(self.table.columns[column]) for column in self.columns)
        added, known = count(len(pairs) - len(self.earlier), "follow"), count(len(self.places), "account")
        reading = [] if self.columns == NAMES[0] else [f"{follower} was read as following {followed}."]
        return [f"Added {added}, which makes {len(pairs):,} among {known}.", *reading, *notes]


_TOO_MANY = f"a project holds at most {MOST_PAIRS:,} follows among {MOST_USERS:,} accounts."
