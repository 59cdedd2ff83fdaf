from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from annotation.access import COORDINATORS, READERS, Actor
from annotation.codebooks.queries import codebook_of
from annotation.jobs import actions as jobs
from annotation.jobs.queries import notable_jobs
from annotation.loop import actions, comparison, deep, queries, results
from annotation.loop.forms import TrainingForm
from annotation.models import Job, Worker
from annotation.models.run import BLEND, FAST
from annotation.pages import back, go, number_in, page_of, project_page, question_in, refusals_on, show
from annotation.rounds.blindness import note_seen
from annotation.wording import count
from learning.models.names import NAMES

DOUBTED_SHOWN = 15


@project_page(READERS)
def model(request: HttpRequest, actor: Actor) -> HttpResponse:
    project, number = actor.project, number_in(request, "number")
    shown = results.model_named(project, str(number)) if number else results.in_use(project)
    question = question_in(request, actor)
    report = shown and queries.model_report(actor, shown, question)
    doubted = report["doubted"][:DOUBTED_SHOWN] if report else []
    note_seen(actor, [each.item.pk for each in doubted])
    return show(
        request,
        actor,
        "loop/model.html",
        model=shown,
        questions=codebook_of(project).asked,
        question=question,
        report=report,
        doubted=doubted,
        losses=shown and shown.epochs and queries.loss_lines(shown.epochs),
        jobs=_learning_jobs(actor),
    )


def _learning_jobs(actor: Actor) -> list[Job]:
    return [job for job in notable_jobs(actor.project) if job.kind in (Job.Kind.LEARN, Job.Kind.TRAIN)]


@project_page(READERS)
def runs(request: HttpRequest, actor: Actor) -> HttpResponse:
    project, question, jobs = actor.project, question_in(request, actor), _learning_jobs(actor)
    models = results.models_of(project).order_by("-number")
    if "all" not in request.GET:
        newest = results.newest_fast(project)
        models = models.filter(~Q(name__in=(FAST, BLEND)) | Q(in_use=True) | Q(pk=newest.pk if newest else 0))
    page = page_of(request, models, 30)
    running = (job.result.get("epochs") for job in jobs if job.is_active and job.result)
    epochs = next(running, None)
    return show(
        request,
        actor,
        "loop/runs.html",
        page=page,
        rows=[(each, each.results.get(str(question.id))) for each in page],
        questions=codebook_of(project).asked,
        question=question,
        jobs=jobs,
        is_training=any(job.is_active for job in jobs),
        losses=epochs and queries.loss_lines(epochs),
        follower=deep.follower_of(project),
        fewest_to_follow=deep.FEWEST_TO_FOLLOW,
    )


@project_page(READERS)
def compare(request: HttpRequest, actor: Actor) -> HttpResponse:
    chosen = [results.model_named(actor.project, number) for number in request.GET.getlist("model")[:100]]
    if len(set(chosen)) < 2:
        messages.error(request, "Tick at least two models to compare.")
        return go(actor, "runs")
    chosen.sort(key=lambda each: each.number)
    found, by_number = comparison.compare(actor.project, chosen), {each.number: each for each in chosen}
    sides = [(side["numbers"], by_number[side["numbers"][0]]) for side in found["sides"]]
    return show(request, actor, "loop/compare.html", sides=sides, questions=found["questions"])


@project_page(COORDINATORS)
def train(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = TrainingForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            name, settings = form.cleaned_data["model"], form.settings()
            actions.start_training(actor, name, settings, form.cleaned_data["seeds"] or 1)
            if form.cleaned_data["follows"]:
                actions.set_follower(actor, name, settings)
            return go(actor, "runs")
    kinds = {name: about for name, about in NAMES.items() if name != FAST}
    has_gpu = Worker.alive().filter(has_gpu=True).exists()
    return show(request, actor, "loop/train.html", form=form, kinds=kinds, has_gpu=has_gpu)


@project_page(COORDINATORS)
@require_POST
def stop_following(request: HttpRequest, actor: Actor) -> HttpResponse:
    actions.set_follower(actor, "none")
    return go(actor, "runs")


@project_page(READERS)
def download(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        actions.check_may_download(actor)
        actions.probe(actor, "save", model=request.POST.get("model", "")[:30])
        return go(actor, "download-model")
    job = queries.probe_of(actor, "save")
    saved = job and job.result and results.model_named(actor.project, str(job.result["number"]))
    return show(request, actor, "loop/download.html", job=job, model=saved)


@project_page(COORDINATORS)
@require_POST
def retrain(request: HttpRequest, actor: Actor) -> HttpResponse:
    jobs.retrain(actor)
    return back(request, actor)


@project_page(COORDINATORS)
@require_POST
def send_doubted(request: HttpRequest, actor: Actor) -> HttpResponse:
    items = {int(item) for item in request.POST.getlist("item") if item.isdecimal()}
    sent = actions.send_doubted_to_review(actor, number_in(request, "question") or 0, items)
    messages.success(request, f"Sent {count(sent, 'item')} to review.")
    return go(actor, "review", only="model") if sent else back(request, actor)


@project_page(READERS)
def try_text(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        actions.try_text(actor, request.POST.get("text", ""))
        return go(actor, "try")
    return show(request, actor, "loop/try.html", job=queries.probe_of(actor, "predict"))
