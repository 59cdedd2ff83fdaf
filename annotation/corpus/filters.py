"""Narrows the corpus, for the browser and for rounds alike."""

import re
from dataclasses import dataclass, fields
from typing import Any, Self

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KeyTextTransform

from annotation.codebooks.queries import codebook_of
from annotation.corpus import search
from annotation.errors import Refused
from annotation.models import Draw, Gold, Item, Project
from annotation.review import gold
from annotation.wording import listing, quote

STATUSES = {
    "gold": "Has gold",
    "disputed": "Disputed",
    "unlabelled": "Not labelled yet",
    "test": "In the test set",
}


@dataclass(frozen=True)
class Filter:
    search: str = ""
    status: str = ""
    labels: tuple[int, ...] = ()
    round: int | None = None
    column: str = ""
    value: str = ""
    since: str = ""
    until: str = ""

    @classmethod
    def from_json(cls, criteria: dict[str, Any]) -> Self:
        return cls(**{field.name: criteria[field.name] for field in fields(cls) if criteria.get(field.name)})

    @property
    def reveals_labels(self) -> bool:
        return bool(self.status or self.labels)


def leading_items(project: Project, wanted: Filter) -> QuerySet[Item]:
    """One item for each group of which any row passes."""
    items = Item.of(project).filter(leads=True)
    if project.erasures:
        items = items.exclude(id__in=project.erased.values("item_id"))
    if terms := search.terms(wanted.search):
        search.catch_up(project)
        for excluded, term in terms:
            has_term = Q(id__in=search.matching(term))
            items = items.filter(~has_term if excluded else has_term)
    if (wanted.column and wanted.value) or wanted.since or wanted.until:
        items = items.filter(group__in=_rows(project, wanted).values("group"))
    if wanted.round:
        items = items.filter(
            id__in=Draw.objects.filter(round__project=project, round__number=wanted.round).values("item_id")
        )
    if wanted.labels:
        items = items.filter(
            id__in=with_labels(project, gold.settled(project), wanted.labels).values("item_id")
        )
    match wanted.status:
        case "gold":
            return items.filter(id__in=gold.settled(project).values("item_id"))
        case "disputed":
            return items.filter(id__in=gold.disputed(project).values("item_id"))
        case "unlabelled":
            return items.exclude(id__in=gold.begun(project).values("item_id"))
        case "test":
            return items.filter(id__in=gold.test_items(project))
    return items


def with_labels(project: Project, rows: QuerySet[Gold], labels: tuple[int, ...]) -> QuerySet[Gold]:
    """Rows that were stored with any of these labels, or with one since merged into them."""
    codebook = codebook_of(project)
    stored = rows.values_list("labels", flat=True).distinct()
    fitting = [packed for packed in stored if not set(labels).isdisjoint(codebook.read_set(packed))]
    return rows.filter(labels__in=fitting)


def _rows(project: Project, wanted: Filter) -> QuerySet[Item]:
    rows = Item.of(project)
    if wanted.since:
        rows = rows.filter(posted_at__gte=f"{wanted.since}T00:00Z")
    if wanted.until:
        rows = rows.filter(posted_at__lte=f"{wanted.until}T23:59:59.999999Z")
    if not (wanted.column and wanted.value):
        return rows
    own = {"id": "key", "author": "author"}
    if wanted.column in own:
        return rows.filter(**{own[wanted.column]: wanted.value})
    if wanted.column not in project.columns:
        raise Refused(
            f"There is no column {quote(wanted.column)}. There are: {listing([*own, *project.columns])}."
        )
    return rows.alias(cell=KeyTextTransform(wanted.column, "metadata")).filter(
        cell__regex=f"^{re.escape(wanted.value)}$"
    )
