"""Weak labels by keyword: count each label's matches and take the highest."""

from collections import defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.codebook import Question
from learning.text import without_markup, words

WORDS_REMEMBERED = 2**18
EVIDENCE_WEIGHT = 1.5
"""Makes one match worth about one standard deviation of the score by meaning."""
COMMONNESS_WEIGHT = 0.45
ASSUMED_WINS = 5


class LexiconVotes(NamedTuple):
    chosen: Bools
    matched: Bools
    """Per row, whether any label had its minimum of matches. A tie has matched, though it abstains."""


class _Term(NamedTuple):
    column: int
    patterns: tuple[str, ...]
    """One for each word, with `*` for any characters."""


def lexicon_votes(question: Question, counts: Rows) -> LexiconVotes:
    enough = _has_enough(question, counts)
    matched = np.asarray(enough.any(axis=1))
    if question.kind == "multi":
        return LexiconVotes(enough, matched)
    highest = enough & (counts == (counts * enough).max(axis=1, keepdims=True))
    return LexiconVotes(highest & (highest.sum(axis=1, keepdims=True) == 1), matched)


def keyword_evidence(question: Question, counts: Rows) -> Floats:
    """The matches as a score that can be added to others."""
    return EVIDENCE_WEIGHT * np.log1p(counts * _has_enough(question, counts), dtype=np.float32)


def commonness(question: Question, votes: Bools) -> Floats:
    """A score for each label from how often its keywords win. By meaning alone, all seem equally common."""
    has_keywords = np.array([bool(label.keywords) for label in question.labels])
    if not has_keywords.any():
        return np.zeros(len(has_keywords))
    wins = votes.sum(axis=0) + ASSUMED_WINS
    return COMMONNESS_WEIGHT * np.log(np.where(has_keywords, wins / wins[has_keywords].mean(), 1))


def _has_enough(question: Question, counts: Rows) -> Bools:
    return counts >= np.array([max(1, label.min_matches) for label in question.labels])


def keyword_counts(question: Question, texts: Sequence[str]) -> Rows:
    """(texts, labels). Words that several keywords of one label match count once."""
    counts = np.zeros((len(texts), len(question.labels)), np.int32)
    terms_by_stem = _terms_by_stem(question)
    if not terms_by_stem:
        return counts

    # One look-up for each word of a text, so the time does not grow with the lexicon.
    @lru_cache(WORDS_REMEMBERED)
    def terms_starting_with(word: str) -> list[_Term]:
        terms = (term for end in range(len(word) + 1) for term in terms_by_stem.get(word[:end], ()))
        matching = [term for term in terms if fnmatchcase(word, term.patterns[0])]
        return sorted(matching, key=lambda term: -len(term.patterns))

    for row, text in enumerate(texts):
        tokens = words(without_markup(text))
        counted_up_to: dict[int, int] = {}
        for start, terms in enumerate(map(terms_starting_with, tokens)):
            for column, patterns in terms:
                end = start + len(patterns)
                is_free = counted_up_to.get(column, 0) <= start and end <= len(tokens)
                if is_free and all(map(fnmatchcase, tokens[start + 1 : end], patterns[1:])):
                    counts[row, column] += 1
                    counted_up_to[column] = end
    return counts


def _terms_by_stem(question: Question) -> dict[str, list[_Term]]:
    """Terms under what their first word has before any wildcard."""
    terms = defaultdict(list)
    for column, label in enumerate(question.labels):
        for keyword in label.keywords:
            if patterns := _patterns(keyword):
                terms[patterns[0].partition("*")[0]].append(_Term(column, patterns))
    return terms


def _patterns(keyword: str) -> tuple[str, ...]:
    patterns = words(keyword, wildcards=True)
    # At either end, a lone wildcard asks for nothing. One beside a script without spaces comes out so.
    spelled = [place for place, pattern in enumerate(patterns) if pattern.strip("*")]
    return tuple(patterns[spelled[0] : spelled[-1] + 1]) if spelled else ()
