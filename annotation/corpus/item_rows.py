"""Turns a file's rows into items: those that the project has already, and those to add."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from annotation.columns import ITEM_COLUMNS, column_key
from annotation.corpus.dates import DateOrder, is_ambiguous_form, order_shown_by, read_date
from annotation.corpus.tables import Row, Table
from annotation.database import select
from annotation.errors import Refused
from annotation.folding import fingerprint, fold, is_reserved
from annotation.ids import is_rounded, rounded_fault
from annotation.models import Item, Project
from annotation.spreadsheets import restore
from annotation.wording import listing, quote

LONGEST_TEXT = 200_000
LONGEST_ID = 200
_to_json = json.JSONEncoder(ensure_ascii=False).encode

COLUMNS = (
    *("key", "text", "context", "author", "created_at", "metadata"),
    *("group", "leads", "fingerprint", "reserved", "posted_at"),
)


class Known(NamedTuple):
    group: int
    fingerprint: str
    line: int = 0  # 0: stored before this import


class ItemRows:
    def __init__(self, project: Project, table: Table, not_metadata: Collection[str]) -> None:
        self.project = project
        self.table = table
        self.not_metadata = {*ITEM_COLUMNS, *not_metadata}
        stored = Item.of(project).values_list("key", "group", "fingerprint")
        self.known = {key: Known(group, mark) for key, group, mark in stored.iterator(20_000)}
        self.groups = {known.fingerprint: known.group for known in self.known.values()}
        self.group_count = project.group_count
        self.new: list[tuple[Any, ...]] = []
        self.repeats = 0
        self.metadata_columns: dict[str, None] = {}
        self._spellings = {column_key(name): name for name in project.columns}
        self._dates: list[str | None] = []
        self._awaiting_order: list[tuple[int, int, str]] = []
        self._rows_without_id: Counter[str] = Counter()

    def add(self, line: int, row: Row) -> tuple[str, int]:
        """The id and group of the row's item, which is added if it is new."""
        key = row.get("id", "").strip()
        if "text" not in row:
            raise Refused(
                f"there is no text. The row has: {listing(map(quote, row), 8)}."
                " Rows with no text can be left out with --skip-empty, or on the import page."
            )
        return self._place(line, row, key or self._made_up_id(row))

    def find(self, line: int, row: Row, *, repeats: bool = False) -> tuple[str, int]:
        """For a row of labels, which may name its item by id, by text, or by both."""
        key = row.get("id", "").strip()
        if "text" not in row:
            key = self._stored_id(key)
            known = self.known.get(key)
            if known is None:
                raise Refused(self._unknown(key))
            return key, known.group
        if key:
            return self._place(line, row, key, repeats)
        key = self._made_up_id(row)
        group = self.groups.get(fingerprint(row["text"], row.get("context", "")))
        if key not in self.known and group is not None and (repeats or group < self.project.group_count):
            return key, group
        return self._place(line, row, key)

    def _stored_id(self, key: str) -> str:
        """An exported id that looks like a formula comes back with an apostrophe."""
        return restore(key) if key not in self.known and restore(key) in self.known else key

    def _unknown(self, key: str) -> str:
        if not key:
            return "there is neither an id nor a text."
        if is_rounded(key):
            return rounded_fault(key)
        return f"no item has the id {quote(key)}. Import the items first, or add a text column."

    def _made_up_id(self, row: Row) -> str:
        """From the row's own cells, so that the same file gives the same ids again."""
        cells = sorted(
            cell for cell in row.items() if cell[0] in ITEM_COLUMNS or cell[0] not in self.not_metadata
        )
        # The letter keeps a spreadsheet from reading the id as a number.
        key = "i" + hashlib.blake2b(_to_json(cells).encode(), digest_size=8).hexdigest()
        self._rows_without_id[key] += 1
        return key if self._rows_without_id[key] == 1 else f"{key}-{self._rows_without_id[key]}"

    def _place(self, line: int, row: Row, key: str, repeats: bool = False) -> tuple[str, int]:
        text, context = row["text"], row.get("context", "")
        if max(map(len, row.values())) > LONGEST_TEXT:
            raise Refused(f"a cell is longer than {LONGEST_TEXT:,} characters.")
        if len(key) > LONGEST_ID:
            raise Refused(f"the id is longer than {LONGEST_ID} characters.")
        mark = fingerprint(text, context)
        key = self._stored_id(key)
        if known := self.known.get(key):
            if is_rounded(key) and (known.fingerprint != mark or (known.line and not repeats)):
                raise Refused(rounded_fault(key))
            if known.fingerprint != mark:
                self._check_same(key, row, known)
            self.repeats += 1
            return key, known.group

        self._note_date(line, row.get("created_at"))
        group = self.groups.get(mark) if self.project.groups_duplicates else None
        leads = group is None
        if group is None:
            group = self.groups[mark] = self.group_count
            self.group_count += 1
        self.known[key] = Known(group, mark, line)
        metadata = {
            self._spellings.get(name) or self.table.columns[name]: cell
            for name, cell in row.items()
            if name not in self.not_metadata
        }
        self.metadata_columns.update(dict.fromkeys(metadata))
        cells = (key, text, context, row.get("author", ""), row.get("created_at", ""))
        reserved = is_reserved(mark, self.project.test_share)
        self.new.append((*cells, _to_json(metadata) if metadata else "{}", group, leads, mark, reserved))
        return key, group

    def _check_same(self, key: str, row: Row, known: Known) -> None:
        if known.line:
            raise Refused(f"the id {quote(key)} is also on line {known.line}, with another text or context.")
        if fingerprint(restore(row["text"]), restore(row.get("context", ""))) == known.fingerprint:
            return
        # Once a row, where the ORM would take ten times as long.
        [cells] = select(
            'SELECT text, context FROM annotation_item WHERE project_id = %(project)s AND "key" = %(key)s',
            {"project": self.project.pk, "key": key},
        )
        # The file may lack the context, or be an export whose formula-like cells got an apostrophe.
        for name, stored in zip(("text", "context"), cells, strict=True):
            if name in row and fold(stored) not in (fold(row[name]), fold(restore(row[name]))):
                raise Refused(
                    f"the id {quote(key)} already belongs to an item with another {name}: {quote(stored)}."
                )

    def _note_date(self, line: int, cell: str | None) -> None:
        if cell and is_ambiguous_form(cell):
            self._awaiting_order.append((len(self._dates), line, cell))
            cell = None
        self._dates.append(str(read_date(cell)) if cell else None)

    def settle_dates(self, order: DateOrder | None) -> None:
        """Only the whole file can show whether its days or its months come first."""
        order = order or order_shown_by(cell for _, _, cell in self._awaiting_order)
        for index, line, cell in self._awaiting_order:
            try:
                self._dates[index] = str(read_date(cell, order))
            except Refused as fault:
                self.table.fault(line, str(fault))
        self.table.refuse_if_faulty()

    def database_rows(self) -> Iterator[tuple[Any, ...]]:
        return ((*row, date) for row, date in zip(self.new, self._dates, strict=True))
