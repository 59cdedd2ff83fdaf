"""Array types and array files. Needs only numpy, so the web process can import it."""

import os
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learning.errors import LearningError

Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Rows = NDArray[np.integer[Any]]


def unit_rows(matrix: Floats) -> Floats:
    """Each row scaled to length one. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
    unit: Floats = matrix / np.maximum(lengths, 1e-6)
    return unit


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def blocks(count: int, size: int) -> Iterator[slice]:
    """Slices that cover `count` rows, so that no intermediate matrix grows with the corpus."""
    for start in range(0, count, size):
        yield slice(start, min(start + size, count))


def evenly(rows: Rows, count: int) -> Rows:
    """At most `count` of the rows, spread over all of them, and the same every time."""
    if len(rows) <= count:
        return rows
    # Not every n-th row, which would fall in step with a file whose kinds of row take turns.
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), count, replace=False))]


@contextmanager
def written_atomically(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def save_arrays(path: Path, **arrays: ArrayLike) -> None:
    """Write an npz file at exactly `path`. A reader sees the old file or the new one, never a part."""
    # Not np.savez, which before numpy 2.2 cannot be told to refuse pickling.
    with written_atomically(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path, allow_pickle=False) as archive:
        return dict(archive)


def _vector_files(folder: Path) -> dict[int, Path]:
    return {int(path.stem.removeprefix("vectors-")): path for path in folder.glob("vectors-*.npy")}


def save_vectors(folder: Path, vectors: Floats) -> None:
    # A new name for each size, because Windows cannot replace a file that a web process has mapped.
    with written_atomically(folder / f"vectors-{len(vectors)}.npy") as file:
        np.save(file, vectors, allow_pickle=False)
    # The previous file stays: a reader may have just chosen it.
    for _, path in sorted(_vector_files(folder).items())[:-2]:
        if path.name != f"vectors-{len(vectors)}.npy":
            try:
                path.unlink()
            except PermissionError:
                break  # Still mapped on Windows. The next save removes it.


def load_vectors(folder: Path, size: int) -> Floats:
    """The vectors of the first `size` corpus rows, memory-mapped."""
    files = _vector_files(folder)
    large_enough = [stored for stored in files if stored >= size]
    if not large_enough:
        raise LearningError("Some texts have not been encoded yet. Train the model, or draw at random.")
    vectors: Floats = np.load(files[min(large_enough)], mmap_mode="r", allow_pickle=False)
    return vectors[:size]
