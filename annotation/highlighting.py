"""Marks keywords and search terms in a text."""

from collections.abc import Iterable
from functools import lru_cache

import regex
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

# A letter of a script that puts spaces between words. Only there does a word have edges.
_SPACED = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}]]"


@lru_cache(maxsize=32)
def _pattern(terms: frozenset[str]) -> "regex.Pattern[str]":
    def one(term: str) -> str:
        words = (
            regex.escape(word.rstrip("*")) + (rf"{_SPACED}*" if word.endswith("*") else "")
            for word in term.split()
        )
        return r"\s+".join(words)

    either = "|".join(map(one, sorted(terms, key=len, reverse=True)))
    edge = rf"(?:(?<!{_SPACED})|(?!{_SPACED}))"
    return regex.compile(rf"{edge}(?:{either}){edge}", regex.IGNORECASE | regex.V1)


def highlight(text: str, terms: Iterable[str]) -> SafeString:
    wanted = frozenset(term for term in terms if term.strip("* "))
    pieces, end = [], 0
    for match in _pattern(wanted).finditer(text) if wanted else ():
        pieces += [escape(text[end : match.start()]), format_html("<mark>{}</mark>", match[0])]
        end = match.end()
    return mark_safe("".join([*pieces, escape(text[end:])]))
