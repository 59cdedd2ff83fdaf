from annotation.models import Job, Project
from annotation.models.job import ACTIVE


def notable_jobs(project: Project) -> list[Job]:
    """Those under way, and each kind's latest if it failed. Failed imports are for the import page."""
    jobs = list(
        project.jobs.filter(status__in=ACTIVE)
        .exclude(kind__in=(Job.Kind.PROBE, Job.Kind.SHARDS))
        .order_by("id")
    )
    for kind in (Job.Kind.LEARN, Job.Kind.TRAIN, Job.Kind.DRAW):
        latest = project.jobs.filter(kind=kind).order_by("-id").first()
        if latest and latest.status == Job.Status.FAILED:
            overtaken = (
                kind == Job.Kind.DRAW and project.rounds.filter(created_at__gt=latest.created_at).exists()
            )
            jobs += [] if overtaken else [latest]
    return jobs
