"""The demo's own data folder."""

import multiprocessing
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from annotation.errors import Refused
from goldloop import home
from goldloop.commands.common import progress_bar, tell


@contextmanager
def prepared(reset: bool) -> Iterator[None]:
    """Builds the sample project unless an earlier run did, and starts Django on it."""
    folder = home.data_folder()
    lock = FileLock(folder.with_suffix(".lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout as error:
        raise Refused("The demo is running already. Stop it first.") from error
    try:
        built, ours = folder / "demo-built", folder / "demo-folder"
        if (folder / "goldloop.sqlite3").exists() and not ours.exists():
            raise Refused(f"{folder} holds other data than the demo's. Set GOLDLOOP_HOME to another folder.")
        if reset or not built.exists():
            if ours.exists():
                shutil.rmtree(folder)
            (home.data_folder() / ours.name).touch()
            tell("Building the sample project. The first run downloads a 90 MB encoder.")
            # In a child, because this process goes on to serve pages and must stay free of torch.
            builder = multiprocessing.get_context("spawn").Process(target=_build, daemon=True)
            builder.start()
            builder.join()
            if builder.exitcode:
                raise Refused("The sample project could not be built.")
            built.touch()
        home.start_django()
        yield
    finally:
        lock.release()


def _build() -> None:
    home.start_django()
    from annotation.demo.actions import build

    try:
        with progress_bar() as report:
            note = build(report)
    except KeyboardInterrupt:
        sys.exit(130)
    if note:
        tell(note)
