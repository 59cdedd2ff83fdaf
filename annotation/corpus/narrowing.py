"""Keeps the items of a file that have a keyword, or are in a language."""

import re
from collections.abc import Sequence

from annotation.corpus.tables import Row, Rows
from annotation.database import chunks
from annotation.errors import Refused
from annotation.wording import count, listing
from learning.codebook import Label, Question

LANGUAGE_COLUMNS = ("lang", "language", "languages")
_CODE = re.compile(r"[a-z]+(?:[-_][a-z0-9]+)*")


class Narrowing:
    def __init__(self, keywords: Sequence[str], languages: Sequence[str]) -> None:
        self.keywords, self.languages = keywords, [_plain(code) for code in languages]
        self.other_language = self.no_language = self.no_keyword = self.in_language = 0

    def keep(self, rows: Rows) -> Rows:
        if self.languages:
            rows = (each for each in rows if self._is_in_language(each[1]))
        return self._with_keyword(rows) if self.keywords else rows

    def _is_in_language(self, row: Row) -> bool:
        cell = next((row[column] for column in LANGUAGE_COLUMNS if column in row), "")
        codes = _CODE.findall(_plain(cell))
        # `pt` takes in `pt-br`.
        fits = any(f"{code}-".startswith(f"{wanted}-") for code in codes for wanted in self.languages)
        self.in_language += fits
        self.no_language += not codes
        self.other_language += bool(codes) and not fits
        return fits

    def _with_keyword(self, rows: Rows) -> Rows:
        from learning.weak.lexicon import keyword_counts

        question = Question("", (Label("", keywords=tuple(self.keywords)),))
        for some in chunks(rows, 5000):
            matches = keyword_counts(question, [row.get("text", "") for _, row in some])[:, 0]
            self.no_keyword += int((matches == 0).sum())
            yield from (each for each, found in zip(some, matches, strict=True) if found)

    def notes(self) -> list[str]:
        if self.no_language and not (self.in_language or self.other_language):
            raise Refused(f"No row says its language, in a column such as {listing(LANGUAGE_COLUMNS)}.")
        reasons = (
            (self.other_language, "in another language"),
            (self.no_language, "with no language"),
            (self.no_keyword, "with none of the keywords"),
        )
        return [f"Left out {count(number, 'row')} {why}." for number, why in reasons if number]


def _plain(code: str) -> str:
    return code.strip().lower().replace("_", "-")
