"""Brings a database's tables up to date with this version."""

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from annotation.database import IS_SQLITE
from annotation.errors import Refused
from goldloop.databases import SQLITE_FILE

BACKUPS_KEPT = 3


def is_behind(alias: str) -> bool:
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    if any(key[0] == "annotation" and key not in loader.graph.nodes for key in loader.applied_migrations):
        raise Refused("This data was written by a newer version of Goldloop. Upgrade to that version.")
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def has_tables(alias: str) -> bool:
    return "annotation_project" in connections[alias].introspection.table_names()


def bring_up_to_date() -> None:
    with FileLock(settings.HOME / "migrate.lock"):
        if IS_SQLITE:
            # The folder may be one that others can read; SQLite's side files inherit this mode.
            (settings.HOME / SQLITE_FILE).touch(mode=0o600)
        if is_behind(DEFAULT_DB_ALIAS):
            if has_tables(DEFAULT_DB_ALIAS):
                back_up_automatically("upgrade")
            call_command("migrate", verbosity=0)


def back_up_automatically(occasion: str, with_files: bool = False) -> None:
    from goldloop.backups import back_up

    folder = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    back_up(folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S}.zip", with_files)
    for old in sorted(folder.glob(f"before-{occasion}-*.zip"))[:-BACKUPS_KEPT]:
        old.unlink()
