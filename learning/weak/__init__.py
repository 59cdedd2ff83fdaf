"""Weak labels: each source votes, and the votes are combined. Light enough for the web process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.arrays import Bools, Floats
from learning.codebook import Question
from learning.corpus import Corpus
from learning.encoders import Encoder
from learning.errors import LearningError
from learning.gold import Gold
from learning.prototypes import label_prototypes
from learning.weak.lexicon import keyword_counts, lexicon_votes
from learning.weak.phrases import phrase_votes
from learning.weak.vote import Source, combine

WRITTEN_PRECISION = 0.6
"""Assumed of phrases and keywords until gold says otherwise. Being equal, they tie when they disagree."""
OUTSIDE_PRECISION = 0.7
NAME_PRECISION = 0.4
"""A match on a name or definition gives way to what somebody wrote for the purpose."""


@dataclass(frozen=True, eq=False)
class WeakLabels:
    chosen: Bools
    """(rows, labels). A row of False has no weak label."""
    scores: Floats
    """(rows, labels): how well each row fits each label, matched or not."""
    name_only: tuple[int, ...] = ()
    """The columns of the labels that have neither phrases nor keywords."""
    sources: Mapping[str, Bools] = field(default_factory=dict)
    """Each source's own votes: "phrases", "keywords", and the outside ones by name."""

    def as_arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "chosen": self.chosen,
            "scores": self.scores,
            "name_only": np.array(self.name_only, np.intp),
            "source_names": np.array(list(self.sources), np.str_),
            "source_votes": np.array(list(self.sources.values()), bool),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "WeakLabels":
        sources = dict(zip(arrays["source_names"].tolist(), arrays["source_votes"], strict=True))
        return cls(arrays["chosen"], arrays["scores"], tuple(arrays["name_only"].tolist()), sources)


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
    if taken := sorted(outside.keys() & {"phrases", "keywords"}):
        raise LearningError(
            f"Outside labels cannot be named '{taken[0]}': the codebook has a source of that name."
        )
    by_meaning = phrase_votes(question, corpus.embeddings, encoder, threshold)
    has_phrases = [bool(label.phrases) for label in question.labels]
    by_keyword = lexicon_votes(question, keyword_counts(question, corpus.texts))
    sources = [
        Source(by_meaning & has_phrases, WRITTEN_PRECISION),
        Source(by_meaning & [not has for has in has_phrases], NAME_PRECISION),
        Source(by_keyword.chosen, WRITTEN_PRECISION),
        *(Source(votes, OUTSIDE_PRECISION) for votes in outside.values()),
    ]
    chosen = combine(question, sources, gold)
    # The fallback stands for the lack of evidence, so it never enters the vote.
    unmatched = ~by_keyword.matched & ~np.any([source.votes.any(axis=1) for source in sources], axis=0)
    chosen[unmatched] = [label.id == question.fallback for label in question.labels]
    name_only = [
        column for column, label in enumerate(question.labels) if not (label.phrases or label.keywords)
    ]
    votes = {"phrases": by_meaning, "keywords": by_keyword.chosen, **outside}
    return WeakLabels(
        chosen, corpus.vectors @ label_prototypes(question, corpus, encoder).T, tuple(name_only), votes
    )
