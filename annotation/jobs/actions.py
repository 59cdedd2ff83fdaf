import time
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.access import COORDINATORS, Actor
from annotation.database import writing
from annotation.errors import Refused
from annotation.jobs.queue import send
from annotation.models import Gold, Job, Member, Project, Round
from annotation.models.job import ACTIVE
from annotation.review.gold import newest_row

LEASE_SECONDS = 20
MOST_ATTEMPTS = 3


def enqueue(project: Project, kind: Job.Kind, member: Member | None = None, **arguments: Any) -> Job:
    """Call inside the transaction that makes the work necessary."""
    job = Job.objects.create(
        project=project,
        kind=kind,
        member=member,
        arguments=arguments,
        leased_until=time.time() + LEASE_SECONDS,
    )
    _send_on_commit(job)
    return job


def _send_on_commit(job: Job) -> None:
    # If the queue cannot be reached, the error is logged and `resend_lost_jobs` sends the job later.
    transaction.on_commit(lambda: send(job), robust=True)


def request_learning(project: Project) -> None:
    """Requests that arrive before a run has read its data are all served by that run."""
    Project.objects.filter(pk=project.pk).update(queued_gold=newest_row(project))
    pending = project.jobs.filter(kind=Job.Kind.LEARN, status__in=ACTIVE, stage="", cancelling=False)
    if project.item_count and not pending.exists():
        enqueue(project, Job.Kind.LEARN)


def retrain(actor: Actor) -> None:
    actor.require(COORDINATORS)
    with writing():
        request_learning(actor.project)


def retrain_where_due() -> None:
    """The worker's check for "every N new gold labels", which so costs an annotator's answer nothing."""
    for project in Project.objects.filter(retrain_every__gt=0, item_count__gt=0, deleted_at=None):
        new = Gold.of(project).filter(id__gt=project.queued_gold, state=Gold.State.GOLD)
        if new.values("item_id").distinct()[project.retrain_every - 1 :].exists():
            with writing():
                request_learning(project)


def resend_lost_jobs() -> None:
    """huey does not rerun the task of a killed worker. Every job is safe to start again."""
    now = time.time()
    for job in Job.objects.filter(status__in=ACTIVE, leased_until__lt=now):
        with writing():
            if not Job.objects.filter(pk=job.pk, status__in=ACTIVE, leased_until__lt=now).update(
                status=Job.Status.QUEUED, leased_until=now + LEASE_SECONDS
            ):
                continue
            if job.attempts >= MOST_ATTEMPTS:
                end(
                    job,
                    Job.Status.FAILED,
                    f"The worker stopped {job.attempts} times on this. It may lack memory.",
                )
            else:
                _send_on_commit(job)


def end(job: Job, status: Job.Status, message: str = "") -> None:
    """Call inside a transaction."""
    Job.objects.filter(pk=job.pk).update(status=status, message=message, finished_at=timezone.now())
    if job.kind == Job.Kind.DRAW:
        Round.objects.filter(pk=job.arguments["round"], status=Round.Status.DRAWING).delete()
    if job.kind == Job.Kind.IMPORT:
        transaction.on_commit(partial((job.project.folder / job.arguments["file"]).unlink, missing_ok=True))


def cancel(actor: Actor, job: Job) -> None:
    actor.require(COORDINATORS)
    with writing():
        job.refresh_from_db()
        if job.status == Job.Status.QUEUED:
            end(job, Job.Status.CANCELLED)
        elif job.is_active:
            Job.objects.filter(pk=job.pk).update(cancelling=True)


def retry(actor: Actor, job: Job) -> Job:
    actor.require(COORDINATORS)
    if not job.can_be_retried:
        raise Refused("Only failed work can be tried again, and an import or a draw must be started anew.")
    with writing():
        Job.objects.filter(pk=job.pk).update(retried=True)
        return enqueue(actor.project, Job.Kind(job.kind), actor.member, **job.arguments)


def cancel_drawing(round: Round) -> None:
    round.project.jobs.filter(kind=Job.Kind.DRAW, arguments__round=round.pk).update(cancelling=True)
