"""How the installation is doing."""

import shutil
import time
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Count

from annotation.jobs.queue import why_unreachable
from annotation.models import Job, Role, Worker
from annotation.models.job import ACTIVE
from annotation.projects.actions import may_create_projects
from annotation.projects.queries import memberships

LITTLE_DISK = 2 * 2**30
JOBS_SHOWN = 20


def status(user: User) -> dict[str, Any]:
    """Jobs are named only for the projects that this person coordinates, as a cause may quote a text."""
    if not may_create_projects(user):
        raise PermissionDenied("Administrators and coordinators can see the status.")
    jobs = Job.objects.filter(project__deleted_at=None).exclude(kind=Job.Kind.PROBE)
    own = jobs.filter(project__in=memberships(user).filter(role=Role.COORDINATOR).values("project"))
    own = own.select_related("project").order_by("-id")
    failed = {"status": Job.Status.FAILED, "retried": False}
    counts = dict(jobs.filter(status__in=ACTIVE).values_list("status").annotate(Count("id")))
    disk, now = shutil.disk_usage(settings.HOME), time.time()
    return {
        "database": connection.display_name,
        "queue": {
            "kind": "Redis" if settings.REDIS_URL else "SQLite",
            "problem": why_unreachable(),
            "waiting": counts.get(Job.Status.QUEUED, 0),
            "running": counts.get(Job.Status.RUNNING, 0),
            "failed": jobs.filter(**failed).count(),
        },
        "disk": {"free": disk.free, "total": disk.total, "is_low": disk.free < LITTLE_DISK},
        "workers": [
            {"name": each.name, "device": each.device, "has_gpu": each.has_gpu, "started_at": each.started_at}
            | {"silent_seconds": round(now - each.seen_at)}
            for each in Worker.alive().order_by("name")
        ],
        "active_jobs": list(own.filter(status__in=ACTIVE)[:JOBS_SHOWN]),
        "failed_jobs": list(own.filter(**failed)[:JOBS_SHOWN]),
    }
