"""The priors of a question, side by side. The model weighs each by how far the gold bears it out."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from learning.arrays import Bools, Floats, Rows, evenly, softmax
from learning.codebook import Question
from learning.corpus import Corpus, Features
from learning.encoders import Encoder
from learning.gold import centred_targets, row_weights
from learning.prior.meaning import meaning_scorer, self_trained
from learning.prior.related_words import word_scorer
from learning.prior.standard import Standard
from learning.ridge import fit_ridge

SHARPNESS = 0.6
OUTSIDE_ROWS = 4000
ASSUMED_WEIGHTS = (0.5, 0.1, 0.3)
"""Of meaning, related words and keywords."""
ASSUMED_OUTSIDE_WEIGHT = 0.7


class Priors(NamedTuple):
    of: Callable[[Features, Floats], Floats]
    """From rows and their keyword evidence to (rows, labels, priors) centred shares."""
    assumed_weights: Floats


def fit_priors(
    question: Question,
    corpus: Corpus,
    encoder: Encoder,
    sample: Rows,
    keywords: Floats,
    outside: Iterable[Bools],
) -> Priors:
    """`sample` holds the rows that may be pseudo-labelled, and `keywords` the keyword evidence of each."""
    vectors, tfidf = corpus.features(sample)
    meaning, related = (
        meaning_scorer(question, vectors, encoder),
        word_scorer(question, corpus, tfidf, encoder),
    )
    first = meaning(vectors) + keywords
    standard, refinement = Standard.of(first), self_trained(vectors, first)
    final = Standard.of(standard(first) + refinement(vectors))
    imitations = [_imitation(question, corpus, votes) for votes in outside if votes.any()]

    def of(features: Features, keywords: Floats) -> Floats:
        by_meaning = final(standard(meaning(features.vectors) + keywords) + refinement(features.vectors))
        logits = SHARPNESS * by_meaning, SHARPNESS * related(features.tfidf), keywords
        shares = [softmax(each) - 1 / len(question.labels) for each in logits]
        return np.stack([*shares, *(imitate(features) for imitate in imitations)], axis=2)

    assumed = [*ASSUMED_WEIGHTS, *(ASSUMED_OUTSIDE_WEIGHT / len(imitations) for _ in imitations)]
    return Priors(of, np.array(assumed, np.float32))


def _imitation(question: Question, corpus: Corpus, votes: Bools) -> Callable[[Features], Floats]:
    """A model of an outside source, which also speaks for the rows and new texts that it has not labelled."""
    rows = evenly(np.flatnonzero(votes.any(axis=1)), OUTSIDE_ROWS)

    def no_priors(count: int) -> Floats:
        return np.empty((count, len(question.labels), 0), np.float32)

    targets, weights = centred_targets(question, votes[rows]), row_weights(votes[rows])
    model = fit_ridge(corpus.features(rows), targets, weights, no_priors(len(rows)), np.empty(0, np.float32))
    return lambda features: model.scores(features, no_priors(len(features.vectors)))
