"""Reads people's current answers."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Answer, Project


def given_answers(project: Project, items: Collection[int] | None = None) -> QuerySet[Answer]:
    """Revisions in order, less skips and what they withdrew. A blind answer outlasts an informed skip."""
    withdrawal = Answer.objects.filter(
        assignment=OuterRef("assignment"),
        revision__gt=OuterRef("revision"),
        skipped=True,
        independent__gte=OuterRef("independent"),
    )
    answers = Answer.of(project) if items is None else Answer.on(project, items)
    return answers.filter(~Exists(withdrawal), known=False, skipped=False).order_by("id")


def latest_answers(
    project: Project, items: Collection[int] | None = None, **filters: Any
) -> dict[tuple[int, int], str]:
    """(item, member) -> packed labels, of each person's latest answer that passes the filters."""
    rows = given_answers(project, items).filter(**filters).values_list("item_id", "member_id", "labels")
    return {(item, member): labels for item, member, labels in rows}


def answers_on(project: Project, items: Collection[int]) -> dict[int, list[Answer]]:
    """Each person's latest answer or skip, for a few items."""
    answers = Answer.on(project, items).filter(known=False).select_related("member").order_by("id")
    found = defaultdict(list)
    for answer in {(answer.item_id, answer.member_id): answer for answer in answers}.values():
        found[answer.item_id].append(answer)
    return found
