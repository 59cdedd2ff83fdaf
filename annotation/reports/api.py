from typing import Any

from django.http import Http404, StreamingHttpResponse
from rest_framework import serializers

from annotation.access import READERS, Actor
from annotation.api.files import attachment
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import (
    ESTIMATE,
    FILE,
    FLAG,
    OBJECT,
    TEXT,
    TIME,
    WHOLE,
    by_name,
    many,
    or_null,
    record,
)
from annotation.corpus.readers.cells import storable
from annotation.errors import Refused
from annotation.models.report import ReportList, StoredReport
from annotation.pages import path_to
from annotation.reports import actions, downloads, lists, queries
from annotation.reports.catalogue import OPTIONS, REPORTS
from annotation.reports.forms import ReportForm

SECTION = record(
    **dict.fromkeys(("key", "title", "text"), TEXT),
    **dict.fromkeys(("charts", "examples"), many(OBJECT)),
    table=or_null(OBJECT),
    counts_predictions=FLAG,
)
REPORT = record(
    {
        **dict.fromkeys(("report", "title", "stage"), TEXT),
        **dict.fromkeys(("finding", "basis", "assumptions", "files"), many(TEXT)),
        "made_at": TIME,
        "is_current": FLAG,
        "options": OBJECT,
        "sections": many(SECTION),
        "questions": by_name(by_name(ESTIMATE)),
    },
    id=WHOLE,
    url=TEXT,
    status=TEXT | {"enum": ["pending", "done"]},
)
# For the schema alone: `ReportForm` checks them against the project.
ReportOptions: type[Fields] = type(
    "ReportOptions",
    (Fields,),
    {name: serializers.CharField(required=False, help_text=each.help) for name, each in OPTIONS.items()},
)


@operation("GET", READERS, gives=record(reports=many(record(name=TEXT, summary=TEXT, options=many(TEXT)))))
def reports(call: Call) -> dict[str, Any]:
    """The reports, and the options of each."""
    return {
        "reports": [
            {"name": name, "summary": each.summary, "options": each.options} for name, each in REPORTS.items()
        ]
    }


@operation("GET", READERS, ReportOptions, REPORT)
def report(call: Call, name: str) -> dict[str, Any]:
    """A report that is up to date.

    While its status is `pending`, ask for its `url` again. A refusal says what input is missing.
    """
    options = ReportForm(call.actor.project, name, call.given).options()
    return _as_json(call.actor, actions.request_report(call.actor, name, options))


@operation("GET", READERS, gives=REPORT)
def result(call: Call, name: str, number: int) -> dict[str, Any]:
    """A stored report, as it was made."""
    return _as_json(call.actor, queries.stored_report(call.actor, name, number))


def _as_json(actor: Actor, stored: StoredReport) -> dict[str, Any]:
    about = {"id": stored.pk, "url": path_to(actor, "api-report-result", stored.name, stored.pk)}
    if stored.is_pending and stored.job:
        return about | {"status": "pending", "stage": stored.job.stage}
    if not stored.content:
        raise Refused(queries.problem_of(stored))
    content = queries.content_for(actor, stored)
    files = list(downloads.file_names(content))
    return about | {"status": "done", "is_current": queries.is_current(stored), "files": files} | content


@operation("GET", READERS, gives=FILE)
def download(call: Call, name: str, number: int, file: str) -> StreamingHttpResponse:
    """One of a stored report's `files`."""
    actor, stored = call.actor, queries.stored_report(call.actor, name, number)
    if not stored.content:
        raise Http404("This report has not been made.")
    data = downloads.file_of(actor.project, queries.content_for(actor, stored), file)
    kind = downloads.TYPES[file.rpartition(".")[2]]
    return attachment(iter([data]), f"{actor.project.slug}-{name}-{file}", kind)


class Categories(Fields):
    entries = serializers.DictField(
        child=serializers.CharField(max_length=lists.LONGEST_CELL), help_text="Each name's group or category."
    )


def _list_kind(kind: str) -> str:
    if kind not in ReportList.Kind.values:
        raise Http404("The lists are `groups` and `lexicon`.")
    return kind


@operation("GET", READERS, gives=record(entries=by_name(TEXT)))
def one_list(call: Call, kind: str) -> dict[str, Any]:
    """Your `groups` of funders or authors, or your `lexicon` of effects."""
    standing = queries.list_of(call.actor, _list_kind(kind))
    return {"entries": dict(standing.entries) if standing else {}}


@operation("PUT", READERS, Categories)
def save_list(call: Call, kind: str) -> None:
    """Replace your `groups` or your `lexicon`."""
    entries = ((storable(name), category) for name, category in call.given["entries"].items())
    actions.save_list(call.actor, _list_kind(kind), entries)
