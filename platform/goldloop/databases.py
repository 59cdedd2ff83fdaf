"""Which database to use, and how to connect to it."""

import os
from pathlib import Path
from typing import Any

from annotation.errors import Refused

SQLITE_FILE = "goldloop.sqlite3"


def sqlite(path: Path) -> dict[str, Any]:
    # secure_delete overwrites what is removed, which erasure relies on.
    pragmas = ("journal_mode=WAL", "synchronous=FULL", "cache_size=-32000", "secure_delete=ON")
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once, without waiting, when it turns out to need the write lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas),
        },
    }


def from_environment(home: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return sqlite(home / SQLITE_FILE)
    import dj_database_url

    # The address holds a password, so no message repeats it.
    refusal = Refused("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise refusal from None
    if database["ENGINE"] != "django.db.backends.postgresql":
        raise refusal
    given: Any = database.get("OPTIONS", {})
    # Compiling a query costs far more than it saves here. A frozen host must not keep the write lock.
    options = "-c jit=off -c idle_in_transaction_session_timeout=120s"
    return database | {"OPTIONS": {"connect_timeout": 5, "options": options, **given}}
