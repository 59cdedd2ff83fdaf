"""A worker process: threads that take jobs from the queues, and the chores that no request asks for."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable

from django.db import Error as DatabaseError
from django.db import close_old_connections

from annotation.database import writing
from annotation.errors import Refused
from annotation.jobs import housekeeping
from annotation.jobs.actions import resend_lost_jobs, retrain_where_due
from annotation.jobs.hardware import describe_device
from annotation.jobs.queue import GPU, LONG, QUEUES, QUICK
from annotation.models import Worker
from annotation.models.worker import SILENCE_SECONDS

logger = logging.getLogger(__name__)
QUICK_THREADS = 4  # so that an import or a draw does not wait behind an hour of encoding
HOUSEKEEPING_SECONDS = 3600


def work(should_go_on: Callable[[], bool]) -> None:
    """Runs jobs until told to stop. A job cut short is sent again when its lease lapses."""
    _step_back()  # annotators come first
    name = f"{socket.gethostname()}:{os.getpid()}"
    hardware: dict[str, object] = {}
    _listen(QUICK, QUICK_THREADS)
    _repeat(lambda: _sign_in(name, hardware), SILENCE_SECONDS / 4)
    threading.Thread(target=_take_long_work, args=(name, hardware), daemon=True).start()
    _repeat(housekeeping.tidy, HOUSEKEEPING_SECONDS)
    _repeat(resend_lost_jobs, 1)
    _repeat(retrain_where_due, 1)
    while should_go_on():
        time.sleep(0.2)


def _step_back() -> None:
    """On Linux this holds for the calling thread, and for those that it starts."""
    if hasattr(os, "nice"):
        os.nice(9)


def _listen(lane: str, threads: int) -> None:
    consumer = QUEUES[lane].create_consumer(
        workers=threads, periodic=False, initial_delay=0.05, max_delay=0.1
    )
    for _, thread in consumer.worker_threads:
        thread.start()


def _take_long_work(name: str, hardware: dict[str, object]) -> None:
    _step_back()  # and then the fast model
    _listen(LONG, 1)
    hardware["device"], hardware["has_gpu"] = describe_device()
    if hardware["has_gpu"]:
        _listen(GPU, 1)
    _attempt(lambda: _sign_in(name, hardware))


def _sign_in(name: str, hardware: dict[str, object]) -> None:
    with writing():
        Worker.objects.update_or_create(name=name, defaults={"seen_at": time.time(), **hardware})


def _attempt(chore: Callable[[], None]) -> None:
    try:
        close_old_connections()
        chore()
    except (DatabaseError, OSError, Refused) as error:
        logger.warning("The worker will try again after this error: %s", error)


def _repeat(chore: Callable[[], None], seconds: float) -> None:
    def loop() -> None:
        while True:
            _attempt(chore)
            time.sleep(seconds)

    threading.Thread(target=loop, daemon=True).start()
