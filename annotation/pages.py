"""What every page of a project has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.cache import never_cache

from annotation.access import Actor
from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.models import Role
from learning.codebook import Question

View = Callable[..., HttpResponseBase]


def installation(request: HttpRequest) -> dict[str, bool]:
    return {"is_demo": settings.IS_DEMO}


def user_of(request: HttpRequest) -> User:
    """For views behind a login."""
    return cast(User, request.user)


def to_send(request: HttpRequest, path: str) -> str:
    """A link for someone else, who may not reach the server by the address in this request."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def project_page(roles: tuple[Role, ...]) -> Callable[[View], View]:
    """The view gets the actor in place of the project's name. A refusal becomes a message."""

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, project: str, **arguments: Any) -> HttpResponseBase:
            actor = Actor.of_user(request.user.pk, project)
            actor.require(roles)
            try:
                return view(request, actor, **arguments)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return back(request, actor) if request.method == "POST" else go(actor, "home")

        return never_cache(login_required(page))

    return decorate


def show(request: HttpRequest, actor: Actor, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"actor": actor, "project": actor.project, **context})


def path_to(actor: Actor, name: str, *arguments: Any, **query: Any) -> str:
    path = reverse(name, args=[actor.project.slug, *arguments])
    query = {key: value for key, value in query.items() if value}
    return f"{path}?{urlencode(query, doseq=True)}" if query else path


def go(actor: Actor, name: str, *arguments: Any, **query: Any) -> HttpResponse:
    return redirect(path_to(actor, name, *arguments, **query))


def back(request: HttpRequest, actor: Actor) -> HttpResponse:
    referrer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referrer, {request.get_host()})
    return redirect(referrer if is_ours else path_to(actor, "home"))


@contextmanager
def refusals_on(form: Form) -> Iterator[None]:
    """Shows a refusal above the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


def number_in(request: HttpRequest, name: str) -> int | None:
    value = request.POST.get(name) or request.GET.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 16 else None


def question_in(request: HttpRequest, actor: Actor) -> Question:
    """The question whose tab is chosen, or else the first."""
    asked = codebook_of(actor.project).asked
    return next((question for question in asked if question.id == number_in(request, "question")), asked[0])


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
