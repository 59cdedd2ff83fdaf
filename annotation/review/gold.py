"""Reads and appends gold rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet

from annotation.codebooks.choices import pack_set
from annotation.codebooks.queries import codebook_of
from annotation.database import chunks, insert
from annotation.models import Draw, Gold, Project
from annotation.models.draw import TEST_STRATEGIES
from annotation.review.verdicts import NOT_ASKED, Verdict, Verdicts

COLUMNS = ("item_id", "question", "state", "labels", "source", "cause", "answers", "draw_id", "claims")


def current(project: Project, mark: int | None = None) -> QuerySet[Gold]:
    """The rows that hold now, or held at the row `mark`, for the questions that are still asked."""
    until = {} if mark is None else {"id__lte": mark}
    later = Gold.objects.filter(
        item=OuterRef("item"),
        question=OuterRef("question"),
        id__gt=OuterRef("id"),
        batch__lte=project.last_batch,
        **until,
    )
    asked = [question.id for question in codebook_of(project).asked]
    return Gold.of(project).filter(~Exists(later), question__in=asked, **until)


def begun(project: Project) -> QuerySet[Gold]:
    """Gold, disputes and what was set aside."""
    return current(project).exclude(state=Gold.State.NONE)


def settled(project: Project) -> QuerySet[Gold]:
    return current(project).filter(state=Gold.State.GOLD)


def disputed(project: Project) -> QuerySet[Gold]:
    return current(project).filter(state=Gold.State.DISPUTED)


def newest_row(project: Project) -> int:
    return int(Gold.of(project).aggregate(newest=Max("id"))["newest"] or 0)


def test_items(project: Project) -> QuerySet[Draw, int]:
    return Draw.of(project).filter(strategy__in=TEST_STRATEGIES).values_list("item_id", flat=True)


def standing(project: Project, items: Collection[int]) -> dict[int, dict[int, Verdict]]:
    """By item, then question. Items with no row give an empty mapping."""
    codebook = codebook_of(project)
    found: dict[int, dict[int, Verdict]] = defaultdict(dict)
    for some in chunks(items, 10_000):
        rows = Gold.on(project, some).order_by("id")
        for item, question, state, labels, *rest, claims, row in rows.values_list(*COLUMNS, "id"):
            claims = claims or found[item].get(question, NOT_ASKED).claims
            found[item][question] = Verdict._make((state, codebook.read_set(labels), *rest, claims, row))
    return found


def rows_of(verdicts: Iterable[tuple[int, Verdicts]]) -> Iterator[tuple[Any, ...]]:
    for item, by_question in verdicts:
        for question, (state, labels, source, cause, answers, draw, claims, _) in by_question.items():
            yield item, question, str(state), pack_set(labels), str(source), str(cause), answers, draw, claims


def append(project: Project, verdicts: Iterable[tuple[int, Verdicts]], **shared: Any) -> None:
    if rows := list(rows_of(verdicts)):
        insert(
            Gold, COLUMNS, rows, project_id=project.pk, codebook_version=project.codebook_version, **shared
        )
