from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from annotation.access import EVERYONE, READERS, Actor
from annotation.codebooks.actions import why_no_example
from annotation.corpus import queries, search
from annotation.corpus.filters import Filter, leading_items
from annotation.corpus.forms import BrowseForm
from annotation.models import Item
from annotation.pages import page_of, project_page, show
from annotation.review import gold
from annotation.review.actions import may_discuss
from annotation.rounds.blindness import hidden_items, is_hidden, note_seen

MOST_DUPLICATES_SHOWN = 20


@project_page(READERS)
def browse(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = BrowseForm(actor.project, request.GET)
    form.is_valid()  # a field that is not valid shows its error, and filters nothing
    wanted = Filter.from_json(form.wanted())
    items = leading_items(actor.project, wanted).order_by("group")
    if wanted.reveals_labels:
        items = items.exclude(id__in=hidden_items(actor))
    page = page_of(request, items, 30)
    terms = [term for excluded, term in search.terms(wanted.search) if not excluded]
    is_narrowed = bool(wanted.round or wanted.value or wanted.since or wanted.until)
    context = {
        "rows": queries.listed(actor, page),
        "is_filtered": wanted != Filter(),
        "is_narrowed": is_narrowed,
    }
    return show(request, actor, "corpus/browse.html", form=form, page=page, terms=terms, **context)


@project_page(EVERYONE)
def item(request: HttpRequest, actor: Actor) -> HttpResponse:
    project = actor.project
    if not actor.reads:
        return _own_item(request, actor)
    found = queries.lead_of(project, request.GET.get("id", ""))
    rows = Item.of(project).filter(group=found.group).order_by("id")
    context = {"item": found, "rows": rows[:MOST_DUPLICATES_SHOWN], "row_count": rows.count()}
    if is_hidden(actor, found.pk):
        return show(request, actor, "corpus/item.html", is_hidden=True, **context)
    note_seen(actor, [found.pk])
    return show(
        request,
        actor,
        "corpus/item.html",
        terms=queries.keywords(project),
        is_test=gold.test_items(project).filter(item_id=found.pk).exists(),
        no_example=why_no_example(project, found),
        machine_labels=queries.machine_labels(project, found),
        history=queries.history(project, found),
        discussion=queries.discussion(project, found),
        **queries.side_by_side(project, found),
        **context,
    )


def _own_item(request: HttpRequest, actor: Actor) -> HttpResponse:
    refusal = PermissionDenied("You can open an item once you have answered it.")
    try:
        found = queries.lead_of(actor.project, request.GET.get("id", ""))
    except Http404 as missing:
        raise refusal from missing
    if actor.member is None or not may_discuss(actor, found):
        raise refusal
    discussion = queries.discussion(actor.project, found)
    if any(entry.member != actor.member for entry in discussion):
        note_seen(actor, [found.pk])
    history = queries.history(actor.project, found, only_of=actor.member.pk)
    return show(request, actor, "corpus/own_item.html", item=found, discussion=discussion, history=history)
