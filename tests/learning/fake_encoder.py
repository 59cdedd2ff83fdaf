"""An encoder for tests that needs no model: texts are close when they share words."""

import hashlib
from collections.abc import Sequence

import numpy as np

from learning.arrays import Floats, unit_rows
from learning.progress import Progress
from learning.text import clean, words

WIDTH = 256


class FakeEncoder:
    """A bag of hashed words. `encoded` lists every text that it was given."""

    device = "cpu"

    def __init__(self, name: str = "fake") -> None:
        self.name = name
        self.encoded: list[str] = []

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Floats:
        vectors = np.zeros((len(texts), WIDTH), np.float32)
        for row, text in enumerate(texts):
            for word in words(clean(text)) or [""]:
                # A sign for each bit of the hash, so two words are near right angles and never collide.
                digest = hashlib.shake_128(word.encode()).digest(WIDTH // 8)
                vectors[row] += np.unpackbits(np.frombuffer(digest, np.uint8)) - 0.5
        if progress is not None:
            progress(len(texts), len(texts))
        self.encoded += texts
        return unit_rows(vectors)
