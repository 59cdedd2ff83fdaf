"""What a reader gives. Each row comes with its place in the file, counted from 1."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from annotation.corpus.import_options import Layout

Record = dict[str, Any]
"""By the file's own names. A value may be a list or an object."""
Progress = Callable[[int], tuple[int, int]]
"""Given the place of a row: how much of the file is read, and of how much."""


@dataclass
class Grid:
    layout: Layout
    header: list[str]
    rows: Iterator[tuple[int, list[str]]]
    progress: Progress
    sheets: Sequence[str] = ()


@dataclass
class Records:
    layout: Layout
    rows: Iterator[tuple[int, Record]]
    progress: Progress
    header: list[str] | None = None
