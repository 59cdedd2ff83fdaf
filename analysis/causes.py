"""Ranks the effects that texts ascribe to a cause, by normalised pointwise mutual information (NPMI)."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from analysis.arrays import Floats, Ints
from analysis.causal_phrases import terms

SMOOTHING = 1
MERGING_SHARE = 0.25
MATCHES = ("exact", "more specific", "more general", "partial")
Pair = tuple[str, str]
"""A cause and an effect, as phrases."""


class Npmi:
    """Between a term in a statement's cause and one in its effect. Terms seen once are left out."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        split = [(terms(cause), terms(effect)) for cause, effect in pairs]
        self.size = len(split)
        self.causes = Counter(term for cause, _ in split for term in cause)
        self.effects = Counter(term for _, effect in split for term in effect)
        self.together = Counter(pair for cause, effect in split for pair in product(cause, effect))

    def of_terms(self, cause: str, effect: str) -> float:
        """Laplace's smoothing adds one to each of the four cells of the two terms' table."""
        total = self.size + 4 * SMOOTHING
        joint = (self.together[cause, effect] + SMOOTHING) / total
        apart = (self.causes[cause] + 2 * SMOOTHING) * (self.effects[effect] + 2 * SMOOTHING) / total**2
        return math.log(joint / apart) / -math.log(joint)

    def of_phrases(self, cause: str, effect: str) -> float | None:
        causes = (term for term in terms(cause) if self.causes[term] > 1)
        effects = (term for term in terms(effect) if self.effects[term] > 1)
        scores = [self.of_terms(*pair) for pair in product(causes, effects)]
        return math.fsum(scores) / len(scores) if scores else None


def commonest_causes(pairs: Iterable[Pair], npmi: Npmi, most: int) -> dict[str, int]:
    """Each term as it is most often written, with its number of statements."""
    written = Counter(word for cause, _ in pairs for word in re.findall(r"\w+", cause))
    spellings = {term: word for word, _ in reversed(written.most_common()) for term in terms(word)}
    ranked = sorted(npmi.causes, key=lambda term: (-npmi.causes[term], term))
    return {spellings[term]: npmi.causes[term] for term in ranked[:most]}


def merge_effects(embeddings: Floats) -> Ints:
    """DBSCAN with a minimum of 1. Encoders differ in how far apart they put any two phrases, so the radius
    is a share of the median distance."""
    from sklearn.cluster import DBSCAN

    if len(embeddings) < 2:
        return np.zeros(len(embeddings), np.int64)
    distances = np.maximum(1 - embeddings @ embeddings.T, 0)
    radius = MERGING_SHARE * np.median(distances[np.triu_indices(len(distances), 1)])
    return np.asarray(DBSCAN(max(radius, 1e-6), min_samples=1, metric="precomputed").fit_predict(distances))


class Effect(NamedTuple):
    phrases: list[str]
    """The commonest first."""
    statements: int
    npmi: float


def effects_of(query: str, pairs: Iterable[Pair]) -> Counter[str]:
    wanted = terms(query)
    return Counter(effect for cause, effect in pairs if wanted and wanted <= terms(cause))


def rank_effects(query: str, said: Counter[str], npmi: Npmi, clusters: Mapping[str, int]) -> list[Effect]:
    """By mean NPMI over their statements. Those stated only once come last: one remark is no pattern."""
    merged: dict[int, list[tuple[str, float]]] = {}
    for phrase, _ in said.most_common():
        if phrase in clusters and (score := npmi.of_phrases(query, phrase)) is not None:
            merged.setdefault(clusters[phrase], []).append((phrase, score))
    effects = []
    for members in merged.values():
        phrases, counts = [phrase for phrase, _ in members], [said[phrase] for phrase, _ in members]
        mean = float(np.average([score for _, score in members], weights=counts))
        effects.append(Effect(phrases, sum(counts), mean))
    return sorted(effects, key=lambda effect: (effect.statements == 1, -effect.npmi, effect.phrases))


class Lexicon:
    """A user's list of known effects."""

    def __init__(self, entries: Sequence[str]) -> None:
        self.terms = {entry: terms(entry) for entry in entries}
        self.by_term: dict[str, list[str]] = {}
        for entry, its_terms in self.terms.items():
            for term in its_terms:
                self.by_term.setdefault(term, []).append(entry)

    def match(self, phrases: Sequence[str]) -> tuple[str, str] | None:
        """The closest kind of match that any of the phrases has, and its entry."""
        found = []
        for order, own in enumerate(map(terms, phrases)):
            for entry in {entry for term in own for entry in self.by_term.get(term, ())}:
                other = self.terms[entry]
                kind = [own == other, own > other, own < other, True].index(True)
                found.append((kind, order, len(own ^ other), entry))
        return (MATCHES[min(found)[0]], min(found)[3]) if found else None
