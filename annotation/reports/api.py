from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import READERS, Actor
from annotation.api import project_endpoint
from annotation.errors import Refused
from annotation.models.report import StoredReport
from annotation.pages import path_to
from annotation.reports import actions, downloads, queries, serializers
from annotation.reports.catalogue import OPTIONS, REPORTS
from annotation.reports.forms import ReportForm

NAME = OpenApiParameter("name", str, OpenApiParameter.PATH, enum=list(REPORTS))
RESULTS = {200: serializers.ReportSerializer, 202: serializers.PendingReportSerializer}
_TYPES = {
    "number": OpenApiTypes.NUMBER,
    "whole": OpenApiTypes.INT,
    "flag": OpenApiTypes.BOOL,
    "day": OpenApiTypes.DATE,
}


@extend_schema(
    operation_id="reports_list",
    summary="List the reports",
    tags=["reports"],
    responses=serializers.ReportListSerializer,
)
@project_endpoint(READERS, "GET")
def reports(request: Request, actor: Actor) -> Response:
    return Response(
        {
            "reports": [
                {"name": name, "title": each.title, "summary": each.summary, "options": each.options}
                for name, each in REPORTS.items()
            ]
        }
    )


@extend_schema(
    operation_id="reports_make",
    summary="Get a report that is up to date",
    description="202 while the worker makes it: ask for `url` until it answers 200. 400 says what it lacks.",
    tags=["reports"],
    parameters=[
        NAME,
        *(
            OpenApiParameter(name, _TYPES.get(each.kind, str), description=each.help)
            for name, each in OPTIONS.items()
        ),
    ],
    responses=RESULTS,
)
@project_endpoint(READERS, "GET")
def report(request: Request, actor: Actor, name: str) -> Response:
    if name not in REPORTS:
        raise Http404("There is no such report.")
    if not actor.project.item_count:
        raise Refused("There are no items yet. Import some first.")
    options = ReportForm(actor.project, name, request.GET).options()
    return _answer(actor, actions.request_report(actor, name, options))


@extend_schema(
    operation_id="reports_result",
    summary="Get a stored report",
    tags=["reports"],
    parameters=[NAME],
    responses=RESULTS,
)
@project_endpoint(READERS, "GET")
def result(request: Request, actor: Actor, name: str, number: int) -> Response:
    return _answer(actor, queries.stored_report(actor, name, number))


def _answer(actor: Actor, stored: StoredReport) -> Response:
    about = {"id": stored.pk, "url": path_to(actor, "api-report-result", stored.name, stored.pk)}
    if stored.is_pending and stored.job:
        return Response(about | {"stage": stored.job.stage}, status=202)
    if not stored.content:
        raise Refused(queries.problem_of(stored))
    content = queries.content_for(actor, stored)
    return Response(
        about
        | {"is_current": queries.is_current(stored), "files": list(downloads.file_names(content))}
        | content
    )


@extend_schema(
    operation_id="reports_file",
    summary="Download one of a stored report's `files`",
    tags=["reports"],
    parameters=[NAME],
    responses={(200, kind.partition(";")[0]): OpenApiTypes.BINARY for kind in downloads.TYPES.values()},
)
@project_endpoint(READERS, "GET")
def file(request: Request, actor: Actor, name: str, number: int, file: str) -> HttpResponse:
    stored = queries.stored_report(actor, name, number)
    if not stored.content:
        raise Http404("This report has not been made.")
    data = downloads.file_of(actor.project, queries.content_for(actor, stored), file)
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{actor.project.slug}-{name}-{file}") or "",
        "Cache-Control": "no-store",
    }
    return HttpResponse(data, downloads.TYPES[file.rpartition(".")[2]], headers=headers)
