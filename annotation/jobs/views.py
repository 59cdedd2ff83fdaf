from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, Actor
from annotation.jobs import actions
from annotation.pages import back, project_page


@project_page(COORDINATORS)
@require_POST
def cancel(request: HttpRequest, actor: Actor, job: int) -> HttpResponse:
    actions.cancel(actor, get_object_or_404(actor.project.jobs, pk=job))
    return back(request, actor)


@project_page(COORDINATORS)
@require_POST
def retry(request: HttpRequest, actor: Actor, job: int) -> HttpResponse:
    actions.retry(actor, get_object_or_404(actor.project.jobs, pk=job))
    return back(request, actor)
