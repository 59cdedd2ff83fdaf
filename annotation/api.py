"""What every API endpoint has in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from rest_framework import exceptions
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation.access import Actor
from annotation.errors import Refused
from annotation.models import Role

View = Callable[..., HttpResponseBase]


def project_endpoint(roles: tuple[Role, ...], *methods: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def endpoint(request: Request, project: str, **arguments: Any) -> HttpResponseBase:
            actor = Actor.of_user(request.user.pk, project)
            actor.require(roles)
            return view(request, actor, **arguments)

        checked: View = endpoint
        return api_view(list(methods))(checked)

    return decorate


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error is `{"detail": "..."}`."""
    if isinstance(error, Refused):
        return Response({"detail": str(error)}, status=400)
    if isinstance(error, exceptions.ValidationError):
        return Response({"detail": _flatten(error.detail)}, status=400)
    return exception_handler(error, context)


def _flatten(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{name}: {_flatten(each)}" for name, each in detail.items())
    return " ".join(map(_flatten, detail)) if isinstance(detail, list) else str(detail)
