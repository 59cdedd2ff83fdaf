"""An API operation is declared once: who may call it, what it takes, and what it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.contrib.auth.models import User
from django.http import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.access import Actor, require_administrator
from annotation.api.shapes import ERROR, FILE, Shape
from annotation.errors import Refused
from annotation.models import Role
from annotation.wording import listing

Handler = Callable[..., Any]


class Fields(serializers.Serializer[Any]):
    """What a call takes, as its query or its body."""


@dataclass(frozen=True)
class Call:
    request: Request
    given: dict[str, Any]
    _actor: Actor | None

    @property
    def actor(self) -> Actor:
        """For operations on a project."""
        return cast(Actor, self._actor)

    @property
    def user(self) -> User:
        return cast(User, self.request.user)


@dataclass(frozen=True)
class Operation:
    handler: Handler
    method: str
    roles: tuple[Role, ...] | None
    takes: type[Fields] | None
    gives: Shape | None
    status: int
    checks: bool
    for_administrators: bool

    @property
    def takes_query(self) -> bool:
        return self.method in ("GET", "DELETE")

    @property
    def takes_file(self) -> bool:
        fields = self.takes._declared_fields.values() if self.takes else ()
        return any(isinstance(field, serializers.FileField) for field in fields)

    def respond(self, request: Request, **parts: Any) -> HttpResponseBase:
        actor = None
        if self.for_administrators:
            require_administrator(cast(User, request.user))
        if self.roles is not None:
            actor = Actor.of_user(request.user.pk, parts.pop("project"))
            actor.require(self.roles)
        result = self.handler(Call(request, self._given(request), actor), **parts)
        return result if isinstance(result, HttpResponseBase) else Response(result, self.status)

    def _given(self, request: Request) -> dict[str, Any]:
        if self.takes is None or not self.checks:
            return {}
        # A blank field of a form counts as left out.
        blanks_dropped = {name: value for name, value in request.query_params.dict().items() if value}
        fields = self.takes(data=blanks_dropped if self.takes_query else request.data)
        fields.is_valid(raise_exception=True)
        if not self.takes_query and (unknown := set(request.data) - fields.fields.keys()):
            raise Refused(
                f"Unknown keys: {listing(sorted(unknown))}. The keys are: {listing(fields.fields)}."
            )
        return dict(fields.validated_data)

    def described(self, view: Handler) -> Handler:
        summary, _, more = (self.handler.__doc__ or "").partition("\n")
        bodies: dict[str, Any] = {"application/json": self.gives}
        if self.gives is FILE:  # which may be JSON of any shape
            bodies = {"*/*": FILE, "application/json": OpenApiTypes.ANY}
        roles = (
            f"Roles: {listing(self.roles)}."
            if self.roles
            else "For administrators." * self.for_administrators
        )
        feature = self.handler.__module__.split(".")[1]
        return extend_schema(
            operation_id=f"{feature}_{self.handler.__name__}",
            tags=[feature],
            summary=summary,
            description=" ".join([*more.split(), roles]),
            parameters=[self.takes] if self.takes and self.takes_query else None,
            request=None if self.takes_query else self.takes,
            responses={
                **{(self.status, kind): OpenApiResponse(body, summary) for kind, body in bodies.items()},
                "default": OpenApiResponse(ERROR, "The call was refused, or failed."),
            },
        )(view)


def operation(
    method: str,
    roles: tuple[Role, ...] | None,
    takes: type[Fields] | None = None,
    gives: Shape | None = None,
    status: int = 200,
    checks: bool = True,
    for_administrators: bool = False,
) -> Callable[[Handler], Operation]:
    """With no roles, it is open to anyone who is signed in. Without `checks`, the handler reads the body."""
    return lambda handler: Operation(
        handler, method, roles, takes, gives, status if gives else 204, checks, for_administrators
    )


def endpoint(route: str, name: str, *operations: Operation) -> URLPattern:
    members: dict[str, Any] = {each.method.lower(): each.described(_method(each)) for each in operations}
    if any(each.takes_file for each in operations):
        members["parser_classes"] = [MultiPartParser]
    members["http_method_names"] = _methods(operations)
    return path(route, cast(type[APIView], type(name, (APIView,), members)).as_view(), name=name)


def _method(each: Operation) -> Handler:
    return lambda view, request, **parts: each.respond(request, **parts)


def _methods(operations: Sequence[Operation]) -> list[str]:
    return [each.method.lower() for each in operations]
