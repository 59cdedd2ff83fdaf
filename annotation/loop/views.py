from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, READERS, Actor
from annotation.codebooks.queries import codebook_of
from annotation.jobs import actions as jobs
from annotation.jobs.queries import notable_jobs
from annotation.loop import actions, queries, results
from annotation.models import Job, TrainedModel
from annotation.pages import back, go, number_in, project_page, question_in, show
from annotation.rounds.blindness import note_seen
from annotation.wording import count

DOUBTED_SHOWN = 15


@project_page(READERS)
def model(request: HttpRequest, actor: Actor) -> HttpResponse:
    project = actor.project
    latest, question = results.latest(TrainedModel, project), question_in(request, actor)
    report = latest and queries.model_report(actor, latest, question)
    doubted = report["doubted"][:DOUBTED_SHOWN] if report else []
    note_seen(actor, [each.item.pk for each in doubted])
    return show(
        request,
        actor,
        "loop/model.html",
        model=latest,
        questions=codebook_of(project).asked,
        question=question,
        report=report,
        doubted=doubted,
        jobs=[job for job in notable_jobs(project) if job.kind == Job.Kind.LEARN],
    )


@project_page(COORDINATORS)
@require_POST
def retrain(request: HttpRequest, actor: Actor) -> HttpResponse:
    jobs.retrain(actor)
    return back(request, actor)


@project_page(COORDINATORS)
@require_POST
def send_doubted(request: HttpRequest, actor: Actor) -> HttpResponse:
    items = {int(item) for item in request.POST.getlist("item") if item.isdecimal()}
    sent = actions.send_doubted_to_review(actor, number_in(request, "question") or 0, items)
    messages.success(request, f"Sent {count(sent, 'item')} to review.")
    return go(actor, "review", only="model") if sent else back(request, actor)


@project_page(READERS)
def try_text(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        actions.try_text(actor, request.POST.get("text", ""))
        return go(actor, "try")
    return show(request, actor, "loop/try.html", job=queries.probe_of(actor, "predict"))
