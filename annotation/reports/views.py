import gzip
import tempfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from csp.decorators import csp_update
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from annotation.access import COORDINATORS, READERS, Actor
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import Round
from annotation.models.report import ReportList, StoredReport
from annotation.pages import go, number_in, project_page, show
from annotation.reports import actions, layout, lists, queries
from annotation.reports.catalogue import REPORTS
from annotation.reports.forms import ReportForm
from annotation.rounds.actions import Plan, start_round
from annotation.wording import count

MOST_NAMES_SHOWN = 200
YEAR_SECONDS = 365 * 24 * 3600


@project_page(READERS)
def reports(request: HttpRequest, actor: Actor) -> HttpResponse:
    return show(request, actor, "reports/list.html", reports=REPORTS)


# plotly styles its charts from script, and paints heat maps as images. Scripts stay as restricted as ever.
@csp_update({"style-src": ["'self'", "'unsafe-inline'"], "img-src": ["'self'", "data:"]})
@project_page(READERS)
def report(request: HttpRequest, actor: Actor, name: str) -> HttpResponse:
    """`result` names a stored report, so that gold which keeps arriving does not keep it from showing."""
    form, entry = ReportForm(actor.project, name, request.GET), REPORTS[name]
    context: dict[str, Any] = {"name": name, "entry": entry, "reports": REPORTS}
    if not actor.project.item_count or not form.is_valid():
        return show(request, actor, "reports/report.html", form=form, **context)
    given = {each: request.GET[each] for each in form.options()}
    stored = actor.project.reports.filter(name=name, pk=number_in(request, "result") or 0).first()
    stored = stored or actions.request_report(actor, name, form.options())
    if stored.is_pending != ("waiting" in request.GET) or (
        stored.is_pending and stored.pk != number_in(request, "result")
    ):
        return go(actor, "report", name, **given, result=stored.pk, waiting=int(stored.is_pending))
    context |= _shown(actor, stored) | {"in_use": entry.list_kind and queries.list_of(actor, entry.list_kind)}
    form = ReportForm(actor.project, name, request.GET, context.get("content", {}).get("options"))
    return show(request, actor, "reports/report.html", form=form, **context)


def _shown(actor: Actor, stored: StoredReport) -> dict[str, Any]:
    if not stored.content:
        return {"stored": stored, "problem": "" if stored.is_pending else queries.problem_of(stored)}
    content = queries.content_for(actor, stored)
    return {
        "stored": stored,
        "content": content,
        "sections": layout.sections_of(content),
        "is_current": queries.is_current(stored),
        "plotly": distribution("plotly").version,
    }


@project_page(COORDINATORS)
@require_POST
def draw_sample(request: HttpRequest, actor: Actor) -> HttpResponse:
    plan = Plan(number_in(request, "size") or 0, selection=Round.Selection.RANDOM)
    return go(actor, "round", start_round(actor, plan).number)


def _uploaded(request: HttpRequest, kind: str) -> list[tuple[str, str]]:
    upload: Any = request.FILES.get("file")
    if upload is None:
        raise Refused("Choose a file.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        with path.open("wb") as file:
            file.writelines(upload.chunks())
        return lists.read_list(path, kind, upload.name)


@project_page(READERS)
def groups(request: HttpRequest, actor: Actor) -> HttpResponse:
    # Here, since it brings in SciPy.
    from annotation.reports.rows import FUNDER_COLUMNS, column_named, level_key, levels_of, sampled_cells

    queries.require_items(actor.project)
    by = ReportForm(actor.project, "breakdown", {"by": request.GET.get("by")}).options().get("by")
    standing = queries.list_of(actor, ReportList.Kind.GROUPS)
    entries = {level_key(name): (name, group) for name, group in (standing.entries if standing else ())}
    if request.method == "POST":
        if "upload" in request.POST:
            entries = {level_key(each[0]): each for each in _uploaded(request, ReportList.Kind.GROUPS)}
        for name, group in zip(request.POST.getlist("name"), request.POST.getlist("group"), strict=False):
            entries[level_key(name)] = name, group.strip()[: lists.LONGEST_CELL]
        saved = actions.save_list(
            actor, ReportList.Kind.GROUPS, (entry for entry in entries.values() if entry[1])
        )
        messages.success(
            request,
            f"{count(len(saved.entries), 'name')} in"
            f" {count(len({fold(group) for _, group in saved.entries}), 'group')}.",
        )
        return go(actor, "report", "breakdown", by=by)
    column = by or column_named(actor.project, *FUNDER_COLUMNS) or "author"
    cells, scale = sampled_cells(actor.project, column)
    levels = levels_of(cells)
    sizes = (scale * levels.members(MOST_NAMES_SHOWN).sum(axis=1)).round()
    names = [
        (name, size, entries.get(level_key(name), ("", ""))[1])
        for name, size in zip(levels.names, sizes, strict=False)
    ]
    known = sorted({group for _, group in entries.values()})
    return show(
        request,
        actor,
        "reports/groups.html",
        column=column,
        names=names,
        total=len(levels.names),
        is_estimate=scale > 1,
        known=known,
    )


@project_page(READERS)
@require_POST
def lexicon(request: HttpRequest, actor: Actor) -> HttpResponse:
    entries = [] if "remove" in request.POST else _uploaded(request, ReportList.Kind.LEXICON)
    actions.save_list(actor, ReportList.Kind.LEXICON, entries)
    return go(
        actor, "report", "causes", **{each: request.GET.get(each) for each in REPORTS["causes"].options}
    )


@cache
def _plotly(is_zipped: bool) -> bytes:
    script = distribution("plotly").locate_file("plotly/package_data/plotly.min.js").read_bytes()  # type: ignore[attr-defined]
    return gzip.compress(script, 4) if is_zipped else bytes(script)


@login_required
@cache_control(private=True, max_age=YEAR_SECONDS)
@vary_on_headers("Accept-Encoding")
def chart_script(request: HttpRequest, project: str) -> HttpResponse:
    """From the installed package. Pages put its version in the address, so browsers may keep it."""
    Actor.of_user(request.user.pk, project).require(READERS)
    is_zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    headers = {"Content-Encoding": "gzip"} if is_zipped else {}
    return HttpResponse(_plotly(is_zipped), "text/javascript; charset=utf-8", headers=headers)
