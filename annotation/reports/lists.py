"""Reads a user's groups of funders or authors, or their lexicon of effects."""

from pathlib import Path

from annotation.corpus.tables import Row, Table
from annotation.errors import Refused
from annotation.folding import fold
from annotation.spreadsheets import restore
from annotation.wording import quote

MOST_ENTRIES = 200_000
LONGEST_CELL = 300
# Kind -> what the first column may be called, and the second.
COLUMNS = {
    "groups": (("name", "funder", "funding_entity", "author", "member"), ("group", "category")),
    "lexicon": (("effect", "term", "name"), ("category", "group")),
}


def read_list(path: Path, kind: str, name: str = "") -> list[tuple[str, str]]:
    names, categories = COLUMNS[kind]
    table = Table(path, (*names, *categories), name)
    table.require(*names)
    if kind == "groups":
        table.require(*categories)
    entries: dict[str, tuple[str, str]] = {}

    def read(line: int, row: Row) -> None:
        entry, category = (
            next((restore(row[c]).strip() for c in each if c in row), "") for each in COLUMNS[kind]
        )
        if not entry:
            raise Refused(f"there is no {names[0]}.")
        if max(len(entry), len(category)) > LONGEST_CELL or len(entries) >= MOST_ENTRIES:
            raise Refused(f"a list holds up to {MOST_ENTRIES:,} entries of up to {LONGEST_CELL} characters.")
        earlier = entries.setdefault(fold(entry), (entry, category))[1]
        if fold(earlier) != fold(category):
            raise Refused(f"{quote(entry)} is already under {quote(earlier)}.")

    table.each(read)
    if not entries:
        raise Refused(f"{table.name} has no rows.")
    return list(entries.values())
