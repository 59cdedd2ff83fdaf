"""What the codebook alone says about each row: its similarity to a prototype of each label."""

from collections.abc import Sequence

import numpy as np

from learning.arrays import Floats, unit_rows
from learning.codebook import Question
from learning.corpus import Corpus
from learning.encoders import Encoder
from learning.neighbours import largest_columns
from learning.text import name_as_words

PULL_ROWS = 20


def label_prototypes(question: Question, corpus: Corpus, encoder: Encoder) -> Floats:
    """(labels, width), of length one."""
    labels = question.labels
    descriptions = [
        [[name_as_words(label.name)] for label in labels],
        [[label.definition] if label.definition else [] for label in labels],
        [[*label.examples, *label.phrases] for label in labels],
    ]
    prototypes = unit_rows(np.sum([_directions(texts, corpus, encoder) for texts in descriptions], axis=0))
    # A name is not worded like an item, so each prototype moves toward the items closest to it.
    pull_rows = max(1, min(PULL_ROWS, len(corpus) // (2 * len(labels))))
    nearest = largest_columns(prototypes @ corpus.vectors.T, pull_rows)
    return unit_rows(prototypes + corpus.vectors[nearest].mean(axis=1))


def _directions(texts_by_label: Sequence[Sequence[str]], corpus: Corpus, encoder: Encoder) -> Floats:
    """What sets each label's texts apart from those of the others. Zero for a label with no texts."""
    directions = np.zeros((len(texts_by_label), len(corpus.centre)), np.float32)
    counts = np.array([len(texts) for texts in texts_by_label])
    if counts.any():
        embeddings = encoder.encode([text for texts in texts_by_label for text in texts])
        parts = np.split(embeddings, np.cumsum(counts)[:-1])
        means = np.array([part.mean(axis=0) for part in parts if len(part)])
        directions[counts > 0] = unit_rows(means - (means.mean(axis=0) if len(means) > 1 else corpus.centre))
    return directions
