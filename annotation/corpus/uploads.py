"""Uploaded files, which wait in the project's folder for a preview to end or a job to read them."""

import gzip
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from django.conf import settings

from annotation.corpus import access_tokens
from annotation.corpus.limits import LARGEST_UPLOAD
from annotation.corpus.readers.source import Source
from annotation.errors import Refused
from annotation.models import Job, Project
from annotation.models.job import ACTIVE

KEPT_SECONDS = 2 * 3600
TOO_LARGE = "An upload can be at most 1 GB. Gzip the file, split it, or use `goldloop import` on the server."
GONE = "That upload is gone: it was imported, or waited too long. Choose the file again."
_BINARY = (b"PK\x03\x04", b"PAR1", b"\x1f\x8b")


def new_path(project: Project) -> Path:
    return project.folder / f"upload-{uuid.uuid4().hex}"


def store(project: Project, upload: IO[bytes], name: str) -> Path:
    _check_size(upload)
    is_text = not upload.read(4).startswith(_BINARY)
    upload.seek(0)
    path = new_path(project)
    try:
        with path.open("wb") as file:
            (access_tokens.copy_without_tokens if is_text else shutil.copyfileobj)(upload, file)
        source = Source(path, name)
        if source.is_packed and access_tokens.MARK in source.start and not source.start.startswith(_BINARY):
            _repack(source, new_path(project))
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return path


def _repack(source: Source, scratch: Path) -> None:
    try:
        with source.opened() as content, gzip.open(scratch, "wb", compresslevel=1) as packed:
            access_tokens.copy_without_tokens(content, cast(IO[bytes], packed))
        scratch.replace(source.path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def briefly(upload: IO[bytes]) -> Iterator[Path]:
    """For a file that is read within its request."""
    _check_size(upload)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        with path.open("wb") as file:
            shutil.copyfileobj(upload, file)
        yield path


def _check_size(upload: IO[bytes]) -> None:
    if upload.seek(0, 2) > LARGEST_UPLOAD:
        raise Refused(TOO_LARGE)
    upload.seek(0)


def find(project: Project, key: str) -> Path:
    path = project.folder / f"upload-{key}"
    if not re.fullmatch("[0-9a-f]{32}", key) or not path.exists():
        raise Refused(GONE)
    return path


def key_of(path: Path) -> str:
    return path.name.removeprefix("upload-")


def remove_stale() -> None:
    """Previews that were left, and what a killed process was writing."""
    jobs = Job.objects.filter(kind=Job.Kind.IMPORT, status__in=ACTIVE)
    for path in Path(settings.HOME).glob("projects/*/upload-*"):
        with suppress(FileNotFoundError):  # another process was quicker
            is_old = path.stat().st_mtime < time.time() - KEPT_SECONDS
            if is_old and not jobs.filter(arguments__file=path.name).exists():
                path.unlink()
