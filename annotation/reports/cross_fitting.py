"""Predictions for every text from a model that never saw its gold."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from learning.arrays import Floats, Rows, evenly
from learning.classifier import fit
from learning.codebook import Question
from learning.corpus import SAMPLE_ROWS, Corpus
from learning.encoders import Encoder
from learning.gold import Gold
from learning.weak import WeakLabels

FOLDS = 5


def cross_fit(
    question: Question,
    corpus: Corpus,
    encoder: Encoder,
    gold: Gold,
    weak: WeakLabels,
    folds: Rows,
    progress: Callable[[int, int], None],
) -> Floats:
    """Unlabelled texts have a fold too, so that they are predicted exactly as the sample is."""
    probabilities = np.empty((len(corpus), len(question.labels)), np.float32)
    typical = evenly(np.arange(len(corpus)), SAMPLE_ROWS)
    for fold in range(FOLDS):
        progress(fold, FOLDS)
        own, is_training = np.flatnonzero(folds == fold), folds[gold.rows] != fold
        # Each model scores only what it needs to, so that all five cost about one pass over the corpus.
        rows = np.unique(np.concatenate([own, typical, gold.rows[is_training]]))
        vectors, tfidf = corpus.features(rows)
        part = replace(corpus, texts=[corpus.texts[row] for row in rows], vectors=vectors, tfidf=tfidf)
        hints = replace(
            weak,
            sources={name: votes[rows] for name, votes in weak.sources.items()},
            keyword_counts=None if weak.keyword_counts is None else weak.keyword_counts[rows],
        )
        training = Gold(np.searchsorted(rows, gold.rows[is_training]), gold.chosen[is_training])
        scored = fit(question, part, encoder, training, hints).probabilities
        probabilities[own] = scored[np.searchsorted(rows, own)]
    return probabilities
