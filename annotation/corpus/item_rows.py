"""Turns a file's rows into items: those that the project has already, and those to add."""

import hashlib
from collections.abc import Collection, Iterator
from functools import lru_cache
from json.encoder import encode_basestring as json_string
from typing import Any

from annotation.columns import CITING_COLUMNS, ITEM_COLUMNS, SHARE_COLUMNS, column_key
from annotation.corpus.dates import is_ambiguous_form, order_shown_by, read_date
from annotation.corpus.import_options import DateOrder
from annotation.corpus.limits import LONGEST_CELL, LONGEST_ID
from annotation.corpus.numbers import Exact
from annotation.corpus.spool import Spool
from annotation.corpus.tables import Row, Table
from annotation.database import select
from annotation.errors import Refused
from annotation.folding import fingerprint, fold, is_reserved
from annotation.ids import is_rounded, rounded_fault
from annotation.models import Item, Project
from annotation.spreadsheets import restore
from annotation.wording import listing, quote

COLUMNS = (
    *("key", "text", "context", "author", "created_at", "metadata"),
    *("group", "fingerprint", "leads", "reserved", "posted_at"),
)

# A plain tuple, which the garbage collector stops visiting. With a million of them, that is most of its work.
Known = tuple[int, str, int]
"""An item's group and fingerprint, and its line in this file, or 0 if it was stored before."""


