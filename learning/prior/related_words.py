"""Words that mean what a label's name or keywords mean. One such word is lost in a text's embedding."""

from collections.abc import Callable

import numpy as np

from learning.arrays import Floats, unit_rows
from learning.codebook import Question
from learning.corpus import Corpus
from learning.encoders import Encoder
from learning.prior.standard import Standard
from learning.text import name_as_words
from learning.tfidf import Sparse

POWER = 4
"""High, so that a text's best word counts for more than many loosely related ones."""
KEYWORDS_USED = 50
"""A dictionary may bring thousands, which would take longer to encode than the model takes to fit."""


def word_scorer(
    question: Question, corpus: Corpus, sample: Sparse, encoder: Encoder
) -> Callable[[Sparse], Floats]:
    """From TF-IDF rows to (rows, labels) standard scores."""
    by_label = []
    for label in question.labels:
        keywords = label.keywords[:: 1 + len(label.keywords) // KEYWORDS_USED]
        terms = [name_as_words(label.name), *(keyword.replace("*", "") for keyword in keywords)]
        by_label.append(terms)
    embeddings = encoder.encode([term for terms in by_label for term in terms])
    parts = np.split(embeddings, np.cumsum([len(terms) for terms in by_label])[:-1])
    centres = np.array([part.mean(axis=0) for part in parts])
    related = np.maximum(corpus.word_vectors @ unit_rows(centres - centres.mean(axis=0)).T, 0) ** POWER

    def pooled(tfidf: Sparse) -> Floats:
        return np.asarray(((tfidf[:, corpus.word_columns] > 0) @ related) ** (1 / POWER))

    standard = Standard.of(pooled(sample))
    return lambda tfidf: standard(pooled(tfidf))
