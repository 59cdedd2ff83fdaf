"""Gathers what is wrong with a file, so that one refusal names all of it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NoReturn

from annotation.errors import Refused
from annotation.wording import listing

MOST_FAULTS = 1000
MOST_FAULTS_SHOWN = 100


class Faults:
    def __init__(self, name: str) -> None:
        self.name = name
        self.unit = "line"
        """What this kind of file is counted in."""
        self._faults: dict[str, list[int]] = defaultdict(list)
        self._doubts: dict[str, list[int]] = defaultdict(list)
        self._count = 0

    def add(self, line: int, cause: str) -> None:
        if line not in self._faults[cause][-1:]:
            self._faults[cause].append(line)
        self._count += 1
        if self._count == MOST_FAULTS:
            raise self._refusal()

    def stop(self, line: int, cause: str) -> NoReturn:
        """For a fault past which nothing can be read."""
        self.add(line, cause)
        raise self._refusal()

    @contextmanager
    def on(self, line: int, where: str = "") -> Iterator[None]:
        try:
            yield
        except Refused as fault:
            self.add(line, f"{where}{fault}")

    def refuse_if_any(self) -> None:
        if self._faults:
            raise self._refusal()

    def _refusal(self) -> Refused:
        causes = [
            f"{self.unit.title()}{'s' * (len(lines) > 1)} {listing(map(str, lines), 20)}: {cause}"
            for cause, lines in islice(self._faults.items(), MOST_FAULTS_SHOWN)
        ]
        if len(self._faults) > MOST_FAULTS_SHOWN or self._count >= MOST_FAULTS:
            causes.append("There are more faults than these.")
        return Refused("\n".join([f"{self.name} cannot be used as it is.", *causes]))

    def doubt(self, line: int, cause: str) -> None:
        """For what was read in the likeliest way, but that a person should check."""
        self._doubts[cause].append(line)

    @property
    def doubts(self) -> list[str]:
        return [
            f"On {self.unit} {listing(map(str, lines), 5)}, {cause}" for cause, lines in self._doubts.items()
        ]