class ItemRows:
    """Keeps each item's id and fingerprint in memory. The rest of a new one waits on disk."""

    def __init__(
        self, project: Project, table: Table, not_metadata: Collection[str], date_order: DateOrder | None
    ) -> None:
        self.project = project
        self.table = table
        self.not_metadata = {*ITEM_COLUMNS, *not_metadata}
        stored = Item.of(project).values_list("key", "group", "fingerprint")
        self.known: dict[str, Known] = {key: (group, mark, 0) for key, group, mark in stored.iterator(20_000)}
        self.groups = {mark: group for group, mark, _ in self.known.values()}
        # An erased text leaves its fingerprint, so that no file brings it back, under any id.
        erased = project.erased.filter(item__leads=True).values_list("item__fingerprint", "item__group")
        self._erased: dict[str, int] = dict(erased)
        self.erased = set(self._erased.values())
        self.group_count = project.group_count
        self.added = self.repeats = self.erased_rows = 0
        self.metadata_columns: dict[str, None] = {}
        self._new = Spool(project.folder)
        self._not_identifying = frozenset(self.not_metadata - set(ITEM_COLUMNS))
        self._spellings = {column_key(name): name for name in project.columns}
        self._metadata_keys: dict[str, str] = {}
        self._date_order = date_order
        self._awaiting_order: dict[int, tuple[int, str]] = {}
        self._late_dates: dict[int, str] = {}
        self._rows_without_id: dict[str, int] = {}

    def add(self, line: int, row: Row) -> tuple[str, int]:
        """The id and group of the row's item, which is added if it is new."""
        if "text" not in row:
            raise Refused(
                f"there is no text. The row has: {listing(map(quote, row), 8)}."
                " Rows with no text can be left out with --skip-empty, or on the import page."
            )
        return self._place(line, row, _id_in(row) or self._made_up_id(row))

    def find(self, line: int, row: Row, *, repeats: bool = False) -> tuple[str, int]:
        """For a row of labels, which may name its item by id, by text, or by both."""
        key = _id_in(row)
        if "text" not in row:
            key = self._stored_id(key)
            known = self.known.get(key)
            if known is None:
                raise Refused(self._unknown(key))
            return key, known[0]
        if key:
            return self._place(line, row, key, repeats)
        key = self._made_up_id(row)
        group = self.groups.get(fingerprint(row["text"], row.get("context", "")))
        if key not in self.known and group is not None and (repeats or group < self.project.group_count):
            return key, group
        return self._place(line, row, key)

    def _stored_id(self, key: str) -> str:
        """An exported id that looks like a formula comes back with an apostrophe."""
        return (
            restore(key) if key[:1] == "'" and key not in self.known and restore(key) in self.known else key
        )

    def _unknown(self, key: str) -> str:
        if not key:
            return "there is neither an id nor a text."
        if is_rounded(key):
            return rounded_fault(key)
        return f"no item has the id {quote(key)}. Import the items first, or add a text column."

    def _made_up_id(self, row: Row) -> str:
        """From the row's own cells, as JSON, so that the same file gives the same ids again."""
        identifying = _json_starts(tuple(row), self._not_identifying)
        cells = [start + json_string(row[name]) for name, start in identifying]
        # The letter keeps a spreadsheet from reading the id as a number.
        key = "i" + hashlib.blake2b(f"[{'], '.join(cells)}]]".encode(), digest_size=8).hexdigest()
        times = self._rows_without_id[key] = self._rows_without_id.get(key, 0) + 1
        return key if times == 1 else f"{key}-{times}"

    def _place(self, line: int, row: Row, key: str, repeats: bool = False) -> tuple[str, int]:
        text, context = str(row["text"]), str(row.get("context", ""))
        if max(map(len, row.values())) > LONGEST_CELL:
            raise Refused(f"a cell is longer than {LONGEST_CELL:,} characters.")
        if len(key) > LONGEST_ID:
            raise Refused(f"the id is longer than {LONGEST_ID} characters.")
        mark = fingerprint(text, context)
        key = self._stored_id(key)
        if self._erased and key not in self.known:
            if erased := (mark if mark in self._erased else self._cited(row, SHARE_COLUMNS)):
                self.erased_rows += 1
                return key, self._erased[erased]
            if context and (self._cited(row, CITING_COLUMNS) or fingerprint(context) in self._erased):
                context = ""
        if known := self.known.get(key):
            known_group, known_mark, known_line = known
            if is_rounded(key) and (known_mark != mark or (known_line and not repeats)):
                raise Refused(rounded_fault(key))
            if known_mark != mark and known_group not in self.erased:
                self._check_same(key, row, known_mark, known_line)
            self.erased_rows += known_group in self.erased
            self.repeats += known_group not in self.erased
            return key, known_group

        created_at = str(row.get("created_at", ""))
        posted_at = self._date(line, created_at) if created_at else None
        group = self.groups.get(mark) if self.project.groups_duplicates else None
        leads = group is None
        if group is None:
            group = self.groups[mark] = self.group_count
            self.group_count += 1
        self.known[key] = (group, mark, line)
        metadata = "{}" if row.keys() <= self.not_metadata else self._metadata(row)
        cells = (key, text, context, str(row.get("author", "")), created_at, metadata)
        # The flags are digits, which both databases take, and SQLite's driver binds far quicker than a bool.
        flags = "01"[leads], "01"[is_reserved(mark, self.project.test_share)]
        self._new.append((*cells, group, mark, *flags, posted_at), len(text) + len(context) + len(metadata))
        self.added += 1
        return key, group

    def _metadata(self, row: Row) -> str:
        pairs = [
            (self._metadata_keys.get(name) or self._add_metadata_column(name)) + json_string(cell)
            for name, cell in row.items()
            if name not in self.not_metadata
        ]
        return f"{{{', '.join(pairs)}}}"

    def _cited(self, row: Row, columns: Collection[str]) -> str:
        """The fingerprint of an erased post whose id is in one of these columns, if there is one."""
        marks = (self.known[row[name]][1] for name in columns if row.get(name) in self.known)
        return next((mark for mark in marks if mark in self._erased), "")

    def _add_metadata_column(self, key: str) -> str:
        """Returns what goes before its cells in JSON."""
        name = self._spellings.get(key) or self.table.columns[key]
        self.metadata_columns[name] = None
        return self._metadata_keys.setdefault(key, f"{json_string(name)}: ")

    def _check_same(self, key: str, row: Row, mark: str, line: int) -> None:
        if line:
            place = f"{self.table.faults.unit} {line}"
            raise Refused(f"the id {quote(key)} is also on {place}, with another text or context.")
        if fingerprint(restore(row["text"]), restore(row.get("context", ""))) == mark:
            return
        # Once a row, where the ORM would take ten times as long.
        [cells] = select(
            'SELECT text, context FROM annotation_item WHERE project_id = %(project)s AND "key" = %(key)s',
            {"project": self.project.pk, "key": key},
        )
        # The file may lack the context, or be an export whose formula-like cells got an apostrophe.
        for name, stored in zip(("text", "context"), cells, strict=True):
            if (
                name in row
                and (stored or not self._erased)
                and fold(stored) not in (fold(row[name]), fold(restore(row[name])))
            ):
                raise Refused(
                    f"the id {quote(key)} already belongs to an item with another {name}: {quote(stored)}."
                )

    def _date(self, line: int, cell: str) -> str | None:
        if self._date_order is None and is_ambiguous_form(cell):
            self._date_order = order_shown_by([cell])
            if self._date_order is None:
                self._awaiting_order[self.added] = (line, cell)
                return None
        return str(read_date(cell, self._date_order))

    def settle_dates(self) -> None:
        """It may take the whole file to show whether its days or its months come first."""
        for index, (line, cell) in self._awaiting_order.items():
            with self.table.faults.on(line):
                self._late_dates[index] = str(read_date(cell, self._date_order))
        self.table.faults.refuse_if_any()

    def database_rows(self) -> Iterator[tuple[Any, ...]]:
        late = self._late_dates
        return ((*row[:-1], late[index]) if index in late else row for index, row in enumerate(self._new))


@lru_cache(maxsize=256)
def _json_starts(names: tuple[str, ...], left_out: frozenset[str]) -> list[tuple[str, str]]:
    """The other names in order, each with what goes before its cell in JSON."""
    return [(name, f"[{json_string(name)}, ") for name in sorted(set(names) - left_out)]


def _id_in(row: Row) -> str:
    cell = row.get("id", "")
    # Stored as a number, its last digits are known to be lost. As text, it may be meant as it stands.
    if type(cell) is Exact and is_rounded(cell):
        raise Refused(rounded_fault(cell))
    return str(cell.strip())
