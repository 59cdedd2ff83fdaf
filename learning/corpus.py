"""A corpus with every feature that does not depend on labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import FileLock
from scipy.sparse import csr_array

from learning.arrays import Floats, blocks, load_arrays, load_vectors, save_arrays, save_vectors, unit_rows
from learning.embeddings import fingerprints, stored_embeddings
from learning.encoders import Encoder
from learning.errors import LearningError
from learning.neighbours import largest_columns, nearest_neighbours
from learning.progress import Progress
from learning.tfidf import Sparse, Vocabulary, fit_tfidf

NEIGHBOURS = 10
NEIGHBOUR_WEIGHT = 0.7
ROWS_PER_NEIGHBOUR = 20
ROWS_AT_ONCE = 4096
SHORT_LIST = 200
SAME_TEXT = 0.999
FEATURES_FILE = "features-2.npz"
"""Numbered, so that features of an earlier make are built again."""


@dataclass(frozen=True, eq=False)
class Corpus:
    texts: Sequence[str]
    embeddings: Floats
    """As the encoder gave them."""
    centre: Floats
    """What the embeddings have in common, and so tells no two of them apart."""
    vectors: Floats
    """Centred, blended with their neighbours, and of length one."""
    tfidf: Sparse
    vocabulary: Vocabulary

    def __len__(self) -> int:
        return len(self.texts)

    def beside(self, texts: Sequence[str], encoder: Encoder) -> "Corpus":
        """Further texts, with the features that they would have as rows of this corpus."""
        embeddings = encoder.encode(texts)
        vectors = unit_rows(embeddings - self.centre)
        if count := _neighbour_count(len(self)):
            for vector in vectors:
                # The blended vectors are at hand, and good enough for a short list.
                near = largest_columns((self.vectors @ vector)[None], SHORT_LIST)[0]
                others = unit_rows(self.embeddings[near] - self.centre)
                closeness = others @ vector
                # A row is not its own neighbour.
                nearest = np.argsort(-closeness)[int(closeness.max() > SAME_TEXT) :][:count]
                vector += NEIGHBOUR_WEIGHT * others[nearest].mean(axis=0)
        tfidf = self.vocabulary.rows(texts)
        return Corpus(texts, embeddings, self.centre, unit_rows(vectors), tfidf, self.vocabulary)


def build_corpus(
    texts: Sequence[str], encoder: Encoder, folder: Path | None = None, progress: Progress | None = None
) -> Corpus:
    """With a folder, only rows that are new since the last call are encoded."""
    if not len(texts):
        raise LearningError("There are no texts yet. Import some items first.")
    if folder is None:
        return _derive(texts, encoder.encode(texts, progress))
    folder.mkdir(parents=True, exist_ok=True)
    # A command and the worker may build the same corpus at once; the second then finds it done.
    with FileLock(folder / "build.lock"):
        prints = fingerprints(texts, encoder)
        embeddings = stored_embeddings(texts, prints, encoder, folder / "embeddings", progress)
        path = folder / FEATURES_FILE
        if path.exists() and np.array_equal((stored := load_arrays(path))["fingerprints"], prints):
            tfidf = csr_array((stored["data"], stored["indices"], stored["indptr"]), tuple(stored["shape"]))
            vocabulary = Vocabulary(stored["buckets"], stored["rarity"])
            return Corpus(
                texts, embeddings, stored["centre"], load_vectors(folder, len(texts)), tfidf, vocabulary
            )
        corpus = _derive(texts, embeddings)
        # The features file vouches for the vectors file, so it goes first and comes back last.
        path.unlink(missing_ok=True)
        save_vectors(folder, corpus.vectors)
        parts = {part: getattr(corpus.tfidf, part) for part in ("data", "indices", "indptr", "shape")}
        save_arrays(path, fingerprints=prints, centre=corpus.centre, **parts, **corpus.vocabulary._asdict())
        return corpus


def _derive(texts: Sequence[str], embeddings: Floats) -> Corpus:
    # Shrunk a little, or a corpus of one text would be centred to nothing.
    centre = (embeddings.sum(axis=0, dtype=np.float64) / (len(texts) + 1)).astype(np.float32)
    vocabulary, tfidf = fit_tfidf(texts)
    return Corpus(texts, embeddings, centre, _smoothed(unit_rows(embeddings - centre)), tfidf, vocabulary)


def _neighbour_count(rows: int) -> int:
    # In a tiny corpus the nearest rows are not near, and would only blur the labels.
    return min(NEIGHBOURS, rows // ROWS_PER_NEIGHBOUR)


def _smoothed(vectors: Floats) -> Floats:
    count = _neighbour_count(len(vectors))
    if count == 0:
        return vectors
    neighbours = nearest_neighbours(vectors, count)
    smoothed = np.empty_like(vectors)
    for block in blocks(len(vectors), ROWS_AT_ONCE):
        smoothed[block] = unit_rows(
            vectors[block] + NEIGHBOUR_WEIGHT * vectors[neighbours[block]].mean(axis=1)
        )
    return smoothed
