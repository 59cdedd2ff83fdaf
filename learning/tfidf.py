"""TF-IDF on words, stems and word pairs, for the wording that an embedding leaves out."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from learning.text import clean, words

HASH_BUCKETS = 2**22
STEM_LETTERS = 4


def tfidf_rows(texts: Sequence[str]) -> "csr_array[np.float32]":
    """Rows of length one, over the terms that occur in at least two texts."""
    # Imported here: scikit-learn takes a second to load, and a cached corpus does not need it.
    from sklearn.feature_extraction import FeatureHasher
    from sklearn.feature_extraction.text import TfidfTransformer

    # Hashing needs no vocabulary, which for word pairs would outgrow the corpus itself.
    hasher = FeatureHasher(HASH_BUCKETS, input_type="string", alternate_sign=False, dtype=np.float32)
    counts = hasher.transform(map(_terms, texts))
    shared = np.flatnonzero(np.bincount(counts.indices) > 1)
    if not len(shared):
        return csr_array(np.zeros((len(texts), 1), np.float32))
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, shared])
    return csr_array(weighted.astype(np.float32))


def _terms(text: str) -> list[str]:
    singles = words(clean(text))
    # A word's first letters are a stemmer that needs no language.
    stems = [f"{word[:STEM_LETTERS]}*" for word in singles]
    return singles + stems + [f"{first} {second}" for first, second in pairwise(singles)]
