"""TF-IDF on words, stems and word pairs, for the wording that an embedding leaves out."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from learning.arrays import Floats, Rows
from learning.text import clean, words

HASH_BUCKETS = 2**22
STEM_LETTERS = 4


Sparse: TypeAlias = "csr_array[np.float32]"


class Vocabulary(NamedTuple):
    buckets: Rows
    """The hashes of the terms that occur in at least two texts."""
    rarity: Floats

    def rows(self, texts: Sequence[str]) -> Sparse:
        return self.weigh(_counts(texts))

    def weigh(self, counts: Sparse) -> Sparse:
        """Rows of length one."""
        rows = csr_array(counts[:, self.buckets])
        rows.data = (1 + np.log(rows.data)) * self.rarity[rows.indices]
        lengths = np.sqrt((rows * rows).sum(axis=1))
        rows.data /= np.repeat(lengths, np.diff(rows.indptr))
        return rows


def fit_tfidf(texts: Sequence[str]) -> tuple[Vocabulary, Sparse]:
    counts = _counts(texts)
    texts_with = np.bincount(counts.indices)
    buckets = np.flatnonzero(texts_with > 1)
    rarity = 1 + np.log((1 + len(texts)) / (1 + texts_with[buckets]))
    vocabulary = Vocabulary(buckets, rarity.astype(np.float32))
    return vocabulary, vocabulary.weigh(counts)


def _counts(texts: Sequence[str]) -> Sparse:
    # Imported here: scikit-learn takes a second to load, and a cached corpus does not need it.
    from sklearn.feature_extraction import FeatureHasher

    # Hashing needs no list of terms, which for word pairs would outgrow the corpus itself.
    hasher = FeatureHasher(HASH_BUCKETS, input_type="string", alternate_sign=False, dtype=np.float32)
    return csr_array(hasher.transform(map(_terms, texts)))


def _terms(text: str) -> list[str]:
    singles = words(clean(text))
    # A word's first letters are a stemmer that needs no language.
    stems = [f"{word[:STEM_LETTERS]}*" for word in singles]
    return singles + stems + [f"{first} {second}" for first, second in pairwise(singles)]
