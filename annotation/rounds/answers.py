"""Reads people's current answers."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from annotation.models import Answer, Project


def latest_answers(project: Project, **filters: Any) -> dict[tuple[int, int], str]:
    """(item, member) -> packed labels, of each person's latest answer that passes the filters."""
    answers = Answer.of(project).filter(known=False, **filters).order_by("id")
    latest: dict[tuple[int, int], str] = {}
    for item, member, labels, skipped in answers.values_list("item_id", "member_id", "labels", "skipped"):
        if skipped:
            latest.pop((item, member), None)
        else:
            latest[item, member] = labels
    return latest


def answers_on(project: Project, items: Collection[int]) -> dict[int, list[Answer]]:
    """Each person's latest answer or skip, for a few items."""
    answers = (
        Answer.of(project).filter(item_id__in=items, known=False).select_related("member").order_by("id")
    )
    found = defaultdict(list)
    for answer in {(answer.item_id, answer.member_id): answer for answer in answers}.values():
        found[answer.item_id].append(answer)
    return found
