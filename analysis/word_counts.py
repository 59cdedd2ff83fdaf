"""The words that mark some texts out from the rest, for word clouds."""

import math
from collections import Counter
from collections.abc import Iterable

from analysis.function_words import FUNCTION_WORDS

MOST_WORDS = 40


def count_words(texts: Iterable[Iterable[str]]) -> Counter[str]:
    """In how many of the texts each content word occurs."""
    counts = Counter(word for words in texts for word in set(words))
    return Counter({word: number for word, number in counts.items() if _is_content(word)})


def _is_content(word: str) -> bool:
    return word.isalpha() and word not in FUNCTION_WORDS and (len(word) > 2 or not word.isascii())


def telling_words(own: Counter[str], usual: Counter[str]) -> list[tuple[str, int, float]]:
    """(word, texts, weight): frequent here, and more so than usual. Otherwise every cloud shows the topic."""
    scale = own.total() / max(usual.total(), 1)
    weights = {
        word: number * math.log1p(number / (usual[word] * scale + 1)) ** 2
        for word, number in own.items()
        if number > 1
    }
    best = sorted(weights, key=lambda word: (-weights[word], word))[:MOST_WORDS]
    return [(word, own[word], weights[word] / weights[best[0]]) for word in best]
