"""Refuses requests past the stated limits, and answers plainly while the database or disk is out."""

import errno
import logging
import re
import threading
import time
from collections import Counter
from collections.abc import Callable

from django.conf import settings
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

logger = logging.getLogger(__name__)
LABELLING_PATH = re.compile(r"/api/v1/(projects/[^/]+/next|assignments/\d+/answer)")
LABELLING_REQUESTS_AS_ONE = 10  # each costs a tenth of a page, or less
DISK_FULL = "The server's disk is full. Nothing was changed; try again once there is room."


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error, OperationalError) and bool(re.search("disk is full|No space left", str(error)))


def problem(request: HttpRequest, status: int, detail: str, retry_after: int | None = None) -> HttpResponse:
    """Needs no database."""
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    return HttpResponse(render_to_string("refused.html", {"detail": detail}), status=status, headers=headers)


def _handler(status: int, detail: str, page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def handle(request: HttpRequest, *arguments: object, **named: object) -> HttpResponse:
        is_api = request.path.startswith("/api/")
        return problem(request, status, detail) if is_api else page(request, *arguments, **named)

    return handle


bad_request = _handler(400, "The request is malformed, or past a limit.", defaults.bad_request)
not_found = _handler(404, "There is no such address.", defaults.page_not_found)
server_error = _handler(500, "Something went wrong. The server's log has the details.", defaults.server_error)


class Guard:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.respond = respond
        self.minute = 0
        self.spent: Counter[int] = Counter()
        self.counting = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if self._is_too_quick(request):
            detail = f"The limit is {settings.REQUESTS_PER_MINUTE:,} requests a minute. Wait, and try again."
            return problem(request, 429, detail, 60 - int(time.time()) % 60)
        length = request.META.get("CONTENT_LENGTH", "")
        is_upload = request.content_type == "multipart/form-data"
        if not is_upload and str(length).isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
            return problem(request, 413, f"A request that is not a file upload can be at most {most} MB.")
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return problem(request, 400, "An address cannot hold the character NUL.")
        return self.respond(request)

    def _is_too_quick(self, request: HttpRequest) -> bool:
        caller = (
            request.META.get("HTTP_AUTHORIZATION")
            or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
            or request.META.get("REMOTE_ADDR")
        )
        with self.counting:
            if self.minute != (minute := int(time.time()) // 60):
                self.minute, self.spent = minute, Counter()
            self.spent[hash(caller)] += (
                1 if LABELLING_PATH.fullmatch(request.path) else LABELLING_REQUESTS_AS_ONE
            )
            return bool(self.spent[hash(caller)] > settings.REQUESTS_PER_MINUTE * LABELLING_REQUESTS_AS_ONE)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DataError):
            logger.warning("The database refused a value: %s", error)
            return problem(request, 400, "A value is too large, or holds a character that cannot be stored.")
        if is_disk_full(error):
            logger.error("The disk is full")
            return problem(request, 507, DISK_FULL, 30)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database did not answer: %s", error)
            return problem(request, 503, "The database does not answer just now. Try again in a moment.", 5)
        return None
