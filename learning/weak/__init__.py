"""Weak labels: each source votes, and the votes are combined. Light enough for the web process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.arrays import Bools, Floats, Rows, blocks, evenly
from learning.codebook import Question
from learning.corpus import SAMPLE_ROWS, Corpus
from learning.decision import decide
from learning.encoders import Encoder
from learning.errors import LearningError
from learning.gold import Gold
from learning.prior.meaning import meaning_scorer
from learning.weak.lexicon import commonness, keyword_counts, keyword_evidence, lexicon_votes
from learning.weak.phrases import phrase_votes
from learning.weak.vote import Source, combine

WRITTEN_PRECISION = 0.6
"""Assumed of phrases and keywords until gold says otherwise. Being equal, they tie when they disagree."""
NAME_PRECISION = 0.4
"""A match on a name or definition gives way to what somebody wrote for the purpose."""
WHOLE_PRECISION = 0.7
"""The codebook as a whole outweighs its keywords alone."""
OUTSIDE_PRECISION = 0.8
WHOLE_NEEDS_ROWS = 200
"""Its scores are relative to the corpus, and mean little in a smaller one."""
OWN_SOURCES = ("phrases", "keywords", "codebook")
ROWS_AT_ONCE = 8192


@dataclass(frozen=True, eq=False)
class WeakLabels:
    chosen: Bools
    """(rows, labels). A row of False has no weak label."""
    scores: Floats
    """(rows, labels): how well each row fits each label, matched or not."""
    name_only: tuple[int, ...] = ()
    """The columns of the labels that have no phrases, no keywords and no outside votes."""
    sources: Mapping[str, Bools] = field(default_factory=dict)
    """Each source's own votes: "phrases", "keywords", "codebook", and the outside ones by name."""
    keyword_counts: Rows | None = None
    """Kept so that retraining need not read every text again."""

    @property
    def outside(self) -> list[Bools]:
        return [votes for name, votes in self.sources.items() if name not in OWN_SOURCES]

    def as_arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "chosen": self.chosen,
            "scores": self.scores,
            "name_only": np.array(self.name_only, np.intp),
            "source_names": np.array(list(self.sources), np.str_),
            "source_votes": np.array(list(self.sources.values()), bool),
        } | ({} if self.keyword_counts is None else {"keyword_counts": self.keyword_counts})

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "WeakLabels":
        sources = dict(zip(arrays["source_names"].tolist(), arrays["source_votes"], strict=True))
        name_only = tuple(arrays["name_only"].tolist())
        return cls(arrays["chosen"], arrays["scores"], name_only, sources, arrays.get("keyword_counts"))


def weak_labels(
    question: Question,
    corpus: Corpus,
    encoder: Encoder,
    gold: Gold | None = None,
    threshold: float = 0.5,
    outside: Mapping[str, Bools] | None = None,
) -> WeakLabels:
    """`threshold` is the greatest cosine distance at which a phrase matches."""
    outside = outside or {}
    if taken := sorted(outside.keys() & OWN_SOURCES):
        raise LearningError(f"Outside labels cannot be named '{taken[0]}': a built-in source has that name.")
    by_phrase = phrase_votes(question, corpus.embeddings, encoder, threshold)
    has_phrases = np.array([bool(label.phrases) for label in question.labels])
    counts = keyword_counts(question, corpus.texts)
    by_keyword = lexicon_votes(question, counts)
    scores = _scores(question, corpus, encoder, counts)
    scores += commonness(question, by_keyword.chosen)
    by_whole = np.zeros_like(by_phrase)
    if has_phrases.any() and question.kind != "multi" and len(corpus) >= WHOLE_NEEDS_ROWS:
        # It only settles which label a match gets. It matches nothing by itself.
        matched = (by_phrase & has_phrases).any(axis=1) | (
            by_keyword.matched & ~by_keyword.chosen.any(axis=1)
        )
        by_whole[matched] = decide(question, scores[matched])
        agreed = (by_phrase & by_keyword.chosen).any(axis=1)
        by_whole[agreed] = by_phrase[agreed]
    sources = [
        # The whole codebook has heard the phrases, so they do not vote twice.
        Source(by_phrase & has_phrases & ~by_whole.any(axis=1, keepdims=True), WRITTEN_PRECISION),
        Source(by_phrase & ~has_phrases, NAME_PRECISION),
        Source(by_keyword.chosen, WRITTEN_PRECISION),
        Source(by_whole, WHOLE_PRECISION),
        *(Source(votes, OUTSIDE_PRECISION) for votes in outside.values()),
    ]
    chosen = combine(question, sources, gold)
    # The fallback stands for the lack of evidence, so it never enters the vote.
    unmatched = ~by_keyword.matched & ~np.any([source.votes.any(axis=1) for source in sources], axis=0)
    chosen[unmatched] = [label.id == question.fallback for label in question.labels]
    name_only = tuple(
        column
        for column, label in enumerate(question.labels)
        if not (label.phrases or label.keywords or any(votes[:, column].any() for votes in outside.values()))
    )
    own = dict(zip(OWN_SOURCES, (by_phrase, by_keyword.chosen, by_whole), strict=True))
    return WeakLabels(chosen, scores, name_only, own | dict(outside), counts)


def _scores(question: Question, corpus: Corpus, encoder: Encoder, counts: Rows) -> Floats:
    meaning = meaning_scorer(question, corpus.vectors[evenly(np.arange(len(corpus)), SAMPLE_ROWS)], encoder)
    scores = np.empty(counts.shape, np.float32)
    for block in blocks(len(corpus), ROWS_AT_ONCE):
        scores[block] = meaning(corpus.vectors[block]) + keyword_evidence(question, counts[block])
    return scores
