import json
import shutil
from collections.abc import Iterable
from importlib import import_module

from django.conf import settings
from django.utils import timezone

from annotation.access import READERS, Actor
from annotation.database import writing
from annotation.errors import Refused
from annotation.jobs.actions import enqueue
from annotation.models import Job, Project
from annotation.models.report import ReportList, StoredReport
from annotation.progress import Report
from annotation.reports import queries
from annotation.reports.catalogue import REPORTS, Options
from annotation.reports.document import plain

REPORTS_KEPT = 60
INVENTED = (
    "This is the demo: its posts are model-written, its gold model-labelled, and all metadata invented."
)


def _current(actor: Actor, name: str, key: str) -> StoredReport | None:
    queries.require_items(actor.project)
    alike = actor.project.reports.filter(name=name, options=key)
    return alike.filter(stamp=queries.stamp_of(actor.project)).order_by("id").last()


def _create(actor: Actor, name: str, key: str) -> StoredReport:
    old = actor.project.reports.order_by("-id").values_list("id", flat=True)[REPORTS_KEPT - 1 :]
    StoredReport.objects.filter(id__in=list(old)).delete()
    return StoredReport.objects.create(project=actor.project, name=name, options=key)


def request_report(actor: Actor, name: str, options: Options) -> StoredReport:
    """The one that is up to date or on its way, or else a new one that the worker will make."""
    actor.require(READERS)
    key = queries.options_key(actor, name, options)
    if current := _current(actor, name, key):
        return current
    with writing():
        latest = actor.project.reports.filter(name=name, options=key).order_by("id").last()
        if latest and latest.is_pending:
            return latest
        stored = _create(actor, name, key)
        stored.job = enqueue(actor.project, Job.Kind.REPORT, actor.member, report=stored.pk)
        stored.save(update_fields=["job"])
    return stored


def make_report(actor: Actor, name: str, options: Options, report: Report) -> StoredReport:
    """Does all of the work itself."""
    actor.require(READERS)
    key = queries.options_key(actor, name, options)
    stored = _current(actor, name, key)
    if stored is None:
        with writing():
            stored = _create(actor, name, key)
        fill(stored, report)
    if stored.refusal:
        raise Refused(stored.refusal)
    return stored


def fill(stored: StoredReport, report: Report) -> None:
    # Imported here, because the web process has no use for the models and the statistics.
    from annotation.reports.material import Material

    project, options = stored.project, json.loads(stored.options)
    if "list" in options:
        options["list"] = dict(project.report_lists.get(pk=options["list"]).entries)
    material = Material(project, report)
    stored.stamp, stored.created_at = material.stamp, timezone.now()
    try:
        document = import_module(f"annotation.reports.kinds.{stored.name.replace('-', '_')}").build(
            material, options
        )
    except Refused as refusal:
        stored.refusal = str(refusal)
    else:
        document.basis += [INVENTED] if settings.IS_DEMO else []
        parts = vars(document)
        about = {
            "report": stored.name,
            "title": REPORTS[stored.name].title,
            "made_at": stored.created_at.isoformat(),
        }
        stored.content = json.dumps(plain(about | parts.pop("figures") | parts), allow_nan=False)
    if material.failure:
        stored.stamp += " without a model"  # never current, so that the next request tries the encoder again
    with writing():
        # An update, so that a report which was forgotten meanwhile stays forgotten.
        fields = {name: getattr(stored, name) for name in ("stamp", "created_at", "content", "refusal")}
        StoredReport.objects.filter(pk=stored.pk).update(**fields)


def save_list(actor: Actor, kind: str, entries: Iterable[tuple[str, str]]) -> ReportList:
    actor.require(READERS)
    pairs = [list(entry) for entry in entries]
    with writing():
        standing = queries.list_of(actor, kind)
        if standing and standing.entries == pairs:
            return standing
        return ReportList.objects.create(project=actor.project, member=actor.member, kind=kind, entries=pairs)


def forget(project: Project) -> None:
    """Drops every stored result, since one may quote a text that has been erased."""
    with writing():
        project.reports.all().delete()
    if queries.folder_of(project).exists():
        shutil.rmtree(queries.folder_of(project))
