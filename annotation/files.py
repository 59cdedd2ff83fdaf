import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from annotation.errors import Refused


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole and on disk."""
    if not path.parent.is_dir():
        raise Refused(f"There is no folder {path.parent}.")
    partial = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        partial.touch(path.stat().st_mode & mode if path.exists() else mode)
        with partial.open("r+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
