"""TF-IDF on words, stems and word pairs, for the wording that an embedding leaves out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array, vstack

from learning.arrays import Floats, Rows, blocks
from learning.text import clean, words

HASH_BUCKETS = 2**22
STEM_LETTERS = 4
TEXTS_AT_ONCE = 50_000


Sparse: TypeAlias = "csr_array[np.float32]"


class Vocabulary(NamedTuple):
    buckets: Rows
    """The hashes of the terms that occur in at least two texts."""
    rarity: Floats

    def rows(self, texts: Sequence[str]) -> Sparse:
        return self.weigh(_counts(map(_terms, texts)))

    def columns(self, terms: Sequence[str]) -> Rows:
        """Of terms that are in the vocabulary."""
        return np.searchsorted(self.buckets, _counts([term] for term in terms).indices)

    def weigh(self, counts: Sparse) -> Sparse:
        """Rows of length one."""
        rows = csr_array(counts[:, self.buckets])
        rows.data = (1 + np.log(rows.data)) * self.rarity[rows.indices]
        lengths = np.sqrt((rows * rows).sum(axis=1))
        rows.data /= np.repeat(lengths, np.diff(rows.indptr))
        return rows


def fit_tfidf(texts: Sequence[str]) -> tuple[Vocabulary, Sparse]:
    parts = [_counts(map(_terms, texts[block])) for block in blocks(len(texts), TEXTS_AT_ONCE)]
    texts_with = sum((np.bincount(part.indices, minlength=HASH_BUCKETS) for part in parts), np.zeros(1, int))
    buckets = np.flatnonzero(texts_with > 1)
    rarity = 1 + np.log((1 + len(texts)) / (1 + texts_with[buckets]))
    vocabulary = Vocabulary(buckets, rarity.astype(np.float32))
    # Each part is let go as it is weighed, so that a large corpus is not held three times.
    return vocabulary, csr_array(vstack([vocabulary.weigh(parts.pop(0)) for _ in range(len(parts))]))


def common_words(texts: Sequence[str], count: int) -> list[str]:
    """All of them are in the vocabulary of any corpus that holds these texts."""
    texts_with = Counter(word for text in texts for word in dict.fromkeys(words(clean(text))))
    return [word for word, found in texts_with.most_common(count) if found > 1]


def _counts(terms: Iterable[list[str]]) -> Sparse:
    # Imported here: scikit-learn takes a second to load, and a cached corpus does not need it.
    from sklearn.feature_extraction import FeatureHasher

    # Hashing needs no list of terms, which for word pairs would outgrow the corpus itself.
    hasher = FeatureHasher(HASH_BUCKETS, input_type="string", alternate_sign=False, dtype=np.float32)
    # The hasher refuses to be given nothing, so it gets one empty row more.
    return csr_array(hasher.transform(chain(terms, [[]])))[:-1]


def _terms(text: str) -> list[str]:
    singles = words(clean(text))
    # A word's first letters are a stemmer that needs no language.
    stems = [f"{word[:STEM_LETTERS]}*" for word in singles]
    return singles + stems + [f"{first} {second}" for first, second in pairwise(singles)]
