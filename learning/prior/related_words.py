"""Words that mean what a label's name or keywords mean. One such word is lost in a text's embedding."""

from collections.abc import Callable

import numpy as np

from learning.arrays import Floats, unit_rows
from learning.codebook import Question
from learning.corpus import Corpus
from learning.encoders import Encoder, encode_wording
from learning.prior.standard import Standard
from learning.prior.wording import terms_of
from learning.tfidf import Sparse

POWER = 4
"""High, so that a text's best word counts for more than many loosely related ones."""


def word_scorer(
    question: Question, corpus: Corpus, sample: Sparse, encoder: Encoder
) -> Callable[[Sparse], Floats]:
    """From TF-IDF rows to (rows, labels) standard scores."""
    by_label = [terms_of(label) for label in question.labels]
    embeddings = encode_wording(encoder, tuple(term for terms in by_label for term in terms))
    parts = np.split(embeddings, np.cumsum([len(terms) for terms in by_label])[:-1])
    centres = np.array([part.mean(axis=0) for part in parts])
    related = np.maximum(corpus.word_vectors @ unit_rows(centres - centres.mean(axis=0)).T, 0) ** POWER

    def pooled(tfidf: Sparse) -> Floats:
        return np.asarray(((tfidf[:, corpus.word_columns] > 0) @ related) ** (1 / POWER))

    standard = Standard.of(pooled(sample))
    return lambda tfidf: standard(pooled(tfidf))
