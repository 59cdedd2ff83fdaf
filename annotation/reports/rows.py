"""The corpus as arrays, with one entry for each imported row."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from analysis.arrays import Bools, Floats, Ints, renumber
from annotation.columns import column_key
from annotation.corpus.follows import user_key
from annotation.database import chunks
from annotation.folding import fold
from annotation.models import Item, Project
from learning.arrays import evenly

PROFILE_ROWS = 500
TEXTS_SAMPLED = 50_000
FUNDER_COLUMNS = ("funding_entity", "funder", "bylines", "sponsor", "advertiser", "page_name")
ROWS_AT_ONCE = 5000


class Levels(NamedTuple):
    names: list[str]
    """The commonest first."""
    codes: Ints
    """Each row's place in `names`, or -1 for an empty cell."""

    def members(self, most: int) -> csr_array:
        """(levels, rows)."""
        rows = np.flatnonzero((self.codes >= 0) & (self.codes < most))
        shape = min(most, len(self.names)), len(self.codes)
        return csr_array((np.ones(len(rows)), (self.codes[rows], rows)), shape)


def level_key(name: str) -> str:
    return user_key(fold(name))


def levels_of(cells: Sequence[str]) -> Levels:
    """Cells that differ only in case, spacing or a leading @ are one level, under its commonest spelling."""
    counts = Counter(cells)
    keys = {cell: level_key(cell) for cell in counts}
    totals: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for cell, number in counts.most_common():
        if keys[cell]:
            totals[keys[cell]] += number
            spellings.setdefault(keys[cell], cell.strip())
    places = {key: place for place, (key, _) in enumerate(totals.most_common())}
    codes = np.fromiter((places.get(keys[cell], -1) for cell in cells), np.int64, len(cells))
    return Levels([spellings[key] for key in places], codes)


def column_named(project: Project, *keys: str) -> str | None:
    """The first of these that the project has, in its own spelling."""
    spellings = {column_key(column): column for column in project.columns}
    return next((spellings[key] for key in keys if key in spellings), None)


def sampled_cells(project: Project, column: str) -> tuple[list[str], float]:
    """Those of all rows or, in a large corpus, of evenly spread texts; and how many rows each stands for."""
    groups = evenly(np.arange(project.group_count), TEXTS_SAMPLED).tolist()
    items = Item.of(project).exclude(id__in=project.erased.values("item_id"))
    field = column if column in ("author", "key") else "metadata"
    found = [
        each if isinstance(each, str) else each.get(column, "")
        for some in chunks(groups)
        for each in items.filter(group__in=some).values_list(field, flat=True)
    ]
    return found, project.group_count / len(groups)


class Rows:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.items = Item.of(project).exclude(id__in=project.erased.values("item_id")).order_by("id")
        self.ids, self.texts = (
            np.array(list(self.items.values_list("id", "group")), np.int64).reshape(-1, 2).T
        )
        self._leading = Item.of(project).filter(leads=True).order_by("group")
        leads = np.array(list(self._leading.values_list("id", "reserved")), np.int64)
        self.leads: Ints = leads[:, 0]
        """Item ids by text."""
        self.reserved: Bools = leads[:, 1].astype(bool)
        self.sizes: Ints = np.bincount(self.texts, minlength=len(leads))
        """Zero for a text that is erased."""
        self.firsts: Ints = np.minimum(np.searchsorted(self.ids, self.leads), len(self.ids) - 1)
        """The first row of each text."""
        self._cells: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def hashes(self) -> Ints:
        """By text, and equal for equal texts even where the project does not group them."""
        marks = self._leading.values_list("fingerprint", flat=True)
        return np.array([int(mark[-15:], 16) for mark in marks], np.int64)

    def by_text(self, parts: csr_array | Floats) -> csr_array:
        """From (parts, rows) to (parts, texts)."""
        rows = np.arange(len(self))
        owners = csr_array((np.ones(len(self)), (rows, self.texts)), (len(self), len(self.leads)))
        return csr_array(csr_array(parts) @ owners)

    def read(self, *columns: str) -> None:
        """Several metadata columns in one pass."""
        missing: dict[str, list[str]] = {column: [] for column in columns if column not in self._cells}
        seen: dict[str, str] = {}
        if missing:
            for metadata in self.items.values_list("metadata", flat=True).iterator(ROWS_AT_ONCE):
                for column, cells in missing.items():
                    cell = metadata.get(column, "")
                    cells.append(seen.setdefault(cell, cell))
        self._cells |= missing

    def cells(self, column: str) -> list[str]:
        if column in ("author", "key") and column not in self._cells:
            self._cells[column] = list(self.items.values_list(column, flat=True))
        self.read(column)
        return self._cells[column]

    def wording(self, texts: Ints) -> dict[int, str]:
        found: dict[int, str] = {}
        for leads in chunks(self.leads[texts].tolist(), 10_000):
            found.update(Item.objects.filter(id__in=leads).values_list("group", "text"))
        return found

    @cached_property
    def profile(self) -> dict[str, list[str]]:
        """The filled cells of some rows, to tell what each column holds."""
        some = Item.objects.filter(id__in=evenly(self.ids, PROFILE_ROWS).tolist()).order_by("id")
        rows = [metadata | {"author": author} for metadata, author in some.values_list("metadata", "author")]
        columns = ("author", *self.project.columns)
        return {column: cells for column in columns if (cells := [r[column] for r in rows if r.get(column)])}

    @cached_property
    def source_column(self) -> str | None:
        """Who is behind an item."""
        funder = column_named(self.project, *FUNDER_COLUMNS)
        return funder or ("author" if "author" in self.profile else None)

    @cached_property
    def clusters(self) -> Ints:
        """Each row's funder, or else its author, or else its text."""
        clusters = self.texts
        for column in dict.fromkeys(("author", self.source_column or "author")):
            codes = levels_of(self.cells(column)).codes
            clusters = np.where(codes < 0, clusters, codes + clusters.max() + 1)
        return renumber(clusters)[1]
