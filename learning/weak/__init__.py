"""Weak labels: each source votes, and the votes are combined. Light enough for the web process."""

from dataclasses import dataclass

from learning.arrays import Bools, Floats
from learning.codebook import Question
from learning.corpus import Corpus
from learning.encoders import Encoder
from learning.gold import Gold
from learning.prototypes import label_similarity
from learning.weak.lexicon import keyword_counts, lexicon_votes
from learning.weak.phrases import phrase_votes
from learning.weak.vote import Source, combine

WRITTEN_PRECISION = 0.6
"""Assumed of phrases and keywords until gold says otherwise. Being equal, they tie when they disagree."""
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


def weak_labels(
    question: Question, corpus: Corpus, encoder: Encoder, gold: Gold | None = None, threshold: float = 0.5
) -> WeakLabels:
    """`threshold` is the greatest cosine distance at which a phrase matches."""
    by_meaning = phrase_votes(question, corpus.embeddings, encoder, threshold)
    has_phrases = [bool(label.phrases) for label in question.labels]
    by_keyword = lexicon_votes(question, keyword_counts(question, corpus.texts))
    sources = [
        Source(by_meaning & has_phrases, WRITTEN_PRECISION),
        Source(by_meaning & [not has for has in has_phrases], NAME_PRECISION),
        Source(by_keyword.chosen, WRITTEN_PRECISION),
    ]
    chosen = combine(question, sources, gold)
    # The fallback stands for the lack of evidence, so it never enters the vote.
    unmatched = ~by_keyword.matched & ~by_meaning.any(axis=1)
    chosen[unmatched] = [label.id == question.fallback for label in question.labels]
    name_only = [
        column for column, label in enumerate(question.labels) if not (label.phrases or label.keywords)
    ]
    return WeakLabels(chosen, label_similarity(question, corpus, encoder), tuple(name_only))
