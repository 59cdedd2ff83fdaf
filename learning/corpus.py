"""A corpus with every feature that does not depend on labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock
from scipy.sparse import csr_array

from learning.arrays import (
    Floats,
    Rows,
    evenly,
    load_arrays,
    load_vectors,
    save_arrays,
    save_vectors,
    unit_rows,
)
from learning.blending import blended_rows, blended_with
from learning.embeddings import fingerprints, stored_embeddings
from learning.encoders import Encoder
from learning.errors import LearningError
from learning.neighbours import EXACT_UP_TO, save_neighbours
from learning.progress import Progress
from learning.tfidf import Sparse, Vocabulary, common_words, fit_tfidf

SAMPLE_ROWS = 10_000
"""Enough to stand for the corpus wherever a step need not see all of it."""
COMMON_WORDS = 3000
FEATURES_FILE = "features-3.npz"
"""Numbered, so that features of an earlier make are built again."""
_PLAIN_FIELDS = ("centre", "word_columns", "word_vectors")


class Features(NamedTuple):
    vectors: Floats
    tfidf: Sparse


@dataclass(frozen=True, eq=False)
class Corpus:
    texts: Sequence[str]
    embeddings: Floats
    """As the encoder gave them, but in half precision. Convert a block of rows at a time."""
    vectors: Floats
    """Centred, blended with their neighbours, and of length one."""
    tfidf: Sparse
    vocabulary: Vocabulary
    centre: Floats
    """What the embeddings have in common, and so tells no two of them apart."""
    word_columns: Rows
    """Where the most common words are in `tfidf`."""
    word_vectors: Floats
    """Their centred embeddings."""

    def __len__(self) -> int:
        return len(self.texts)

    def features(self, rows: Rows | slice) -> Features:
        return Features(np.asarray(self.vectors[rows]), self.tfidf[rows])

    def beside(self, texts: Sequence[str], encoder: Encoder) -> "Corpus":
        """Further texts, with the features that they would have as rows of this corpus."""
        embeddings = encoder.encode(texts).astype(np.float16)
        vectors = blended_with(embeddings, self.embeddings, self.vectors, self.centre)
        return replace(
            self, texts=texts, embeddings=embeddings, vectors=vectors, tfidf=self.vocabulary.rows(texts)
        )


def build_corpus(
    texts: Sequence[str], encoder: Encoder, folder: Path | None = None, progress: Progress | None = None
) -> Corpus:
    """With a folder, only rows that are new since the last call are encoded."""
    if not len(texts):
        raise LearningError("There are no texts yet. Import some items first.")
    if folder is None:
        return _derive(texts, encoder.encode(texts, progress).astype(np.float16), encoder)[0]
    folder.mkdir(parents=True, exist_ok=True)
    # A command and the worker may build the same corpus at once; the second then finds it done.
    with FileLock(folder / "build.lock"):
        prints = fingerprints(texts, encoder)
        embeddings = stored_embeddings(texts, prints, encoder, folder / "embeddings", progress)
        path = folder / FEATURES_FILE
        if path.exists() and np.array_equal((stored := load_arrays(path))["fingerprints"], prints):
            tfidf = csr_array((stored["data"], stored["indices"], stored["indptr"]), tuple(stored["shape"]))
            vocabulary = Vocabulary(stored["buckets"], stored["rarity"])
            plain = (stored[name] for name in _PLAIN_FIELDS)
            return Corpus(texts, embeddings, load_vectors(folder, len(texts)), tfidf, vocabulary, *plain)
        corpus, neighbours = _derive(texts, embeddings, encoder)
        # The features file vouches for the vectors file, so it goes first and comes back last.
        path.unlink(missing_ok=True)
        save_vectors(folder, corpus.vectors)
        if len(texts) > EXACT_UP_TO:
            save_neighbours(folder, neighbours)
        parts = {part: getattr(corpus.tfidf, part) for part in ("data", "indices", "indptr", "shape")}
        parts |= {name: getattr(corpus, name) for name in _PLAIN_FIELDS}
        save_arrays(path, fingerprints=prints, **parts, **corpus.vocabulary._asdict())
        return corpus


def _derive(texts: Sequence[str], embeddings: Floats, encoder: Encoder) -> tuple[Corpus, Rows]:
    vocabulary, tfidf = fit_tfidf(texts)
    words = common_words([texts[row] for row in evenly(np.arange(len(texts)), SAMPLE_ROWS)], COMMON_WORDS)
    word_vectors = encoder.encode(words)
    word_vectors = unit_rows(word_vectors - _centre(word_vectors))
    centre = _centre(embeddings)
    vectors, neighbours = blended_rows(embeddings, centre)
    return Corpus(
        texts, embeddings, vectors, tfidf, vocabulary, centre, vocabulary.columns(words), word_vectors
    ), neighbours


def _centre(embeddings: Floats) -> Floats:
    # Shrunk a little, or a single row would be centred to nothing.
    return np.asarray(embeddings.sum(axis=0, dtype=np.float64) / (len(embeddings) + 1), np.float32)
