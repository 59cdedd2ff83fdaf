"""The data folder, and starting Django on it."""

import atexit
import os
import secrets
import socket
from pathlib import Path

from filelock import FileLock, Timeout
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


def set_django_up() -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "goldloop.settings"
    django.setup()


def start_django() -> None:
    """Sets Django up, and makes or migrates the database."""
    set_django_up()
    from goldloop import upgrading

    upgrading.bring_up_to_date()
    _note_use(data_folder())


def _note_use(folder: Path) -> None:
    """Holds a lock for as long as this process lives, so that nobody restores a backup under it."""
    lock = FileLock(folder / "running" / f"{socket.gethostname()}-{os.getpid()}.lock", thread_local=False)
    lock.acquire()
    atexit.register(Path(lock.lock_file).unlink, missing_ok=True)
    atexit.register(lock.release)


def other_users(folder: Path) -> list[str]:
    """The hosts and ids of the processes that use the data folder now."""
    found = []
    for path in sorted(folder.glob("running/*.lock")):
        try:
            with FileLock(path, timeout=0):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            found.append(path.stem)
    return found
