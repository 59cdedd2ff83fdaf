"""What every API endpoint has in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from rest_framework.decorators import api_view
from rest_framework.request import Request

from annotation.access import Actor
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
