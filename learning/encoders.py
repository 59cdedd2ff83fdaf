"""Which encoder turns texts into vectors, and loading it once per process."""

import threading
from collections.abc import Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from learning.arrays import Floats
from learning.errors import EncoderUnavailable
from learning.progress import Progress

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Encoder(Hashable, Protocol):
    @property
    def name(self) -> str: ...

    @property
    def device(self) -> str: ...

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Floats:
        """One float32 row of length one for each text."""


_loaded: dict[str, Encoder] = {}
load_exclusively = threading.Lock()
"""While `transformers` builds a model, it changes settings of the whole process."""


@lru_cache(maxsize=64)
def encode_wording(encoder: Encoder, texts: tuple[str, ...]) -> Floats:
    """For a codebook's texts, which seldom change and would be most of the time of a small retraining."""
    vectors = encoder.encode(texts)
    vectors.flags.writeable = False
    return vectors


def default_encoder(language: str) -> str:
    is_english = language.lower().replace("_", "-").partition("-")[0] == "en"
    return ENGLISH_ENCODER if is_english else MULTILINGUAL_ENCODER


def load_encoder(name: str) -> Encoder:
    """The encoder with this hub name or in this folder. Failures are not cached, so a retry can succeed."""
    if name in _loaded:
        return _loaded[name]
    is_path = Path(name).is_absolute() or name.startswith((".", "~")) or name.count("/") > 1
    if not name or (is_path and not Path(name).expanduser().is_dir()):
        raise EncoderUnavailable(f"The encoder folder '{name}' does not exist.")
    with load_exclusively:
        if name not in _loaded:
            try:
                # Imported here, because it brings in torch.
                from learning.transformer_encoder import TransformerEncoder
            except (ImportError, OSError) as error:
                raise EncoderUnavailable(f"The encoder's libraries could not be loaded: {error}") from error
            _loaded[name] = TransformerEncoder(name)
    return _loaded[name]
