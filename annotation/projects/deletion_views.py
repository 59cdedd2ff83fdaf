from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, Actor
from annotation.pages import number_in, project_page, user_of
from annotation.projects import deletion


@project_page(COORDINATORS)
@require_POST
def delete(request: HttpRequest, actor: Actor) -> HttpResponse:
    deletion.delete_project(actor, request.POST.get("confirm", ""))
    messages.success(
        request, f"{actor.project} is deleted. You can bring it back for {deletion.KEPT.days} days."
    )
    return redirect(reverse("projects") + "?all")


@login_required
@require_POST
def restore(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    project = deletion.restore_project(
        user, get_object_or_404(deletion.restorable(user), pk=number_in(request, "deleted"))
    )
    messages.success(request, f"{project} is back, as {project.slug}.")
    return redirect(reverse("projects") + "?all")
