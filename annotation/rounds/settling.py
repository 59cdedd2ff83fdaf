"""What becomes of a drawn item once it has its answers, and of a round once its items do."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils import timezone

from annotation.codebooks.choices import unpack
from annotation.codebooks.codebook import Codebook
from annotation.jobs.actions import request_learning
from annotation.models import Assignment, Event, Round
from annotation.review.verdicts import (
    NOT_ASKED,
    Cause,
    Verdict,
    Verdicts,
    judge,
    judge_final,
    judge_validation,
    news,
    reconcile,
    unanswered,
)


class Given(NamedTuple):
    """The current answer on one assignment."""

    state: str
    labels: str
    doubt: bool
    comment: str = ""
    revision: int = 0


class Drawn(NamedTuple):
    id: int
    wanted: int
    reference: str
    kind: str
    gold_mark: int


def counted(answers: Iterable[Given]) -> list[Given]:
    return [answer for answer in answers if answer.state == Assignment.State.ANSWERED]


def settle(codebook: Codebook, draw: Drawn, answers: Sequence[Given], standing: Verdicts) -> Verdicts:
    """The gold rows to append for a draw that has stopped waiting."""
    counting = counted(answers)
    choices = [unpack(answer.labels) for answer in counting]
    doubt = any(answer.doubt for answer in counting)
    own = {question: NOT_ASKED for question, verdict in standing.items() if verdict.draw == draw.id}
    if not choices:
        # A skipped check leaves the earlier label as it was.
        fresh = (
            unanswered(codebook, Cause.SKIPPED) if answers and (own or draw.kind == Round.Kind.LABEL) else {}
        )
    elif draw.kind == Round.Kind.VALIDATION:
        fresh = judge_validation(codebook, choices, unpack(draw.reference), doubt)
    elif draw.kind == Round.Kind.FINAL:
        fresh = judge_final(codebook, choices[0], unpack(draw.reference), doubt)
    else:
        fresh = judge(codebook, choices, draw.wanted, doubt)

    def replaceable(before: Verdict) -> bool:
        unfinished = before.cause in (Cause.INCOMPLETE, Cause.SKIPPED)
        return before.draw == draw.id or before.id <= draw.gold_mark or unfinished

    marked = {question: verdict._replace(draw=draw.id) for question, verdict in fresh.items()}
    return news(codebook, standing, own | reconcile(standing, marked, replaceable))


def finish(round: Round) -> None:
    round.status, round.closed_at = Round.Status.CLOSED, timezone.now()
    round.save(update_fields=["status", "closed_at"])
    if round.kind != Round.Kind.QUALIFICATION:
        request_learning(round.project)


def finish_full(round: Round) -> None:
    finish(round)
    Event.objects.create(
        project=round.project, topic=Event.Topic.ROUND, text=f"{round} got all its answers and closed"
    )
