"""Removes what has outlived its use."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from annotation.corpus import uploads
from annotation.database import writing
from annotation.erasure.actions import finish_interrupted
from annotation.models import Job, Link, Worker
from annotation.projects.deletion import purge_expired

JOBS_KEPT = timedelta(days=90)
WORKERS_KEPT = timedelta(days=1)


def tidy() -> None:
    now = timezone.now()
    with writing():
        Session.objects.filter(expire_date__lt=now).delete()
        Link.objects.filter(expires_at__lt=now).delete()
        Worker.objects.filter(seen_at__lt=(now - WORKERS_KEPT).timestamp()).delete()
        routine = (Job.Kind.LEARN, Job.Kind.PROBE, Job.Kind.SHARDS)
        Job.objects.filter(kind__in=routine, finished_at__lt=now - JOBS_KEPT).delete()
    uploads.remove_stale()
    finish_interrupted()
    purge_expired()
