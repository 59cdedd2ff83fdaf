"""Finds "X causes Y" in a text, by cue words and the runs of content words on either side.

It needs no parser and no download. So it misses a cause that is a pronoun or a clause, and can take a verb
beside a noun for part of the phrase.
"""

import re
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from analysis.function_words import (
    ADVERBS,
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    RELATIVES,
)

LANGUAGES = ("en", "fr")
LONGEST_PHRASE = 4
MOST_LISTED = 6
CONTEXT = 160
_PERSON = r"(?:me|you|us|him|her|them|people|kids|children)"
_EFFECT_FIRST = (
    r"(?:caused|triggered|induced|provoked|brought on) by|because of|due to|as a result of"
    r"|result(?:s|ed|ing)? from|(?:causée?s?|provoquée?s?|déclenchée?s?) par"
    r"|à cause d(?:e|u|es)?|(?:dû|due|dus|dues) (?:à|au|aux)"
)
_CAUSE_FIRST = (
    rf"caus(?:e|es|ed|ing)(?: of)?(?: {_PERSON}(?! to))?|(?:leads?|led|leading) to|result(?:s|ed|ing)? in"
    r"|trigger(?:s|ed|ing)?|induc(?:es?|ing)|contribut(?:es?|ed|ing) to|responsible for|linked to"
    rf"|(?:gives?|gave|giving) {_PERSON}|causent|causer|causé|provoqu(?:e|ent|er|é)|entra[iî]n(?:e|ent|er|é)"
    r"|déclench(?:e|ent|er|é)"
)
_CUE = re.compile(rf"\b(?:(?P<effect_first>{_EFFECT_FIRST})|{_CAUSE_FIRST})\b")
_STEMS = (
    *("caus", "trigger", "induc", "provo", "brought on", "due", "dû", "dus ", "result", "lead", "led to"),
    *("contribut", "responsible", "linked", "giv", "gave", "entra", "déclench"),
)
_TOKEN = re.compile(r"\w+(?:-\w+)*|[^\w\s'’#\"“”*]")
_BEFORE_VERB = AUXILIARIES | ADVERBS | NEGATIONS | RELATIVES | {","}
_SEPARATORS = CONJUNCTIONS | {",", "/"}
_QUANTITIES = DETERMINERS | ADVERBS | {"of"}
_AMOUNTS = {"risk", "risks", "chance", "chances", "rise", "increase", "cases", "rates", "risque", "hausse"}


class Statement(NamedTuple):
    cause: str
    effect: str
    is_denied: bool


def has_cue(text: str) -> bool:
    """Looking for the stems first is several times quicker than the pattern."""
    text = text.casefold()
    return any(stem in text for stem in _STEMS) and _CUE.search(text) is not None


def statements(text: str) -> list[Statement]:
    text = text.casefold()
    found = []
    for cue in _CUE.finditer(text):
        before = _TOKEN.findall(text[max(cue.start() - CONTEXT, 0) : cue.start()])[::-1]
        after = _TOKEN.findall(text[cue.end() : cue.end() + CONTEXT])
        skipped = _run(before, _BEFORE_VERB | DETERMINERS if cue[0].endswith(" of") else _BEFORE_VERB)
        is_denied = not NEGATIONS.isdisjoint(before[:skipped] + after[:1]) and "only" not in before[:skipped]
        left = _named(_phrase(before[skipped:])[::-1])
        right = _listed(after[1:] if after[:1] and after[0] in NEGATIONS else after)
        if left and cue["effect_first"]:
            found += [Statement(cause, left, is_denied) for cause in right[:1]]
        elif left:
            found += [Statement(left, effect, is_denied) for effect in right]
    return found


def _run(tokens: list[str], among: frozenset[str]) -> int:
    return next((index for index, token in enumerate(tokens) if token not in among), len(tokens))


def _is_content(token: str) -> bool:
    return token[0].isalnum() and token not in FUNCTION_WORDS and not _CUE.fullmatch(token)


def _phrase(tokens: list[str]) -> list[str]:
    length = next((index for index, token in enumerate(tokens) if not _is_content(token)), len(tokens))
    return tokens[: min(length, LONGEST_PHRASE)]


def _named(words: list[str]) -> str:
    return " ".join(dropwhile(str.isdecimal, words))


def _listed(tokens: list[str]) -> list[str]:
    """The phrases of "clots, strokes and death"."""
    phrases: list[str] = []
    while len(phrases) < MOST_LISTED:
        tokens = tokens[_run(tokens, _QUANTITIES) :]
        words = _phrase(tokens)
        tokens = tokens[len(words) :]
        if words and words[-1] in _AMOUNTS and tokens[:1] in (["of"], ["in"], ["de"], ["d"]):
            tokens = tokens[1:]  # in "a higher risk of stroke", the effect is the stroke
            continue
        # In "causes clots and doctors are silent", the second phrase starts a clause of its own.
        starts_clause = phrases and tokens[:1] and tokens[0] in AUXILIARIES | NEGATIONS | DETERMINERS
        if not _named(words) or starts_clause:
            break
        phrases.append(_named(words))
        if not (separators := _run(tokens, _SEPARATORS)):
            break
        tokens = tokens[separators:]
    return phrases


@lru_cache(maxsize=2**16)
def terms(phrase: str) -> frozenset[str]:
    """Its content words, without a plural's s."""
    words = (word for word in re.findall(r"\w+", phrase.casefold()) if word not in FUNCTION_WORDS)
    return frozenset(_singular(word) for word in words if not word.isdecimal())


def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and word[-2] not in "siu" else word
