from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, LABELLERS, READERS, Actor
from annotation.codebooks.api import for_labelling
from annotation.jobs.queries import notable_jobs
from annotation.models import Job, Round
from annotation.pages import go, page_of, path_to, project_page, refusals_on, show
from annotation.rounds import actions, leases, queries
from annotation.rounds.forms import PROTOCOLS, RoundForm

CONTROLS: dict[str, Callable[[Actor, Round], None]] = {
    "pause": partial(actions.set_paused, paused=True),
    "resume": partial(actions.set_paused, paused=False),
    "close": actions.close_round,
    "step-out": actions.step_out,
}


@project_page(READERS)
def rounds(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = page_of(request, actor.project.rounds.order_by("-number"), 20)
    jobs = [job for job in notable_jobs(actor.project) if job.kind == Job.Kind.DRAW]
    return show(
        request, actor, "rounds/list.html", page=page, progress=queries.progress_of(list(page)), jobs=jobs
    )


@project_page(COORDINATORS)
def new_round(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = RoundForm(actor.project, request.POST or None, request.GET)
    if form.is_valid():
        with refusals_on(form):
            return go(actor, "round", actions.start_round(actor, form.plan()).number)
    protocol = request.GET.get("protocol", "")
    return show(request, actor, "rounds/new.html", form=form, protocols=PROTOCOLS, protocol=protocol)


@project_page(READERS)
def round_page(request: HttpRequest, actor: Actor, number: int) -> HttpResponse:
    round = actor.project.rounds.filter(number=number).first()
    if round is None:
        # A round that could not be drawn is gone, and the list says why.
        return go(actor, "rounds")
    (progress,) = queries.progress_of([round])
    return show(
        request,
        actor,
        "rounds/round.html",
        round=round,
        progress=progress,
        pace=queries.pace_of(progress),
        obstacles=queries.obstacles(round),
        people=queries.people_in(round),
        strategies=queries.strategies_in(round),
        may_label=actor.member and any(offer.id == round.pk for offer in leases.offers(actor.member)),
        jobs=[
            job
            for job in notable_jobs(actor.project)
            if job.is_active and round.status == Round.Status.DRAWING
        ],
    )


@project_page(COORDINATORS)
@require_POST
def control(request: HttpRequest, actor: Actor, number: int, action: str) -> HttpResponse:
    if action not in CONTROLS:
        raise Http404
    CONTROLS[action](actor, queries.round_numbered(actor.project, number))
    return go(actor, "round", number)


@project_page(LABELLERS)
def label(request: HttpRequest, actor: Actor) -> HttpResponse:
    get_token(request)  # sets the cookie that the script reads
    setup = {
        "codebook": for_labelling(actor.project),
        "owner": f"{actor.project.uid}:{actor.person(LABELLERS).pk}",
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "urls": {
            **{name: path_to(actor, f"api-{name}") for name in ("next", "work", "recent", "codebook")},
            "answer": reverse("api-answer", args=[0]),
            "item": path_to(actor, "item"),
        },
    }
    return show(request, actor, "rounds/label.html", setup=setup)
