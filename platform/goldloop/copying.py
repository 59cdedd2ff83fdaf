"""Copies every row from one database to another, between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model, TextField
from django.db.models.functions import Cast
from django.db.utils import ConnectionHandler

from annotation.database import chunks, insert_rows
from goldloop.databases import sqlite

FILE = "file"


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """Opens a further database, and gives its alias."""
    configured = ConnectionHandler({"default": {}, FILE: sqlite(path)})
    connections[FILE] = configured.create_connection(FILE)
    try:
        yield FILE
    finally:
        connections[FILE].close()
        del connections[FILE]


def _applied(alias: str) -> list[tuple[str, str]]:
    loader = MigrationExecutor(connections[alias]).loader
    return [key for key in loader.applied_migrations if key in loader.graph.nodes]


def make_tables(target: str, like: str) -> None:
    executor, wanted = MigrationExecutor(connections[target]), set(_applied(like))
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(
        list(wanted), [step for step in everything if (step[0].app_label, step[0].name) in wanted]
    )


def _models(alias: str) -> list[type[Model]]:
    """As they are in this database, which may be behind the code."""
    apps = MigrationExecutor(connections[alias]).loader.project_state(_applied(alias)).apps
    return [
        apps.get_model("auth.User"),
        apps.get_model("sessions.Session"),
        *apps.get_app_config("annotation").get_models(),
    ]


def copy_rows(source: str, target: str) -> None:
    """Replaces all that `target` holds, in one transaction. Both must have the same tables."""
    models, into = _models(source), connections[target]
    with transaction.atomic(source), transaction.atomic(target), into.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            connections[source].cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        if into.vendor == "postgresql":
            cursor.execute(
                f"TRUNCATE annotation_search, {', '.join(model._meta.db_table for model in models)} CASCADE"
            )
        for model in models:
            columns = [str(field.column) for field in model._meta.concrete_fields]
            for rows in chunks(_rows(model, source, target), 5000):
                insert_rows(into, model._meta.db_table, columns, rows)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("UPDATE annotation_project SET searchable_groups = 0")  # each kind has its own index
    if into.vendor == "postgresql":
        into.cursor().execute("ANALYZE")


def _rows(model: type[Model], source: str, target: str) -> Iterator[list[Any]]:
    fields, into = model._meta.concrete_fields, connections[target]
    # JSON goes across as its text, which is several times as quick as reading and writing it.
    read = [
        Cast(each.attname, TextField()) if each.get_internal_type() == "JSONField" else each.attname
        for each in fields
    ]
    converted = [
        (at, each)
        for at, each in enumerate(fields)
        if each.get_internal_type() in ("DateTimeField", "UUIDField")
    ]
    for row in map(
        list, model._default_manager.using(source).order_by("pk").values_list(*read).iterator(5000)
    ):
        for at, field in converted:
            row[at] = field.get_db_prep_save(row[at], into)
        yield row
