from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import READERS, Actor
from annotation.api import project_endpoint
from annotation.jobs.queries import notable_jobs
from annotation.projects.queries import counts


@project_endpoint(READERS, "GET")
def project(request: Request, actor: Actor) -> Response:
    fields = ("kind", "status", "stage", "done", "total", "message")
    jobs = [{name: getattr(job, name) for name in fields} for job in notable_jobs(actor.project)]
    return Response({"name": actor.project.slug, "title": actor.project.title, **counts(actor), "jobs": jobs})
