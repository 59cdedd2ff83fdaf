"""Writes many rows in transactions so short that annotators do not notice them."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from django.db import connection

from annotation.database import execute, select, writing
from annotation.models import Assignment

Element = TypeVar("Element")

# Processes do not queue to write: a waiting annotator only gets in if the lock is free when they look.
PAUSE_SECONDS = 0.003
SECONDS_BESIDE_ANNOTATORS = 0.005
# Ids in no order touch a page of the index each, so a short transaction writes 4 KB for every row.
SECONDS_ALONE = 0.4
FEWEST = 50  # keeps a slow disk, where any commit is over the target, from writing single rows
# Staged rows need not survive a power cut: the commit that publishes them flushes the whole log.
_BULK_PRAGMAS = {"synchronous": 1, "wal_autocheckpoint": 20_000, "cache_size": -96_000}


def in_turns(
    elements: Iterable[Element],
    write: Callable[[list[Element]], object],
    before: Callable[[int], object] = lambda done: None,
) -> int:
    """Sizes each transaction by how long the last one took. `before` is told how many are done."""
    iterator, size, done = iter(elements), FEWEST, 0
    with _in_bulk() as is_logged:
        while some := list(islice(iterator, size)):
            before(done)
            with writing():
                start = time.perf_counter()
                write(some)
            seconds = time.perf_counter() - start
            done += len(some)
            time.sleep(PAUSE_SECONDS)
            is_alone = not _is_anyone_labelling()
            if is_logged and not is_alone:
                # This holds no lock. Left undone, it would fall to the next annotator's commit.
                select("PRAGMA wal_checkpoint(PASSIVE)", {})
            target = SECONDS_ALONE if is_alone else SECONDS_BESIDE_ANNOTATORS
            size = max(FEWEST, min(2 * size, int(size * target / seconds)))
    return done


def _is_anyone_labelling() -> bool:
    return Assignment.objects.filter(state=Assignment.State.OPEN, leased_until__gt=time.time()).exists()


@contextmanager
def _in_bulk() -> Iterator[bool]:
    """Says whether commits go to a SQLite log that this connection can tend."""
    can_be_set = connection.vendor == "sqlite" and not connection.in_atomic_block
    usual = {name: select(f"PRAGMA {name}", {})[0][0] for name in _BULK_PRAGMAS if can_be_set}
    try:
        for name in usual:
            execute(f"PRAGMA {name} = {_BULK_PRAGMAS[name]}", {})
        yield can_be_set
    finally:
        for name, value in usual.items():
            execute(f"PRAGMA {name} = {value}", {})
