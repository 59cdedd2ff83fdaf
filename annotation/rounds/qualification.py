"""Marks people on items whose answers are known."""

from django.db.models import Count, Q

from analysis.estimate import Estimate
from analysis.proportion import proportion
from annotation.models import Assignment, Draw, Participant, Round
from annotation.rounds.settling import finish_full

RECENT_CHECKS = 10
FEWEST_CHECKS = 5


def grade(round_id: int, member: int) -> None:
    """Passes or fails someone who has answered every item. Only first answers count, as feedback follows."""
    round = Round.objects.select_related("project").get(pk=round_id)
    items = round.draws.filter(strategy=Draw.Strategy.KNOWN)
    marks = Assignment.objects.filter(draw__in=items, member_id=member).aggregate(
        given=Count("correct"), right=Count("id", filter=Q(correct=True))
    )
    if marks["given"] < max(items.count(), 1):
        return
    passed = marks["right"] / marks["given"] >= round.pass_mark
    Participant.objects.update_or_create(round=round, member_id=member, defaults={"passed": passed})
    # A round for everyone stays open, so that people who join later can qualify too.
    unfinished = round.participants.filter(passed=None).exclude(member__role="")
    if not round.everyone and round.status != Round.Status.CLOSED and not unfinished.exists():
        finish_full(round)


def check_record(marks: list[bool], pass_mark: float) -> tuple[Estimate, bool]:
    """A person's share of right check items, and whether their latest ones fall below the mark."""
    recent = marks[-RECENT_CHECKS:]
    drifts = len(recent) >= FEWEST_CHECKS and sum(recent) / len(recent) < pass_mark
    return proportion(sum(marks), len(marks)), drifts
