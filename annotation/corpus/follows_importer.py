"""Imports who follows whom, and adds it to the pairs of earlier imports."""

import re
from array import array

import numpy as np

from annotation.corpus import follows
from annotation.corpus.batch import Batch
from annotation.corpus.column_names import FOLLOW_COLUMNS, follow_columns
from annotation.corpus.import_options import Options
from annotation.corpus.tables import Row, Table
from annotation.errors import Refused
from annotation.ids import is_rounded, rounded_fault
from annotation.models import Follows, Project
from annotation.wording import count, quote

MOST_PAIRS = 20_000_000
MOST_USERS = 5_000_000
LONGEST_NAME = 200
_TOO_MANY = f"a project holds at most {MOST_PAIRS:,} follows among {MOST_USERS:,} accounts."
_WHOLE_NUMBER = re.compile(r"\d+\.0")


class FollowsImporter:
    items = None

    def __init__(self, project: Project, table: Table, options: Options) -> None:
        self.project, self.table = project, table
        columns = follow_columns(table)
        if columns is None:
            raise table.missing(["followed" if "follower" in table.columns else "follower"])
        self.columns = columns
        earlier = follows.follows_of(project)
        self.earlier = earlier.pairs if earlier else np.empty((0, 2), np.int32)
        self.places = {user: place for place, user in enumerate(earlier.users if earlier else ())}
        self.pairs = array("i")
        self.own = 0

    def read(self, line: int, row: Row) -> None:
        follower, followed = (follows.user_key(row.get(column, "")) for column in self.columns)
        if follower and follower == followed and not is_rounded(follower):
            self.own += 1
            return
        self.pairs.extend((self._place(follower), self._place(followed)))
        if len(self.pairs) > 2 * MOST_PAIRS or len(self.places) > MOST_USERS:
            self.table.faults.stop(line, _TOO_MANY)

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
        reading = (
            [] if self.columns == FOLLOW_COLUMNS[0] else [f"{follower} was read as following {followed}."]
        )
        return [f"Added {added}, which makes {len(pairs):,} among {known}.", *reading, *notes]
