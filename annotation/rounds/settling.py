"""What becomes of a drawn item once it has its answers, and of a round once its items do."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils import timezone

from annotation.codebooks.choices import unpack
from annotation.codebooks.codebook import Codebook
from annotation.jobs.actions import request_learning
from annotation.models import Assignment, Draw, Event, Round
from annotation.review.verdicts import (
    DECIDED,
    NOT_ASKED,
    UNFINISHED,
    Verdict,
    Verdicts,
    as_validated,
    is_ruling,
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
    independent: bool = True


class Drawn(NamedTuple):
    id: int
    wanted: int
    got_extra_opinion: bool
    strategy: str
    reference: str
    kind: str
    gold_mark: int


def counted(answers: Iterable[Given]) -> list[Given]:
    return [answer for answer in answers if answer.state == Assignment.State.ANSWERED]


def settle(codebook: Codebook, draw: Drawn, answers: Sequence[Given], standing: Verdicts) -> Verdicts:
    """The gold rows to append for a draw that has stopped waiting."""
    own = {question: NOT_ASKED for question, verdict in standing.items() if verdict.draw == draw.id}
    if counted(answers):
        fresh = _judge(codebook, draw, answers)
    else:
        # Skips leave an earlier label as it was, unless it rested on an answer that is now withdrawn.
        has_earlier = not own and any(verdict.is_gold for verdict in standing.values())
        fresh = unanswered(codebook, standing) if answers and not has_earlier else {}

    def gives_way(before: Verdict) -> bool:
        if draw.kind == Round.Kind.FINAL or before.draw == draw.id or before.cause in UNFINISHED:
            return True
        if before.id > draw.gold_mark or draw.strategy not in (Draw.Strategy.RELABEL, Draw.Strategy.RECHECK):
            return False
        # Relabelling may question a coordinator's ruling, but overturns it only if its label is gone.
        is_outdated = any(codebook.labels[label].retired for label in before.labels)
        return draw.kind == Round.Kind.VALIDATION or before.source not in DECIDED or is_outdated

    def is_final(before: Verdict) -> bool:
        return is_ruling(before) and before.id > draw.gold_mark

    marked = {question: verdict._replace(draw=draw.id) for question, verdict in fresh.items()}
    return news(codebook, standing, own | reconcile(standing, marked, gives_way, is_final))


def _judge(codebook: Codebook, draw: Drawn, answers: Sequence[Given]) -> Verdicts:
    counting = counted(answers)
    choices = [unpack(answer.labels) for answer in counting]
    doubt = any(answer.doubt for answer in answers if answer.state != Assignment.State.SKIPPED)
    if draw.kind == Round.Kind.VALIDATION:
        return judge_validation(codebook, choices, unpack(draw.reference), doubt)
    if draw.kind == Round.Kind.FINAL:
        return judge_final(codebook, choices[0], unpack(draw.reference), doubt)
    verdicts = judge(codebook, choices, draw.wanted - draw.got_extra_opinion, doubt)
    if draw.reference or all(answer.independent for answer in counting):
        return verdicts
    # People who came to agree after seeing each other's labels were not unanimous.
    return as_validated(verdicts)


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
