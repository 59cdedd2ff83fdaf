"""Finds stored reports and lists. Never computes one."""

import json
from pathlib import Path
from typing import Any

from django.db.models import Count, Max, Q
from django.shortcuts import get_object_or_404

from annotation.access import READERS, Actor
from annotation.errors import Refused
from annotation.models import Assignment, Draw, Project, Role, TrainedModel
from annotation.models.report import ReportList, StoredReport
from annotation.reports.catalogue import REPORTS, Options
from annotation.review import gold
from annotation.rounds.blindness import hidden_items, note_seen


def folder_of(project: Project) -> Path:
    return project.folder / "reports"


def require_items(project: Project) -> None:
    if project.item_count <= project.erased.count():
        raise Refused("There are no items yet. Import some first.")


def stamp_of(project: Project) -> str:
    """Changes with anything that a report rests on."""
    state = (
        project.codebook_version,
        project.last_batch,
        project.wanted_margin,
        gold.newest_row(project),
        project.erasures,
        TrainedModel.objects.filter(project=project, in_use=True).aggregate(newest=Max("id"))["newest"],
        Draw.of(project).aggregate(draws=Count("id"))["draws"],
        Assignment.objects.filter(round__project=project, state=Assignment.State.SKIPPED).count(),
    )
    return f"{state}"


def list_of(actor: Actor, kind: str) -> ReportList | None:
    """The newest that is the person's own or a coordinator's, so that a researcher changes no one else's."""
    shared = Q(member=None) | Q(member__role=Role.COORDINATOR) | Q(member=actor.member)
    return actor.project.report_lists.filter(shared, kind=kind).order_by("id").last()


def options_key(actor: Actor, name: str, options: Options) -> str:
    kind = REPORTS[name].list_kind
    in_use = list_of(actor, kind) if kind else None
    return json.dumps(options | ({"list": in_use.pk} if in_use else {}), sort_keys=True)


def stored_report(actor: Actor, name: str, number: int) -> StoredReport:
    actor.require(READERS)
    return get_object_or_404(actor.project.reports, name=name, pk=number)


def content_for(actor: Actor, stored: StoredReport) -> dict[str, Any]:
    """Without the texts that this person may yet label blind."""
    content: dict[str, Any] = json.loads(stored.content)
    hidden, shown = set(hidden_items(actor)), []
    for section in content["sections"]:
        section["examples"] = [each for each in section["examples"] if each["item"] not in hidden]
        shown += [each.pop("item") for each in section["examples"]]
    if shown:
        note_seen(actor, shown)
    return content


def is_current(stored: StoredReport) -> bool:
    return stored.stamp.startswith(stamp_of(stored.project))


def problem_of(stored: StoredReport) -> str:
    """Why a report that is no longer on its way has no content."""
    return stored.refusal or (stored.job.message if stored.job else "") or "The report was cancelled."
