"""Transactions, locks, and the ways around the ORM that speed calls for."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import Col
from filelock import FileLock

Element = TypeVar("Element")
Model = TypeVar("Model", bound=models.Model)

IS_SQLITE = settings.DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3"
FEWEST_TO_COPY = 5
WRITE_LOCK = 0x676F6C64  # any number serves, as each PostgreSQL database has its own advisory locks

# SQLite's own wait is a sleep that grows to 100 ms, and so keeps missing the gaps in an import's work.
# Threads queue for their turn instead, and processes look for theirs every millisecond.
_thread_turn = threading.RLock()
_process_turn = FileLock(settings.HOME / "write.lock", poll_interval=0.001) if IS_SQLITE else nullcontext()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that holds the write lock from its start, so what it reads stays true.

    Writers take turns on PostgreSQL too. So ids rise in the order of commits, and one id names a snapshot.
    """
    is_outermost = not connection.in_atomic_block
    with _thread_turn, _process_turn, transaction.atomic():
        if is_outermost and not IS_SQLITE:
            select("SELECT pg_advisory_xact_lock(%(lock)s)", {"lock": WRITE_LOCK})
        yield


def select(sql: str, parameters: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def execute(sql: str, parameters: Mapping[str, Any]) -> int:
    """Returns the number of rows changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.rowcount)


def delete_rows(model: type[models.Model], ids: Iterable[int]) -> None:
    """Without the ORM's search for rows that refer to these. The database still refuses if there are any."""
    execute(f"DELETE FROM {model._meta.db_table} WHERE id IN ({','.join(map(str, ids))})", {})


def columns_of(model: type[models.Model], alias: str) -> str:
    """What to select for `instance`."""
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


@cache
def _converters(model: type[models.Model]) -> list[tuple[Col, list[Callable[..., Any]]]]:
    database = transaction.get_connection()
    columns = [field.cached_col for field in model._meta.concrete_fields]
    return [(c, database.ops.get_db_converters(c) + c.get_db_converters(database)) for c in columns]


def instance(model: type[Model], row: Iterator[Any]) -> Model:
    """Takes the model's columns from the front of the row, and reads them as the ORM would."""
    database = transaction.get_connection()
    values = []
    for column, converters in _converters(model):
        value = next(row)
        for convert in converters:
            value = convert(value, column, database)
        values.append(value)
    return model.from_db(database.alias, [], values)


@cache
def _fields(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {field.column or "": field for field in model._meta.fields if not field.primary_key}


def insert(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[tuple[Any, ...]], **shared: Any
) -> None:
    """`bulk_create` without the model instances, at a tenth of its cost.

    `rows` hold plain database values for `columns`; the other columns come from `shared` or their defaults.
    """
    database = transaction.get_connection()
    rest = {
        column: field.get_db_prep_save(shared[column] if column in shared else field.get_default(), database)
        for column, field in _fields(model).items()
        if column not in columns
    }
    tail = tuple(rest.values())
    insert_rows(database, model._meta.db_table, (*columns, *rest), [row + tail for row in rows])


def insert_rows(
    database: BaseDatabaseWrapper, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    target = f"{table} ({', '.join(map(database.ops.quote_name, columns))})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql" and len(rows) >= FEWEST_TO_COPY:
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)


def chunks(elements: Iterable[Element], size: int = 2000) -> Iterator[list[Element]]:
    iterator = iter(elements)
    while chunk := list(islice(iterator, size)):
        yield chunk
