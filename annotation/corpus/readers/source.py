"""A file's bytes and text, piece by piece, unpacked if it is gzipped."""

import gzip
import io
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from annotation.corpus import limits
from annotation.corpus.access_tokens import without_token
from annotation.corpus.decoding import SAMPLE_SIZE, encoding_of
from annotation.errors import Refused
from annotation.wording import quote

BLOCK = 2**18
_ENCODING_REMEDY = "Save it as UTF-8, or name its encoding (--encoding, or on the import page)."


class _Unpacking(io.RawIOBase):
    def __init__(self, packed: IO[bytes], source: "Source") -> None:
        self.unpacked, self.source = gzip.GzipFile(fileobj=packed), source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            size = self.unpacked.readinto(buffer)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise Refused(f"{self.source.name} is a gzip file that is damaged or cut short.") from error
        self.source.check_unpacked(self.unpacked.tell())
        return size


class Source:
    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name
        self.suffix = Path(name.lower().removesuffix(".gz")).suffix
        try:
            if path.exists() and not path.is_file():
                raise Refused(f"{name} is a folder or a stream. Name one file.")
            with path.open("rb") as self._file:
                self.size = path.stat().st_size
                self.is_packed = self._file.read(2) == b"\x1f\x8b"
        except OSError as error:
            raise Refused(f"{name} cannot be read: {error.strerror}.") from error
        self.check_unpacked(self.size)
        with self.opened() as file:
            self.start = file.read(BLOCK)

    def check_unpacked(self, size: int, largest: int = limits.LARGEST_FILE) -> None:
        if size > largest:
            raise Refused(
                f"{self.name} holds over {largest // 2**30} GB. Split it, and import the parts one by one."
            )
        if size > max(limits.FREELY_UNPACKED, limits.MOST_UNPACKING * self.size):
            raise Refused(
                f"{self.name} unpacks to over {limits.MOST_UNPACKING} times its size, as no ordinary table"
                " does. If it is one, save it as plain CSV."
            )

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        with self.path.open("rb") as file:
            self._file = file
            yield io.BufferedReader(_Unpacking(file, self), BLOCK) if self.is_packed else file

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        with self.opened() as file:
            if not self.is_packed:
                yield file
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                yield copy

    def progress(self, line: int) -> tuple[int, int]:
        return self.size if self._file.closed else self._file.tell(), self.size


class Text:
    def __init__(self, source: Source, encoding: str) -> None:
        self.source, self.name = source, source.name
        self.encoding = encoding or encoding_of(self._sample(), self.name, _ENCODING_REMEDY)
        self.start = next(self.blocks(whole_lines=False), "")

    def _sample(self) -> bytes:
        """Plain ASCII fits every encoding, so the sample is the first part of the file that is not."""
        with self.source.opened() as file:
            while sample := file.read(SAMPLE_SIZE):
                if not sample.isascii() or b"\0" in sample:
                    return sample
        return self.source.start

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(io.StringIO(block, newline="") for block in self.blocks(whole_lines=True))

    def blocks(self, whole_lines: bool) -> Iterator[str]:
        line = 1
        try:
            with self.source.opened() as file:
                text = io.TextIOWrapper(file, self.encoding, "surrogateescape", newline="")
                block = text.read(BLOCK).lstrip("\ufeff")
                while block:
                    block += text.readline(limits.LONGEST_RECORD) if whole_lines else ""
                    self._check(block, line)
                    yield without_token(block)
                    line += block.count("\n") or block.count("\r")
                    block = text.read(BLOCK)
        except LookupError as error:
            raise Refused(f"{quote(self.encoding)} is not an encoding, such as utf-8 or cp1252.") from error
        except UnicodeError as error:
            raise Refused(f"{self.name} is damaged, or is not {self.encoding}. {_ENCODING_REMEDY}") from error

    def _check(self, block: str, line: int) -> None:
        if len(block) > limits.LONGEST_RECORD:
            raise Refused(f"{self.name} has a line of over {limits.LONGEST_RECORD:,} characters.")
        if "\0" in block:
            line += block.count("\n", 0, block.index("\0"))
            raise Refused(f"{self.name} has a NUL character on line {line:,}, so it is damaged or not text.")
        try:
            block.encode()
        except UnicodeEncodeError as error:
            line += block.count("\n", 0, error.start)
            raise Refused(
                f"{self.name} is damaged on line {line:,}, or is not all {self.encoding}. {_ENCODING_REMEDY}"
            ) from error
