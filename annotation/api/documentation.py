"""The OpenAPI schema, and a page for reading it that needs no other host."""

from typing import Any

from csp.decorators import csp_update
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from annotation.api.operations import Call, operation
from annotation.api.shapes import OBJECT


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "annotation.accounts.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": "`Token KEY`"}


@operation("GET", None, gives=OBJECT)
def schema(call: Call) -> Any:
    """This API, in OpenAPI 3.1."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@csp_update({"style-src": ["'self'", "'unsafe-inline'"], "img-src": ["'self'", "data:"]})
@login_required
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api_reference.html")
