from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, READERS, Actor
from annotation.jobs import actions as jobs
from annotation.jobs.queries import notable_jobs
from annotation.loop import results
from annotation.models import Job, TrainedModel, WeakLabelling
from annotation.pages import back, project_page, show


@project_page(READERS)
def model(request: HttpRequest, actor: Actor) -> HttpResponse:
    project = actor.project
    latest, weak = results.latest(TrainedModel, project), results.latest(WeakLabelling, project)
    return show(
        request,
        actor,
        "loop/model.html",
        model=latest,
        scores=latest and results.results_by_name(latest),
        curves=results.learning_curves(project),
        weak=weak and results.results_by_name(weak),
        weak_run=weak,
        jobs=[job for job in notable_jobs(project) if job.kind == Job.Kind.LEARN],
    )


@project_page(COORDINATORS)
@require_POST
def retrain(request: HttpRequest, actor: Actor) -> HttpResponse:
    jobs.retrain(actor)
    return back(request, actor)
