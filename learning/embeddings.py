"""Embeddings kept in shards on disk, so that a text is encoded once and stopped work resumes."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from learning.arrays import Floats, blocks, load_arrays, save_arrays
from learning.encoders import Encoder
from learning.progress import Progress, report_part

SHARD_ROWS = 4096


def fingerprints(texts: Sequence[str], encoder: Encoder) -> NDArray[np.uint64]:
    """One number a row that changes with the text or the encoder, so a stale file is never trusted."""
    digests = (
        hashlib.blake2b(f"{encoder.name}\0{text}".encode(errors="surrogatepass"), digest_size=8).digest()
        for text in texts
    )
    return np.frombuffer(b"".join(digests), "<u8")


def stored_embeddings(
    texts: Sequence[str],
    prints: NDArray[np.uint64],
    encoder: Encoder,
    folder: Path,
    progress: Progress | None,
) -> Floats:
    embeddings = np.empty((0, 0), np.float16)
    for number, block in enumerate(blocks(len(texts), SHARD_ROWS)):
        report = report_part(progress, block.start, block.stop - block.start, len(texts))
        shard = stored_shard(folder, number, texts[block], prints[block], encoder, report)
        if number == 0:
            embeddings = np.empty((len(texts), shard.shape[1]), np.float16)
        embeddings[block] = shard
        report(1, 1)
    return embeddings


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"{number:06}.npz"


def stored_shard(
    folder: Path,
    number: int,
    texts: Sequence[str],
    prints: NDArray[np.uint64],
    encoder: Encoder,
    progress: Progress,
) -> Floats:
    path = shard_path(folder, number)
    known: list[Floats] = []
    if path.exists():
        stored = load_arrays(path)
        if np.array_equal(stored["fingerprints"][: len(prints)], prints[: len(stored["fingerprints"])]):
            known = [stored["embeddings"][: len(prints)]]
    count = sum(map(len, known))
    if count == len(texts):
        return known[0]
    embeddings = np.concatenate([*known, encoder.encode(texts[count:], progress)])
    save_arrays(path, fingerprints=prints, embeddings=embeddings)
    return embeddings
