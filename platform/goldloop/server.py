"""The web server, and the worker that it keeps alive."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import waitress
from waitress.task import ThreadedTaskDispatcher

from annotation.errors import Refused
from goldloop import home

logger = logging.getLogger(__name__)
THREADS = 8
LARGEST_REQUEST = 2**30 + 2**20
ANY_ADDRESS = ("0.0.0.0", "::", "")


class Dispatcher(ThreadedTaskDispatcher):
    """Gives labelling a thread of its own, so that it never queues behind slow pages.

    One is enough, since these requests take turns at the write lock. More would contend for the GIL, and
    every write would empty the page caches of the others' connections.
    """

    def __init__(self) -> None:
        from annotation.guards import LABELLING_PATH

        super().__init__()
        self.is_labelling = LABELLING_PATH.fullmatch
        self.set_thread_count(THREADS)
        self.labelling = ThreadedTaskDispatcher()
        self.labelling.set_thread_count(1)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        if not request.error and self.is_labelling(request.path):
            self.labelling.add_task(task)
        else:
            super().add_task(task)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self.labelling.shutdown(cancel_pending, timeout)
        return super().shutdown(cancel_pending, timeout)


@contextmanager
def listen(host: str, port: int) -> Iterator[tuple[list[socket.socket], str]]:
    """The bound socket and its public address. Call before Django starts, which must know the host."""
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise Refused(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --port."
        ) from error
    name = socket.gethostname() if host in ANY_ADDRESS else f"[{host}]" if is_ipv6 else host
    if not os.environ.get("GOLDLOOP_HOSTS"):
        os.environ["GOLDLOOP_HOSTS"] = (
            "*" if host in ANY_ADDRESS and not os.environ.get("GOLDLOOP_URL") else name
        )
    with listener:
        yield (
            [listener],
            os.environ.get("GOLDLOOP_URL", "").rstrip("/") or f"http://{name}:{listener.getsockname()[1]}",
        )


def serve(sockets: list[socket.socket], address: str, with_worker: bool = True) -> None:
    from django.urls import get_resolver

    from goldloop.wsgi import application

    home.remember_address(address)
    home.other_users(home.data_folder())  # clears the locks that killed processes left
    get_resolver().check()  # imports every view now, so that the first visitor does not wait for it
    stopping = threading.Event()
    if with_worker:
        threading.Thread(target=_supervise, args=(stopping,), daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        waitress.serve(
            application,
            sockets=sockets,
            connection_limit=1000,
            asyncore_use_poll=True,
            **_proxy(),
            max_request_body_size=LARGEST_REQUEST,
            url_scheme=address.partition(":")[0],
            ident="",
            _quiet=True,
            _dispatcher=Dispatcher(),
        )
    finally:
        stopping.set()


def _proxy() -> dict[str, Any]:
    """Only a trusted proxy may say whose request it passes on. Sign-in and request limits go by that."""
    proxy = os.environ.get("GOLDLOOP_PROXY") or ("127.0.0.1" if os.environ.get("GOLDLOOP_URL") else "")
    return {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"} if proxy else {}


def _supervise(stopping: threading.Event) -> None:
    while not stopping.is_set():
        child = multiprocessing.get_context("spawn").Process(
            target=_work, name="goldloop worker", daemon=True
        )
        child.start()
        child.join()
        if not stopping.wait(1):
            logger.warning("The worker stopped with exit code %s, and is being started again", child.exitcode)


def _work() -> None:
    # Ctrl+C reaches the whole process group. The server ends this process as it exits.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    home.start_django()
    from annotation.jobs.worker import work

    parent = multiprocessing.parent_process()
    work(lambda: parent is not None and parent.is_alive())
    # Jobs may be inside native code, where an orderly exit would wait for them or abort noisily.
    os._exit(0)
