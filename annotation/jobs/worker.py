import logging
import os
import time
from collections.abc import Callable

from django.db import DatabaseError

from annotation.jobs.actions import resend_lost_jobs, retrain_where_due
from annotation.jobs.queue import huey

logger = logging.getLogger(__name__)
THREADS = 4  # so that an import or a draw does not wait behind an hour of encoding


def work(should_go_on: Callable[[], bool]) -> None:
    """Runs jobs until told to stop. A job cut short is sent again when its lease lapses."""
    if hasattr(os, "nice"):
        os.nice(10)  # annotators come first
    consumer = huey.create_consumer(workers=THREADS, periodic=False, initial_delay=0.05, max_delay=0.1)
    for _, thread in consumer.worker_threads:
        thread.start()
    while should_go_on():
        try:
            resend_lost_jobs()
            retrain_where_due()
        except DatabaseError:
            logger.exception("The worker could not check for work, and will try again")
        time.sleep(1)
