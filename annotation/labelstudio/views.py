from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from annotation.access import COORDINATORS, READERS, Actor
from annotation.errors import Refused
from annotation.forms import Form
from annotation.labelstudio import actions, queries
from annotation.loop import results
from annotation.models import Job
from annotation.pages import go, number_in, project_page, refusals_on, show, user_of


class ServerForm(Form):
    address = forms.CharField(
        max_length=500, widget=forms.URLInput({"placeholder": "https://label.example.org"})
    )
    token = forms.CharField(
        label="Access token",
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="From Account & Settings in Label Studio. It is never shown again.",
    )


class MoveForm(Form):
    number = forms.TypedChoiceField(coerce=int, label="Project in Label Studio")
    title = forms.CharField(required=False, label="Name here", help_text="Left empty, the same as there.")
    language = forms.CharField(
        required=False,
        max_length=12,
        label="Language of the texts",
        help_text="A code such as en or fr; mul for several. Left empty: English.",
    )


@never_cache
@login_required
@sensitive_post_parameters("token")
def server(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    actions.require_administrator(user)
    if "forget" in request.POST:
        actions.forget_server_as(user)
        messages.success(request, "The address and the token are removed.")
        return redirect("label-studio-server")
    address = queries.address()
    form = ServerForm(request.POST if "token" in request.POST else None, initial={"address": address})
    if form.is_valid():
        with refusals_on(form):
            actions.set_server_as(user, **form.cleaned_data)
            messages.success(request, "Label Studio is connected.")
            return redirect("label-studio-server")
    context: dict[str, Any] = {"address": address, "form": form}
    try:
        movable = queries.not_linked(actions.projects_there_as(user)) if address else []
    except Refused as refusal:
        movable, context["problem"] = [], str(refusal)
    move = MoveForm(request.POST if "number" in request.POST else None)
    move.offer("number", [(each.number, f"{each.title} ({each.tasks:,} tasks)") for each in movable])
    if move.is_valid():
        with refusals_on(move):
            job, notes = actions.move_in_as(user, **move.cleaned_data)
            for note in notes:
                messages.warning(request, note)
            return redirect("label-studio", job.project.slug)
    return render(request, "labelstudio/server.html", context | {"move": move, "movable": movable})


@project_page(COORDINATORS)
def exchange(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        actions.request(actor, request.POST.get("what", ""), number_in(request, "round"))
        return go(actor, "label-studio")
    jobs = list(actor.project.jobs.filter(kind=Job.Kind.EXCHANGE).order_by("-id")[:5])
    active = [job for job in jobs if job.is_active]
    return show(
        request,
        actor,
        "labelstudio/exchange.html",
        jobs=active or jobs[:1],
        is_busy=bool(active),
        has_model=results.in_use(actor.project) is not None,
        **queries.overview(actor.project),
    )


@project_page(READERS)
def interface(request: HttpRequest, actor: Actor) -> HttpResponse:
    disposition = content_disposition_header(True, f"{actor.project.slug}-interface.xml") or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(queries.config_of(actor.project), "application/xml; charset=utf-8", headers=headers)
