"""The data folder, and starting Django on it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def data_folder() -> Path:
    folder = Path(os.environ.get("GOLDLOOP_HOME") or user_data_path("goldloop", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def remember_address(address: str) -> None:
    (data_folder() / "address").write_text(address)


def address() -> str:
    """Where links printed by commands point: the configured URL, or where the server last listened."""
    path = data_folder() / "address"
    remembered = path.read_text() if path.exists() else DEFAULT_ADDRESS
    return (os.environ.get("GOLDLOOP_URL") or remembered).rstrip("/")


def start_django() -> None:
    """Sets Django up, and makes or migrates the database."""
    import django
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    os.environ["DJANGO_SETTINGS_MODULE"] = "goldloop.settings"
    django.setup()
    folder = data_folder()
    with FileLock(folder / "migrate.lock"):
        # The folder may be one that others can read; SQLite's side files inherit this mode.
        (folder / "goldloop.sqlite3").touch(mode=0o600)
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)
