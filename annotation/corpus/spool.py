import marshal
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CHARACTERS_HELD = 50_000_000
ROW_OVERHEAD = 300


class Spool:
    """Rows of plain values that wait on disk, in a file with no name, which even a killed process lets go."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._held: list[tuple[Any, ...]] = []
        self._room = CHARACTERS_HELD
        self._sizes: list[int] = []

    def append(self, row: tuple[Any, ...], characters: int) -> None:
        self._held.append(row)
        self._room -= characters + ROW_OVERHEAD
        if self._room < 0:
            self._room = CHARACTERS_HELD // 100  # a file that does not fit goes through in small parts
            self._sizes.append(self._file.write(marshal.dumps(self._held)))
            self._held = []

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        self._file.seek(0)
        for size in self._sizes:
            yield from marshal.loads(self._file.read(size))
        yield from self._held

    def __del__(self) -> None:
        self._file.close()
