"""Turns what a platform's API or export wrote into the columns that Goldloop uses."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from annotation.corpus.readers.reading import Record
from annotation.wording import count


class Platform:
    name: ClassVar[str]
    """One of `import_options.PLATFORMS`."""

    def __init__(self) -> None:
        self.left_out: Counter[tuple[str, str]] = Counter()
        """By what it is, and why."""

    def recognises(self, record: Record) -> bool:
        """Of a table, it is given the header as a record with empty cells."""
        raise NotImplementedError

    def convert(self, record: Record) -> Iterator[Record]:
        raise NotImplementedError

    def numbered(self, record: Record) -> tuple[str, int] | None:
        """What the platform calls the record, such as task 7, if that is a better place than its position."""
        return None

    @property
    def notes(self) -> list[str]:
        return [f"Left out {count(number, noun)} {why}." for (noun, why), number in self.left_out.items()]
