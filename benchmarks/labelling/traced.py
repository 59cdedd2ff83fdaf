"""Runs a Django program and logs the first word of every statement that SQLite runs for it.

`python traced.py LOG PROGRAM ARGUMENT...`, with either product's Python. Tracing SQLite itself also sees
what Django's query log leaves out, such as COMMIT.
"""

import runpy
import sys
from pathlib import Path
from typing import Any

from django.db.backends.signals import connection_created


def main() -> None:
    _, log, *sys.argv = sys.argv
    sys.path[0] = str(Path(sys.argv[0]).parent)
    with Path(log).open("a", buffering=1) as words:

        def trace(connection: Any, **_: Any) -> None:
            connection.connection.set_trace_callback(lambda sql: words.write(f"{sql.split()[0]}\n"))

        connection_created.connect(trace)
        runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
