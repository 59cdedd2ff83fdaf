"""Runs one job: claims its row, keeps its lease and progress there, and records how it ended."""

import logging
import threading
import time
from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.db.models import F

from annotation.access import Actor
from annotation.corpus import search
from annotation.corpus.actions import import_file
from annotation.corpus.importers import Options
from annotation.database import writing
from annotation.errors import Refused
from annotation.guards import is_disk_full
from annotation.jobs.actions import LEASE_SECONDS, MOST_ATTEMPTS, end
from annotation.labelstudio import jobs as labelstudio
from annotation.loop import deep, shards, training
from annotation.loop.assessment import assess
from annotation.loop.probes import PROBES
from annotation.models import Job, Round
from annotation.progress import Report
from annotation.reports import jobs as reports
from annotation.rounds import drawing
from learning.errors import LearningError

logger = logging.getLogger(__name__)
REPORT_SECONDS = 0.5
OUTAGES = (OperationalError, InterfaceError)


class Cancelled(BaseException):
    """Not an Exception, so that no library between the job and its report can swallow it."""


def _import(job: Job, report: Report) -> str:
    actor = Actor.of_member(job.member) if job.member else Actor.operator(job.project)
    path = job.project.folder / job.arguments["file"]
    return import_file(actor, path, Options(**job.arguments["options"]), job.arguments["name"], report)


def _learn(job: Job, report: Report) -> str:
    try:
        learner = training.refresh(job.project, report)
    finally:
        search.catch_up(job.project)  # needs no encoder
    deep.request_follower(learner.snapshot)
    assess(learner)
    return ""


def _draw(job: Job, report: Report) -> str:
    round = Round.objects.filter(pk=job.arguments["round"], status=Round.Status.DRAWING).first()
    if round:
        drawing.draw(round, report)
    return ""


def _probe(job: Job, report: Report) -> str:
    result = PROBES[job.arguments["what"]](job.project, report, **job.arguments["given"])
    with writing():
        Job.objects.filter(pk=job.pk).update(result=result)
    return ""


WORK: dict[str, Callable[[Job, Report], str]] = {
    Job.Kind.IMPORT: _import,
    Job.Kind.LEARN: _learn,
    Job.Kind.TRAIN: deep.work,
    Job.Kind.SHARDS: shards.join_in,
    Job.Kind.DRAW: _draw,
    Job.Kind.PROBE: _probe,
    Job.Kind.REPORT: reports.work,
    Job.Kind.EXCHANGE: labelstudio.work,
}


def run_in_worker(job_id: int) -> None:
    close_old_connections()  # the database may have restarted since this thread's last job
    try:
        run(job_id)
    except OUTAGES as error:
        logger.warning("Job %s will be sent again, as the database did not answer: %s", job_id, error)


def run(job_id: int) -> None:
    row = Job.objects.filter(pk=job_id)
    with writing():
        # A job may be sent twice; only one worker gets past this.
        if not row.filter(status=Job.Status.QUEUED).update(
            status=Job.Status.RUNNING, attempts=F("attempts") + 1, leased_until=time.time() + LEASE_SECONDS
        ):
            return
        job = row.get()
    finished = threading.Event()
    threading.Thread(target=_keep_lease, args=(job_id, finished), daemon=True).start()
    try:
        _record(job, *_outcome(job))
    finally:
        finished.set()


def _outcome(job: Job) -> tuple[Job.Status, str]:
    try:
        return Job.Status.DONE, WORK[job.kind](job, _reporter(job))
    except Cancelled:
        return Job.Status.CANCELLED, ""
    except (Refused, LearningError, PermissionDenied) as error:
        return Job.Status.FAILED, str(error)
    except Exception as error:
        if is_disk_full(error):
            return Job.Status.FAILED, "The disk is full. Make room, and try again."
        if isinstance(error, OUTAGES) and job.attempts < MOST_ATTEMPTS:
            raise
        logger.exception("Job %s failed", job.pk)
        return Job.Status.FAILED, f"Unexpected error: {error!r}. The server's log has the details."


def _record(job: Job, status: Job.Status, message: str) -> None:
    """Waits for a database that is away, or the outcome would be lost and the work done again."""
    while True:
        try:
            with writing():
                return end(job, status, message)
        except OUTAGES as error:
            logger.warning("The end of job %s is not recorded yet: %s", job.pk, error)
            time.sleep(2)
            close_old_connections()


def _keep_lease(job_id: int, finished: threading.Event) -> None:
    while not finished.wait(LEASE_SECONDS / 4):
        try:
            with writing():
                Job.objects.filter(pk=job_id).update(leased_until=time.time() + LEASE_SECONDS)
        except OUTAGES as error:
            logger.warning("The lease of job %s was not renewed: %s", job_id, error)
            connection.close()
    connection.close()


def _reporter(job: Job) -> Report:
    """`job` has the progress of any earlier attempt."""
    last_stage, last_time = "", 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last_stage, last_time
        if stage == last_stage and time.monotonic() < last_time + REPORT_SECONDS:
            return
        last_stage, last_time = stage, time.monotonic()
        # Hours of work may meet several restarts. Only a job that keeps dying at one place is given up.
        is_further = {"attempts": 1} if stage == job.stage and done > job.done else {}
        with writing():
            row = Job.objects.filter(pk=job.pk, cancelling=False)
            if not row.update(stage=stage[:100], done=done, total=total, **is_further):
                raise Cancelled

    return report
