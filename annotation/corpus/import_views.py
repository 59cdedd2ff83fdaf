from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from annotation.access import COORDINATORS, Actor
from annotation.codebooks.queries import codebook_of
from annotation.corpus import actions, uploads
from annotation.corpus.import_forms import ChoicesForm, LayoutForm, UploadForm
from annotation.corpus.import_options import Layout, Options
from annotation.corpus.preview import preview
from annotation.corpus.readers.workbook import SeveralSheets
from annotation.errors import Refused
from annotation.labelstudio.tasks import read_users
from annotation.models import Job
from annotation.pages import go, project_page, refusals_on, show


@project_page(COORDINATORS)
def upload(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file, kind = form.cleaned_data["file"], form.cleaned_data["kind"]
        with refusals_on(form):
            if "preview" not in request.POST:
                actions.import_upload(actor, file, file.name, Options(kind))
                return go(actor, "import")
            key = actions.keep_upload(actor, file, file.name)
            return go(actor, "import-preview", key, file=file.name, kind=kind)
    jobs = list(actor.project.jobs.filter(kind=Job.Kind.IMPORT).order_by("-id")[:5])
    questions = codebook_of(actor.project).asked
    return show(request, actor, "corpus/import.html", form=form, jobs=jobs, questions=questions)


@project_page(COORDINATORS)
def check(request: HttpRequest, actor: Actor, key: str) -> HttpResponse:
    try:
        path, name = uploads.find(actor.project, key), request.GET.get("file", "")[:255] or "The file"
    except Refused as refusal:
        messages.error(request, str(refusal))
        return go(actor, "import")
    if "discard" in request.POST:
        actions.discard_upload(actor, key)
        return go(actor, "import")
    layout = LayoutForm(request.POST or {"kind": request.GET.get("kind", "items")})
    questions = codebook_of(actor.project).asked
    context: dict[str, Any] = {"name": name, "layout": layout, "fields": layout.shown(None)}
    try:
        found = preview(actor, path, name, layout.options()) if layout.is_valid() else None
    except Refused as refusal:
        found, context["problem"] = None, str(refusal)
        if isinstance(refusal, SeveralSheets):
            layout.offer_sheets(refusal.sheets, "")
            context["fields"] = layout.shown(Layout(format="xlsx"))
    if found:
        layout.offer_sheets(found.sheets, "" if layout.cleaned_data["sheet"] else found.layout.sheet)
        choices = ChoicesForm(found, layout.options(), questions, request.POST, request.FILES)
        if choices.is_valid() and "import" in request.POST:
            with refusals_on(choices):
                _start(actor, key, name, choices)
                return go(actor, "import")
        context |= {"preview": found, "form": choices}
        context |= {"fields": layout.shown(found.layout), "problem": found.faults, "questions": questions}
    return show(request, actor, "corpus/import_preview.html", **context)


def _start(actor: Actor, key: str, name: str, choices: ChoicesForm) -> None:
    options = choices.options()
    if users := choices.cleaned_data["users"]:
        with uploads.briefly(users) as path:
            options = replace(options, users=read_users(path, users.name))
    actions.import_kept(actor, key, name, options)
