"""Users' LIWC files."""

from collections.abc import Mapping
from typing import IO

from annotation.codebooks.codebook import Codebook
from annotation.corpus.decoding import decode
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import listing, quote
from learning.errors import LearningError
from learning.weak.liwc import propose_labels, read_dictionary

LARGEST_FILE = 2**20
MOST_CATEGORIES = 500


def text_of(file: IO[bytes]) -> str:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Refused("A dictionary can be at most 1 MB.")
    return decode(content, "The dictionary").text


def terms_of(source: str) -> dict[str, list[str]]:
    try:
        terms = read_dictionary(source)
    except LearningError as error:
        raise Refused(str(error)) from error
    if len(terms) > MOST_CATEGORIES:
        raise Refused(f"A dictionary can have at most {MOST_CATEGORIES} categories.")
    return terms


def proposed_labels(codebook: Codebook, categories: Mapping[str, object]) -> dict[str, int]:
    """For the question whose label names fit the most categories."""
    return max((propose_labels(categories, question) for question in codebook.asked), key=len)


def named_labels(
    codebook: Codebook, categories: Mapping[str, object], names: Mapping[str, str]
) -> dict[str, int]:
    """`names` maps categories to labels, written as `label` or `question:label`."""
    by_name = {fold(category): category for category in categories}
    labels = {}
    for category, name in names.items():
        if fold(category) not in by_name:
            raise Refused(f"The dictionary has no category {quote(category)}. It has: {listing(categories)}.")
        fitting = [
            label.id
            for question in codebook.asked
            for label in question.labels
            if fold(name) in (fold(label.name), fold(f"{question.name}:{label.name}"))
        ]
        if len(fitting) != 1:
            raise Refused(
                f"{quote(name)} must name exactly one label. Write it as question:label if several share it."
            )
        labels[by_name[fold(category)]] = fitting[0]
    return labels
