from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from annotation.access import EVERYONE, READERS, Actor
from annotation.codebooks.actions import why_no_example
from annotation.corpus import queries, search
from annotation.corpus.filters import Filter, first_matches
from annotation.corpus.forms import BrowseForm
from annotation.models import Item
from annotation.pages import number_in, page_of, project_page, show
from annotation.review import gold
from annotation.review.actions import open_discussion
from annotation.rounds.blindness import is_hidden, note_seen

MOST_DUPLICATES_SHOWN = 20
PAGE_SIZE = 30
MATCHES_COUNTED = 1000


@project_page(READERS)
def browse(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = BrowseForm(actor.project, request.GET)
    form.is_valid()  # a field that is not valid shows its error, and filters nothing
    wanted = Filter.from_json(form.wanted())
    if wanted == Filter():
        groups: Sequence[int] = range(actor.project.group_count)
        is_cut = False
    else:
        # Counting every match would take a pass over the whole corpus.
        most = max(MATCHES_COUNTED, PAGE_SIZE * (number_in(request, "page") or 0))
        groups = first_matches(actor, wanted, most + 1)
        is_cut = len(groups) > most
    page = page_of(request, groups, PAGE_SIZE)
    terms = [term for excluded, term in search.terms(wanted.search) if not excluded]
    is_narrowed = bool(wanted.round or wanted.value or wanted.since or wanted.until)
    context = {
        "rows": queries.listed(actor, queries.leads_of(actor.project, page)),
        "is_cut": is_cut,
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
    rows = Item.of(project).filter(group=found.group).exclude(text="").order_by("id")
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
    found, discussion = open_discussion(actor, request.GET.get("id", ""))
    history = queries.history(actor.project, found, only_of=actor.person(EVERYONE).pk)
    return show(request, actor, "corpus/own_item.html", item=found, discussion=discussion, history=history)
