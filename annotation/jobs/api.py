from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotation.access import COORDINATORS, READERS, Actor
from annotation.api.operations import Call, operation
from annotation.api.paging import Paging, each, paged
from annotation.api.shapes import FLAG, TEXT, TIME, WHOLE, or_null, page, record
from annotation.jobs import actions
from annotation.models import Job

JOB = record(
    **dict.fromkeys(("id", "done", "total"), WHOLE),
    **dict.fromkeys(("kind", "status", "stage", "message"), TEXT),
    can_be_retried=FLAG,
    created_at=TIME,
    finished_at=or_null(TIME),
    result={},
)


def described(job: Job) -> dict[str, Any]:
    result = job.result if job.kind in (Job.Kind.TRAIN, Job.Kind.PROBE) else None
    if isinstance(result, dict):
        # Samples name items, which the caller may yet have to label blind.
        result = {name: value for name, value in result.items() if name not in ("samples", "began_on")}
    return {name: getattr(job, name) for name in JOB["properties"]} | {"result": result}


def _visible(actor: Actor) -> QuerySet[Job]:
    return actor.project.jobs.filter(~Q(kind=Job.Kind.PROBE) | Q(member=actor.member))


@operation("GET", READERS, Paging, page(JOB))
def jobs(call: Call) -> Any:
    """The worker's jobs, newest first."""
    return paged(call, _visible(call.actor), each(described), "-id")


@operation("GET", READERS, gives=JOB)
def one_job(call: Call, job: int) -> Any:
    """A job's progress and outcome.
    Its status goes from queued and running to done, failed or cancelled."""
    return described(get_object_or_404(_visible(call.actor), pk=job))


@operation("POST", COORDINATORS)
def cancel(call: Call, job: int) -> None:
    """Cancel a job."""
    actions.cancel(call.actor, get_object_or_404(_visible(call.actor), pk=job))


@operation("POST", COORDINATORS, gives=JOB, status=202)
def retry(call: Call, job: int) -> Any:
    """Try a failed job again, as a new one."""
    return described(actions.retry(call.actor, get_object_or_404(_visible(call.actor), pk=job)))
