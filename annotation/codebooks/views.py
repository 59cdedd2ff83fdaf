from collections import Counter

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse

from annotation.access import COORDINATORS, EVERYONE, READERS, Actor
from annotation.codebooks import actions, yaml_format
from annotation.codebooks.forms import CodebookForm, GuidelinesForm, LabelForm, QuestionForm, YamlForm
from annotation.codebooks.queries import codebook_of
from annotation.loop import results
from annotation.pages import go, number_in, page_of, project_page, refusals_on, show
from annotation.review import gold
from annotation.rounds.blindness import hidden_items


@project_page(EVERYONE)
def codebook(request: HttpRequest, actor: Actor) -> HttpResponse:
    project = actor.project
    current = codebook_of(project)
    gold_counts: Counter[int] = Counter()
    weak = None
    if actor.reads:
        stored = (
            gold.settled(project).exclude(item_id__in=hidden_items(actor)).values_list("labels", flat=True)
        )
        for packed, times in Counter(stored).items():
            gold_counts.update(dict.fromkeys(current.read_set(packed), times))
        weak = results.latest_weak(project)
    weak_counts = results.results_by_name(weak) if weak else {}
    questions = [
        (question, current.condition(question), weak_counts.get(question.name, {}).get("labels", {}))
        for question in current.questions
        if actor.reads or not question.retired
    ]
    return show(
        request, actor, "codebooks/codebook.html", codebook=current, questions=questions, gold=gold_counts
    )


def _edit(
    request: HttpRequest, actor: Actor, title: str, kind: type[CodebookForm], **subject: object
) -> HttpResponse:
    form = kind(codebook_of(actor.project), request.POST or None, actor.project.codebook_version, **subject)
    if form.is_valid():
        with refusals_on(form):
            edited = form.edited()
            impacts = [] if "agreed" in request.POST else actions.impacts(actor, edited)
            if any(impact.answers or impact.gold for impact in impacts):
                fields = [(name, value) for name in form.fields for value in request.POST.getlist(name)]
                return show(request, actor, "codebooks/confirm.html", impacts=impacts, fields=fields)
            changes = actions.save(actor, edited, form.cleaned_data["version"])
            messages.success(
                request,
                "; ".join(change.text for change in changes[:5]) + "." if changes else "Nothing changed.",
            )
            affects_gold = any(change.labels for change in changes) and gold.settled(actor.project).exists()
            return go(actor, "codebook-history" if affects_gold else "codebook")
    return show(request, actor, "codebooks/edit.html", form=form, title=title)


@project_page(COORDINATORS)
def edit_yaml(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _edit(request, actor, "Edit the whole codebook", YamlForm)


@project_page(COORDINATORS)
def edit_guidelines(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _edit(request, actor, "Guidelines", GuidelinesForm)


@project_page(COORDINATORS)
def edit_question(request: HttpRequest, actor: Actor, question: int | None = None) -> HttpResponse:
    found = codebook_of(actor.project).by_id.get(question or 0)
    if question is not None and found is None:
        raise Http404("There is no such question.")
    return _edit(
        request, actor, f"Question: {found.name}" if found else "Add a question", QuestionForm, question=found
    )


@project_page(COORDINATORS)
def edit_label(request: HttpRequest, actor: Actor, label: int) -> HttpResponse:
    found = codebook_of(actor.project).labels.get(label)
    if found is None or found.merged_into:
        raise Http404("There is no such label.")
    return _edit(request, actor, f"Label: {found.name}", LabelForm, label=found)


@project_page(READERS)
def history(request: HttpRequest, actor: Actor) -> HttpResponse:
    versions = actor.project.codebook_versions.select_related("author").defer("content").order_by("-number")
    page = page_of(request, versions, 20)
    rows = [
        (version, sorted({label for change in version.changes for label in change["labels"]}))
        for version in page
    ]
    return show(request, actor, "codebooks/history.html", page=page, versions=rows)


@project_page(READERS)
def download(request: HttpRequest, actor: Actor) -> HttpResponse:
    version = number_in(request, "version") or actor.project.codebook_version
    headers = {"Content-Disposition": f'attachment; filename="codebook-{version}.yaml"'}
    return HttpResponse(
        yaml_format.dump(codebook_of(actor.project, version)),
        "application/yaml; charset=utf-8",
        headers=headers,
    )
