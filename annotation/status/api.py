from typing import Any

from annotation.api.operations import Call, operation
from annotation.api.shapes import FLAG, TEXT, TIME, WHOLE, many, record
from annotation.jobs import api as jobs
from annotation.status import queries

JOBS = many(record(**jobs.JOB["properties"], project=TEXT))
STATUS = record(
    database=TEXT,
    queue=record(kind=TEXT, problem=TEXT, waiting=WHOLE, running=WHOLE, failed=WHOLE),
    disk=record(free=WHOLE, total=WHOLE, is_low=FLAG),
    workers=many(record(name=TEXT, device=TEXT, has_gpu=FLAG, started_at=TIME, silent_seconds=WHOLE)),
    active_jobs=JOBS,
    failed_jobs=JOBS,
)


@operation("GET", None, gives=STATUS)
def status(call: Call) -> Any:
    """Workers, queue, disk and failed jobs.
    For administrators and coordinators."""
    found = queries.status(call.user)
    for name in ("active_jobs", "failed_jobs"):
        found[name] = [jobs.described(job) | {"project": job.project.slug} for job in found[name]]
    return found
