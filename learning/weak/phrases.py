"""Weak labels by meaning: an item takes the label of its nearest phrase."""

import numpy as np

from learning.arrays import Bools, Floats, blocks, unit_rows
from learning.codebook import Label, Question
from learning.encoders import Encoder, encode_wording
from learning.text import name_as_words

ROWS_AT_ONCE = 16384
TIE = 1e-5
MULTI_LABEL_SLACK = 0.05
"""How much further than the nearest label another may be, and still apply too."""


def phrase_votes(question: Question, embeddings: Floats, encoder: Encoder, threshold: float) -> Bools:
    distances = phrase_distances(question, embeddings, encoder)
    is_multi = question.kind == "multi"
    nearest = distances <= distances.min(axis=1, keepdims=True) + (MULTI_LABEL_SLACK if is_multi else TIE)
    votes: Bools = nearest & (distances <= threshold + TIE)
    return votes if is_multi else votes & (nearest.sum(axis=1, keepdims=True) == 1)


def phrase_distances(question: Question, embeddings: Floats, encoder: Encoder) -> Floats:
    """(rows, labels): the cosine distance to each label's nearest phrase."""
    phrases = [_phrases(label) for label in question.labels]
    vectors = encode_wording(encoder, tuple(phrase for group in phrases for phrase in group))
    starts = np.cumsum([0, *map(len, phrases)])[:-1]
    distances = np.empty((len(embeddings), len(phrases)), np.float32)
    for block in blocks(len(embeddings), ROWS_AT_ONCE):
        # Rounding to half precision leaves a row a little off length one.
        rows = unit_rows(embeddings[block].astype(np.float32))
        distances[block] = 1 - np.maximum.reduceat(rows @ vectors.T, starts, axis=1)
    return distances


def _phrases(label: Label) -> list[str]:
    stand_ins = [name_as_words(label.name), *filter(None, [label.definition]), *label.examples]
    return list(label.phrases) or stand_ins
