"""How every call is read, and how every error is written."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from rest_framework import exceptions, negotiation, parsers, renderers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation.errors import Refused


class JSONParser(parsers.JSONParser):
    def parse(self, *arguments: Any, **named: Any) -> Any:
        try:
            return super().parse(*arguments, **named)
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None


class JSONRenderer(renderers.JSONRenderer):
    ensure_ascii = True  # an error may repeat half an emoji, which UTF-8 cannot hold


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """A caller who asks for a file's media type must still get the file, or an error in JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[renderers.BaseRenderer], format_suffix: str | None = None
    ) -> tuple[renderers.BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error is `{"detail": "..."}`."""
    if isinstance(error, Refused):
        return Response({"detail": str(error)}, status=400)
    if isinstance(error, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return Response({"detail": f"A form can have at most {most:,} fields. Send JSON."}, status=400)
    if isinstance(error, exceptions.ValidationError):
        return Response({"detail": _flatten(error.detail)}, status=400)
    return exception_handler(error, context)


def _flatten(detail: Any) -> str:
    if isinstance(detail, dict):
        named = ((f"{name}: " * (name != "non_field_errors"), each) for name, each in detail.items())
        return " ".join(name + _flatten(each) for name, each in named)
    return " ".join(map(_flatten, detail)) if isinstance(detail, list) else str(detail)
