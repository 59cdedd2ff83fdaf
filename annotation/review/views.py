from collections import Counter

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, LABELLERS, Actor
from annotation.codebooks.actions import add_example, why_no_example
from annotation.codebooks.api import for_labelling
from annotation.codebooks.queries import codebook_of
from annotation.corpus import queries as corpus
from annotation.errors import Refused
from annotation.models import Gold, Item
from annotation.pages import back, go, number_in, path_to, project_page, show
from annotation.review import actions, gold, queries
from annotation.review.verdicts import gold_choices
from annotation.rounds.blindness import is_hidden, note_seen
from annotation.wording import count, listing

PAIRS_OFFERED = 30
PREVIEWED = 8


def _queue(actor: Actor, found: list[queries.Dispute], only: str) -> list[queries.Dispute]:
    """`only` is a cause, or two label ids joined by a hyphen."""
    kept = [d for d in found if not only or only in d.causes or only in {f"{a}-{b}" for a, b in d.pairs}]
    return queries.in_teaching_order(actor, kept)


@project_page(COORDINATORS)
def review(request: HttpRequest, actor: Actor) -> HttpResponse:
    project, only = actor.project, request.GET.get("only", "")
    if request.method == "POST":
        return _decide(request, actor, only)
    codebook, found = codebook_of(project), queries.disputes(actor)
    queue = [dispute.item for dispute in _queue(actor, found, only)]
    causes = Counter(cause for dispute in found for cause in dispute.causes)
    filters = [(cause, Gold.Cause(cause).label, items) for cause, items in causes.items()] + [
        (f"{a}-{b}", " or ".join(codebook.names((a, b))), items)
        for (a, b), items in queries.pair_counts(found).most_common(PAIRS_OFFERED)
    ]
    context = {
        "only": only,
        "filters": filters,
        "total": len(found),
        "left": len(queue),
        "last": queries.last_decision(actor),
    }
    # The place stays the same when a dispute is settled, so those passed over do not come straight back.
    place = (number_in(request, "place") or 0) % max(len(queue), 1)
    if "id" in request.GET:
        item = corpus.lead_of(project, request.GET["id"])
        if is_hidden(actor, item.pk):
            raise PermissionDenied("This item is still open to you in a round.")
    elif queue:
        item = Item.objects.get(pk=queue[place])
    else:
        return show(request, actor, "review/empty.html", **context)
    note_seen(actor, [item.pk])
    answers = corpus.side_by_side(project, item)
    standing = answers["standing"]
    setup = {"codebook": for_labelling(project), "values": codebook.named(gold_choices(standing))}
    setup["contested"] = codebook.named(
        {q: verdict.labels for q, verdict in standing.items() if verdict.is_disputed}
    )
    return show(
        request,
        actor,
        "review/review.html",
        item=item,
        place=queue.index(item.pk) + 1 if item.pk in queue else None,
        later=path_to(actor, "review", only=only, place=place + 1),
        seen=max((verdict.id for verdict in standing.values()), default=0),
        is_test=gold.test_items(project).filter(item_id=item.pk).exists(),
        no_example=why_no_example(project, item),
        terms=corpus.keywords(project),
        discussion=corpus.discussion(project, item),
        setup=setup,
        **answers,
        **context,
    )


def _decide(request: HttpRequest, actor: Actor, only: str) -> HttpResponse:
    form = request.POST
    item = corpus.lead_of(actor.project, form.get("item", ""))
    labels = {
        name.removeprefix("labels."): [label for label in form.getlist(name) if label]
        for name in form
        if name.startswith("labels.")
    }
    ruling = None if "aside" in form else labels
    actions.decide(actor, item, ruling, form.get("reason", "").strip(), number_in(request, "seen"))
    if "example" in form:
        _make_example(request, actor, item)
    return go(actor, "review", only=only, place=number_in(request, "place"))


def _make_example(request: HttpRequest, actor: Actor, item: Item) -> None:
    try:
        messages.success(request, f"The item is now an example of {listing(add_example(actor, item))}.")
    except Refused as refusal:
        messages.error(request, str(refusal))


@project_page(COORDINATORS)
@require_POST
def example(request: HttpRequest, actor: Actor) -> HttpResponse:
    _make_example(request, actor, corpus.lead_of(actor.project, request.POST.get("item", "")))
    return back(request, actor)


@project_page(COORDINATORS)
@require_POST
def undo(request: HttpRequest, actor: Actor) -> HttpResponse:
    decision = actions.undo(actor)
    messages.success(request, "Your last decision is undone.")
    return go(actor, "review", id=decision.item and decision.item.key, only=request.POST.get("only"))


@project_page(COORDINATORS)
def bulk(request: HttpRequest, actor: Actor) -> HttpResponse:
    method = request.POST.get("method") or request.GET.get("method", "")
    method = method if method in queries.METHODS else "majority"
    percent = min(number_in(request, "confidence") or 60, 100)
    if request.method == "POST":
        settled = actions.resolve_in_bulk(actor, method, percent / 100, number_in(request, "expected"))
        messages.success(request, f"Settled {count(settled, 'item')}. Undo takes them all back.")
        return go(actor, "review")
    codebook, proposed = codebook_of(actor.project), queries.proposals(actor, method, percent / 100)
    named = {proposal.item: codebook.named(gold_choices(proposal.verdicts)) for proposal in proposed}
    totals = Counter((name, label) for labels in named.values() for name in labels for label in labels[name])
    closest = sorted(proposed, key=lambda proposal: proposal.confidence)[:PREVIEWED]
    items = Item.objects.in_bulk([proposal.item for proposal in closest])
    note_seen(actor, list(items))
    return show(
        request,
        actor,
        "review/bulk.html",
        method=method,
        percent=percent,
        settled=len(proposed),
        total=len(queries.disputes(actor)),
        totals=totals.most_common(),
        closest=[(items[each.item], named[each.item], each.confidence) for each in closest],
    )


@project_page(LABELLERS)
@require_POST
def comment(request: HttpRequest, actor: Actor) -> HttpResponse:
    actions.comment(
        actor, corpus.lead_of(actor.project, request.POST.get("item", "")), request.POST.get("text", "")
    )
    return back(request, actor)
