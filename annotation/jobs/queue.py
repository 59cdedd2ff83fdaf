"""The queues between web processes, commands and workers. They carry only job ids."""

import sqlite3

from django.conf import settings
from huey import Huey, RedisHuey, SqliteHuey

from annotation.models import Job, Worker

QUICK, LONG, GPU = "quick", "long", "gpu"
LONG_KINDS = (Job.Kind.TRAIN, Job.Kind.SHARDS)
REDIS_SECONDS = 3


def _queue(lane: str) -> Huey:
    name = f"goldloop{settings.INSTALLATION}{lane}"
    if not settings.REDIS_URL:
        return SqliteHuey(name, filename=str(settings.HOME / "queue.sqlite3"), results=False, immediate=False)
    from redis import ConnectionPool

    pool = ConnectionPool.from_url(
        settings.REDIS_URL, socket_connect_timeout=REDIS_SECONDS, socket_timeout=REDIS_SECONDS
    )
    return RedisHuey(name, connection_pool=pool, results=False, immediate=False)


def _run(job: int) -> None:
    # Imported here, so that sending a job does not load all that running one needs.
    from annotation.jobs.runner import run_in_worker

    run_in_worker(job)


QUEUES = {lane: _queue(lane) for lane in (QUICK, LONG, GPU)}
_SENDERS = {lane: queue.task(name="run_job")(_run) for lane, queue in QUEUES.items()}


def lane_of(job: Job) -> str:
    """Long work has lanes of its own, so that it never holds up an import, a draw or the fast model."""
    if job.kind not in LONG_KINDS:
        return QUICK
    return GPU if Worker.alive().filter(has_gpu=True).exists() else LONG


def send(job: Job) -> None:
    _SENDERS[lane_of(job)](job.pk)


def why_unreachable() -> str:
    from redis import RedisError

    try:
        QUEUES[QUICK].pending_count()
    except (RedisError, sqlite3.Error) as error:
        return str(error)
    return ""
