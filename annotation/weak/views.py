from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, READERS, Actor
from annotation.codebooks.queries import codebook_of
from annotation.corpus import queries as corpus
from annotation.errors import Refused
from annotation.forms import LinesField
from annotation.jobs.queries import notable_jobs
from annotation.loop.actions import probe
from annotation.loop.queries import probe_of
from annotation.models import Job
from annotation.pages import go, number_in, project_page, question_in, refusals_on, show
from annotation.rounds.blindness import is_hidden
from annotation.weak import actions, dictionaries, queries
from annotation.weak.sources import sources_of
from annotation.wording import count
from learning.codebook import Label, Question


class RulesForm(forms.Form):
    phrases = LinesField(9, help_text="One on each line. An item takes the label of its nearest phrase.")
    keywords = LinesField(5, help_text="One on each line; hesita* matches any ending.")
    threshold = forms.FloatField(
        min_value=0.1,
        max_value=0.9,
        label="Greatest distance to a phrase",
        help_text="For the whole project. Higher covers more items, less precisely.",
        widget=forms.NumberInput({"type": "range", "step": 0.05}),
    )
    version = forms.IntegerField(widget=forms.HiddenInput)


def _label_in(request: HttpRequest, actor: Actor) -> tuple[Question, Label]:
    for question in codebook_of(actor.project).asked:
        for label in question.labels:
            if label.id == number_in(request, "label"):
                return question, label
    question = question_in(request, actor)
    return question, question.labels[0]


def _subject(actor: Actor, question: Question, label: Label) -> dict[str, Any]:
    return {"questions": codebook_of(actor.project).asked, "question": question, "label": label}


@project_page(READERS)
def workbench(request: HttpRequest, actor: Actor) -> HttpResponse:
    project = actor.project
    question, label = _label_in(request, actor)
    saved: dict[str, Any] = {
        "phrases": label.phrases,
        "keywords": label.keywords,
        "threshold": project.weak_threshold,
    }
    job = probe_of(actor, "preview") if "draft" in request.GET else None
    job = job if job and job.arguments["given"]["label"] == label.id else None
    given = job.arguments["given"] if job else {}
    shown = {name: type(value)(given.get(name, value)) for name, value in saved.items()}
    form = RulesForm(request.POST or None, initial=shown | {"version": project.codebook_version})
    if form.is_valid():
        with refusals_on(form):
            rules = {name: form.cleaned_data[name] for name in saved}
            if "save" not in request.POST:
                probe(actor, "preview", label=label.id, **rules)
                return go(actor, "weak", label=label.id, draft=1)
            actions.save_rules(actor, label.id, based_on=form.cleaned_data["version"], **rules)
            messages.success(request, f"The rules for {label.name} are saved.")
            return go(actor, "weak", label=label.id)
    state = {"summary": job.result} if job else queries.saved_state(actor, question, label)
    summary = state.pop("summary", None)
    waiting_for = [job] if job else [each for each in notable_jobs(project) if each.kind == Job.Kind.LEARN]
    return show(
        request,
        actor,
        "weak/workbench.html",
        form=form,
        is_draft=job is not None,
        jobs=[] if summary else waiting_for,
        summary=summary and queries.presented(actor, question, summary),
        terms=shown["keywords"],
        sources=sources_of(project),
        **state,
        **_subject(actor, question, label),
    )


@project_page(READERS)
def weak_map(request: HttpRequest, actor: Actor) -> HttpResponse:
    question, label = _label_in(request, actor)
    if request.method == "POST":
        probe(actor, "map", label=label.id)
        return go(actor, "weak-map", label=label.id)
    job = probe_of(actor, "map")
    job = job if job and job.arguments["given"]["label"] in [each.id for each in question.labels] else None
    marks = queries.map_marks(job.result, label.id) if job and job.result else {}
    return show(request, actor, "weak/map.html", job=job, **marks, **_subject(actor, question, label))


@project_page(COORDINATORS)
def dictionary(request: HttpRequest, actor: Actor) -> HttpResponse:
    """The first step reads the file, and the second carries its text back with the chosen labels."""
    if request.method != "POST":
        return show(request, actor, "weak/dictionary.html")
    upload = request.FILES.get("file")
    source = dictionaries.text_of(upload) if upload else request.POST.get("source", "")
    codebook, terms = codebook_of(actor.project), dictionaries.terms_of(source)
    if upload:
        proposed = dictionaries.proposed_labels(codebook, terms)
        categories = [(name, words, proposed.get(name)) for name, words in terms.items()]
        return show(
            request,
            actor,
            "weak/dictionary.html",
            source=source,
            categories=categories,
            questions=codebook.asked,
        )
    chosen = {name: label for at, name in enumerate(terms) if (label := number_in(request, f"category{at}"))}
    if not set(chosen.values()) <= codebook.labels.keys():
        raise Refused("The codebook has no such label.")
    messages.success(request, f"Added {count(actions.add_dictionary(actor, terms, chosen), 'keyword')}.")
    return go(actor, "weak", label=next(iter(chosen.values())))


@project_page(COORDINATORS)
@require_POST
def remove_source(request: HttpRequest, actor: Actor) -> HttpResponse:
    actions.remove_source(actor, request.POST.get("name", ""))
    return go(actor, "weak")


@project_page(READERS)
def similar(request: HttpRequest, actor: Actor) -> HttpResponse:
    item = corpus.lead_of(actor.project, request.GET.get("id", ""))
    if is_hidden(actor, item.pk):
        raise PermissionDenied("This item is still open to you in a round.")
    found = queries.similar_items(actor, item)
    rows = corpus.listed(actor, [each for each, _ in found])
    for row, (_, similarity) in zip(rows, found, strict=True):
        row["similarity"] = similarity
    return show(request, actor, "weak/similar.html", item=item, rows=rows, terms=[])
