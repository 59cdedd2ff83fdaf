"""Dictionaries in LIWC's .dic format."""

import re
from collections.abc import Iterable

from learning.codebook import Question
from learning.errors import LearningError
from learning.text import name_as_words

_CATEGORY = re.compile(r"(\d+)\s+(\S.*)")


def read_dictionary(source: str) -> dict[str, list[str]]:
    """Category name -> terms. Between two lines of % stand the categories; below them, terms with numbers."""
    lines = [
        (number, line.strip(' \t"')) for number, line in enumerate(source.lstrip("\ufeff").splitlines(), 1)
    ]
    fences = [index for index, (_, line) in enumerate(lines) if line == "%"]
    if len(fences) < 2:
        raise LearningError(
            "This is not a LIWC dictionary: it lacks the two lines of % around its categories."
        )
    names = {}
    for number, line in filter(_has_text, lines[fences[0] + 1 : fences[1]]):
        if not (match := _CATEGORY.fullmatch(line)):
            raise LearningError(f"Line {number} of the dictionary should be a category's number and name.")
        names[int(match[1])] = match[2]
    terms: dict[str, list[str]] = {name: [] for name in names.values()}
    for number, line in filter(_has_text, lines[fences[1] + 1 :]):
        term, categories = _entry(line)
        if not categories or not set(categories) <= names.keys():
            raise LearningError(
                f"Line {number} of the dictionary should be a term, then the numbers of its categories."
            )
        for category in categories:
            terms[names[category]].append(term)
    return terms


def _has_text(line: tuple[int, str]) -> bool:
    return bool(line[1])


def _entry(line: str) -> tuple[str, list[int]]:
    # A tab ends the term where there is one, so that "covid 19" keeps its number.
    head, tab, tail = line.partition("\t")
    words, numbers = head.strip('"').split(), tail.split()
    while not tab and len(words) > 1 and words[-1].isdecimal():
        numbers.insert(0, words.pop())
    return " ".join(words), list(map(int, numbers)) if all(map(str.isdecimal, numbers)) else []


def propose_labels(categories: Iterable[str], question: Question) -> dict[str, int]:
    """Category -> the id of the one label whose name shares a word with it, where there is one."""

    def words(name: str) -> set[str]:
        return set(re.findall(r"[^\W_]+", name_as_words(name).casefold()))

    proposed = {}
    for category in categories:
        same = [label for label in question.labels if words(label.name) == words(category)]
        fitting = same or [label for label in question.labels if words(label.name) & words(category)]
        if len(fitting) == 1:
            proposed[category] = fitting[0].id
    return proposed
