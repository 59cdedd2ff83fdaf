"""A corpus of any size made from a small one, and the time that the loop takes on it."""

import time
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.datasets import Dataset
from learning.arrays import Floats, unit_rows
from learning.classifier import fit
from learning.corpus import build_corpus
from learning.diversity import without
from learning.gold import Gold
from learning.progress import Progress
from learning.selection import STRATEGIES, Situation, auto
from learning.simulation import BATCH
from learning.weak import weak_labels


class StandInEncoder:
    """Gives a text the sum of two real embeddings, since encoding a million would take most of the run."""

    name, device = "stand-in", "cpu"

    def __init__(self, real: Floats) -> None:
        self.real = real.astype(np.float32)

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Floats:
        first, second = np.divmod([zlib.crc32(text.encode()) for text in texts], len(self.real))
        return unit_rows(self.real[first % len(self.real)] + self.real[second])


class LargeCorpus:
    """Each text joins the first half of one real text to the second half of another."""

    def __init__(self, data: Dataset, size: int, folder: Path) -> None:
        self.data, self.folder, self.encoder = data, folder, StandInEncoder(data.corpus().embeddings)
        halves = [(text[: len(text) // 2], text[len(text) // 2 :]) for text in data.texts]
        self.parents = np.random.default_rng(0).integers(len(halves), size=(size, 2))
        self.texts = [halves[first][0] + halves[second][1] for first, second in self.parents]
        started = time.process_time()
        self.weak = weak_labels(data.question, build_corpus(self.texts, self.encoder, folder), data.encoder)
        self.preparing_seconds = time.process_time() - started

    def round_seconds(self, labels: int) -> float:
        """CPU time to read the features from disk, retrain, rescore every item and pick the next round."""
        question, rows = self.data.question, np.arange(labels)
        gold = Gold(rows, self.data.chosen[self.parents[rows, 0]])
        started = time.process_time()
        corpus = build_corpus(self.texts, self.encoder, self.folder)
        probabilities = fit(question, corpus, self.data.encoder, gold, self.weak).probabilities
        situation = Situation(
            corpus.vectors, [question], {question.id: probabilities}, gold={question.id: gold}
        )
        candidates = without(np.arange(len(corpus)), rows)
        STRATEGIES[auto(situation)](situation, candidates, BATCH, np.random.default_rng(0))
        return time.process_time() - started
