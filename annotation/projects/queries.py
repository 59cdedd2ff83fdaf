"""Where a project stands, and what to do next."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from analysis.agreement import agreement
from annotation.access import Actor
from annotation.agreement.votes import recent_answers
from annotation.codebooks.queries import codebook_of
from annotation.jobs.queries import notable_jobs
from annotation.loop import results
from annotation.models import (
    Answer,
    Comment,
    Event,
    Gold,
    Job,
    Member,
    Role,
    Round,
    Worker,
)
from annotation.pages import path_to
from annotation.review import gold
from annotation.rounds import queries as rounds
from annotation.rounds.blindness import hidden_items
from annotation.wording import count


def memberships(user: User) -> QuerySet[Member]:
    return user.members.filter(project__deleted_at=None).exclude(role="").select_related("project")


def events(actor: Actor, topic: str) -> QuerySet[Event]:
    found = actor.project.events.exclude(item__in=hidden_items(actor)).select_related("member", "item")
    return found.filter(topic=topic) if topic else found


def counts(actor: Actor) -> dict[str, int]:
    project = actor.project
    items = gold.current(project).aggregate(
        gold=Count("item_id", distinct=True, filter=Q(state=Gold.State.GOLD)),
        disputed=Count("item_id", distinct=True, filter=Q(state=Gold.State.DISPUTED)),
    )
    return {
        "items": project.item_count,
        "distinct_items": project.group_count,
        "answers": Answer.of(project).filter(revision=1, skipped=False, known=False).count(),
        **items,
    }


def overview(actor: Actor) -> dict[str, Any]:
    project = actor.project
    first = codebook_of(project).asked[0]
    unfinished = list(project.rounds.exclude(status=Round.Status.CLOSED).order_by("number"))
    model, weak = results.in_use(project), results.latest_weak(project)
    answers, is_all = recent_answers(project, set(hidden_items(actor)))
    state: dict[str, Any] = {
        "counts": counts(actor),
        "question": first,
        "agreement": agreement(answers.votes(first)),
        "agreement_is_recent": not is_all,
        "model": model,
        "scores": model and results.results_by_name(model),
        "weak": weak and weak.results.get(str(first.id)),
        "round_count": project.rounds.count(),
        "progress": [
            (each, rounds.obstacles(each.round), rounds.drifting(each.round))
            for each in rounds.progress_of(unfinished)
        ],
        "jobs": notable_jobs(project),
        "has_worker": Worker.alive().exists(),
        "work": rounds.work_of(actor) if actor.labels else None,
    }
    state["score"] = model and state["scores"].get(first.name)
    return state | {"step": _next_step(actor, state, unfinished)}


@dataclass(frozen=True)
class Step:
    title: str
    why: str
    button: str
    path: str


def _next_step(actor: Actor, state: dict[str, Any], unfinished: list[Round]) -> Step:
    project, tally = actor.project, state["counts"]

    def step(title: str, why: str, button: str, page: str, *arguments: Any) -> Step:
        return Step(title, why, button, path_to(actor, page, *arguments))

    export = step("Take the results", f"{count(tally['gold'], 'item')} with gold so far.", "Export", "export")
    if not actor.coordinates:
        return export
    if not project.item_count:
        if any(job.kind == Job.Kind.IMPORT for job in state["jobs"]):
            return step(
                "Your texts are being imported", "The rest can begin when that is done.", "Watch", "import"
            )
        return step(
            "Import your texts",
            "A spreadsheet, CSV or JSON file with a text column is all it takes.",
            "Import items",
            "import",
        )
    if tally["disputed"]:
        title = f"Settle {count(tally['disputed'], 'dispute')}"
        return step(
            title,
            "These items become gold, and teach the model, once you rule on them.",
            "Open review",
            "review",
        )
    if not state["round_count"] and not project.members.filter(role=Role.ANNOTATOR).exists():
        return step(
            "Invite your annotators",
            "Each gets a link. To label alone, go straight to Rounds.",
            "Invite people",
            "people",
        )
    if labelling := [round for round in unfinished if round.kind != Round.Kind.QUALIFICATION]:
        why = "It closes by itself when every item has its answers."
        return step(
            f"{labelling[0]} is {labelling[0].status}", why, "See its progress", "round", labelling[0].number
        )
    if tally["gold"] >= project.group_count:
        return export
    why = (
        "It takes the items that the model is least sure of."
        if state["model"] and state["model"].trained_on
        else "It is spread over your labels, using the codebook."
    )
    number = (project.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    return step(f"Start round {number}", why, "Set up the round", "new-round")


def discussions_of(actor: Actor) -> list[Comment]:
    """The latest comment on each item that this person has answered."""
    answered = Answer.objects.filter(item=OuterRef("item"), member=actor.member, skipped=False)
    comments = Comment.objects.filter(Exists(answered), member__project=actor.project).exclude(
        item__in=hidden_items(actor)
    )
    latest = (
        comments.values("item_id")
        .annotate(last=Max("id"))
        .order_by("-last")
        .values_list("last", flat=True)[:20]
    )
    return list(Comment.objects.filter(id__in=list(latest)).select_related("item", "member").order_by("-id"))
