"""A backup is a zip file of the data folder. Its database is a SQLite file, wherever it came from."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS, DatabaseError, DataError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from annotation.database import IS_SQLITE, select
from annotation.errors import Refused
from annotation.files import replacing
from annotation.wording import listing
from goldloop import copying, home, upgrading
from goldloop.databases import SQLITE_FILE

MANIFEST = "goldloop-backup.json"
SECRET = "secret-key"
UNFINISHED_WORK = ("training", "shards")


def _project_files() -> Iterator[Path]:
    for folder, folders, names in os.walk(settings.HOME / "projects"):
        folders[:] = [name for name in folders if name not in UNFINISHED_WORK]
        yield from (Path(folder, name) for name in names if not name.endswith((".lock", ".tmp")))


def back_up(target: Path, with_files: bool = True) -> None:
    """Safe while people work: a row names only files that were whole before it was written."""
    home_folder = Path(settings.HOME)
    with (
        tempfile.TemporaryDirectory(dir=home_folder, prefix="backup-") as scratch,
        replacing(target.resolve(), 0o600) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
        # An erasure replaces files that the copied rows would name.
        FileLock(home_folder / "backup.lock"),
    ):
        _snapshot(Path(scratch, SQLITE_FILE))
        archive.write(Path(scratch, SQLITE_FILE), SQLITE_FILE)
        archive.write(home_folder / SECRET, SECRET)
        for path in _project_files() if with_files else ():
            try:
                archive.write(path, path.relative_to(home_folder), zipfile.ZIP_STORED)
            except FileNotFoundError:
                continue  # pruned since it was listed, so nothing needs it
        archive.writestr(MANIFEST, json.dumps({"format": 1, "with_files": with_files}))


def _snapshot(path: Path) -> None:
    if IS_SQLITE:
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
        return
    with copying.sqlite_file(path) as alias:
        copying.make_tables(alias, like=DEFAULT_DB_ALIAS)
        copying.copy_rows(DEFAULT_DB_ALIAS, alias)


def restore(source: Path, replace: bool) -> None:
    """Nothing is touched until the whole backup has been unpacked and read."""
    folder = Path(settings.HOME)
    if others := home.other_users(folder):
        raise Refused(f"Stop the server and the workers first. The data is in use by: {listing(others)}.")
    is_usable = _is_usable()
    has_data = not is_usable or User.objects.exists() or bool(select("SELECT 1 FROM annotation_project", {}))
    if has_data and not replace:
        raise Refused(
            f"{folder} has data already. Add --replace, which first saves that data under backups/."
        )
    with (
        FileLock(folder / "migrate.lock"),
        tempfile.TemporaryDirectory(dir=folder, prefix="restore-") as name,
    ):
        scratch = Path(name)
        with_files = _unpack(source, scratch)
        with copying.sqlite_file(scratch / SQLITE_FILE) as alias:
            if upgrading.is_behind(alias):
                executor = MigrationExecutor(connections[alias])
                executor.migrate(executor.loader.graph.leaf_nodes())
        if not is_usable:
            _set_aside(folder, with_files)
        elif has_data:
            upgrading.back_up_automatically("restore", with_files=True)
        _load_database(scratch / SQLITE_FILE)
        if with_files:
            (scratch / "projects").mkdir(exist_ok=True)
            (scratch / "projects").chmod(0o700)
            if (folder / "projects").exists():
                (folder / "projects").rename(scratch / "replaced")
            (scratch / "projects").rename(folder / "projects")
        (scratch / SECRET).chmod(0o600)
        (scratch / SECRET).replace(folder / SECRET)


def _is_usable() -> bool:
    """A restore is most needed where the database is damaged, or was written by a newer version."""
    try:
        upgrading.bring_up_to_date()
    except (Refused, DatabaseError) as error:
        if not IS_SQLITE:
            raise Refused(f"{error} Or restore into a new, empty database.") from error
        return False
    return True


def _set_aside(folder: Path, with_files: bool) -> None:
    connection.close()
    place = folder / "backups" / f"unusable-{timezone.now():%Y%m%d-%H%M%S}"
    place.mkdir(mode=0o700, parents=True)
    for path in (*folder.glob(f"{SQLITE_FILE}*"), *(folder.glob("projects") if with_files else ())):
        path.rename(place / path.name)
    (folder / SQLITE_FILE).touch(mode=0o600)
    connection.ensure_connection()


def _unpack(source: Path, scratch: Path) -> bool:
    try:
        with zipfile.ZipFile(source) as archive:
            if not {MANIFEST, SQLITE_FILE, SECRET} <= set(archive.namelist()):
                raise Refused(f"{source} is not a Goldloop backup.")
            needed = sum(member.file_size for member in archive.infolist())
            if needed > shutil.disk_usage(scratch).free:
                raise Refused(f"The backup unpacks to {needed / 2**30:.1f} GB, and the disk has less room.")
            archive.extractall(scratch)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise Refused(f"{source} is damaged, or is not a Goldloop backup: {error}.") from error
    return bool(json.loads((scratch / MANIFEST).read_bytes())["with_files"])


def _load_database(path: Path) -> None:
    if IS_SQLITE:
        with closing(sqlite3.connect(path)) as copy:
            copy.backup(connection.connection)
        return
    with copying.sqlite_file(path) as alias:
        try:
            copying.copy_rows(alias, DEFAULT_DB_ALIAS)
        except DataError as error:
            raise Refused(f"PostgreSQL cannot store a value of this backup: {error}") from error
