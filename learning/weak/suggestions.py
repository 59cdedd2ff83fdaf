"""Keywords and phrases that a label's gold suggests."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from learning.arrays import Bools, Floats, Rows, unit_rows
from learning.text import clean, words

FEWEST_MATCHES = 3
LEAST_PRECISION = 0.6
LONGEST_PHRASE = 200
NEAR_DUPLICATE = 0.8
NEIGHBOUR_STEPS = 3


def suggest_keywords(texts: Sequence[str], has_label: Bools, most: int) -> list[tuple[str, int, int]]:
    """(term, matching texts with the label, all matching texts), by the z-score of its log odds ratio."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    inside: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    for text, is_inside in zip(texts, has_label, strict=True):
        tokens = words(clean(text))
        terms = {*tokens, *map(" ".join, pairwise(tokens))}
        anywhere.update(terms)
        inside.update(terms if is_inside else ())
    members, others = int(has_label.sum()), int((~has_label).sum())

    def evidence(term: str) -> float:
        hits, misses = inside[term], anywhere[term] - inside[term]
        cells = [count + 0.5 for count in (hits, members - hits, misses, others - misses)]
        return math.log(cells[0] * cells[3] / (cells[1] * cells[2])) / math.sqrt(
            sum(1 / cell for cell in cells)
        )

    def has_content(term: str) -> bool:
        return any(
            word not in ENGLISH_STOP_WORDS and (len(word) > 2 or not word.isascii()) for word in term.split()
        )

    precise = [t for t, hits in inside.items() if hits >= max(FEWEST_MATCHES, LEAST_PRECISION * anywhere[t])]
    chosen: list[str] = []
    for term in sorted(filter(has_content, precise), key=lambda term: (-evidence(term), len(term), term)):
        if len(chosen) < most and evidence(term) > 2 and not set(term.split()) & set(chosen):
            chosen.append(term)
    return [(term, inside[term], anywhere[term]) for term in chosen]


def suggest_phrases(
    texts: Sequence[str], vectors: Floats, has_label: Bools, missed: Bools, most: int
) -> list[str]:
    """Short, varied texts that are typical of the label and that its weak labels have `missed`."""
    if not has_label.any():
        return []
    direction = vectors[has_label].mean(axis=0) - vectors.mean(axis=0)
    picked: list[int] = []
    for row in np.argsort(-(vectors @ direction)).tolist():
        if len(picked) == most:
            break
        fits = has_label[row] and missed[row] and len(clean(texts[row])) <= LONGEST_PHRASE
        if fits and (vectors[picked] @ vectors[row] < NEAR_DUPLICATE).all():
            picked.append(row)
    return [clean(texts[row]) for row in picked]


def similar_rows(vectors: Floats, row: int, most: int, neighbours: Rows | None = None) -> tuple[Rows, Floats]:
    """The other rows nearest to this one, and their cosine similarities.

    With every row's `neighbours`, it looks only a few steps along them, and not at the whole corpus.
    """
    rows: Rows = np.arange(len(vectors)) if neighbours is None else np.array([row])
    if neighbours is not None:
        for _ in range(NEIGHBOUR_STEPS):
            rows = np.union1d(rows, neighbours[rows])
        vectors, at = vectors[rows], np.searchsorted(rows, row)
    else:
        at = np.intp(row)
    closeness = vectors @ unit_rows(np.asarray(vectors[[at]]))[0]
    near = np.argpartition(-closeness, min(most, len(closeness) - 1))[: most + 1]
    near = near[np.argsort(-closeness[near])]
    near = near[near != at][:most]
    return rows[near], closeness[near]
