"""Narrows the corpus, for the browser and for rounds alike."""

import re
from dataclasses import dataclass, fields
from typing import Any, Self

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KeyTextTransform

from annotation.access import Actor
from annotation.codebooks.queries import codebook_of
from annotation.corpus import search
from annotation.errors import Refused
from annotation.models import Draw, Gold, Item, Project
from annotation.review import gold
from annotation.rounds.blindness import hidden_items
from annotation.wording import listing, quote

FIRST_STRETCH = 5000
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
    def filters_rows(self) -> bool:
        return bool((self.column and self.value) or self.since or self.until)

    @property
    def reveals_labels(self) -> bool:
        return bool(self.status or self.labels)


def first_matches(actor: Actor, wanted: Filter, most: int, start: int = 0) -> list[int]:
    """The first groups from `start` on that pass, as far as this person may know.

    It reads ever longer stretches of the corpus, so a common word costs no more in a large one.
    """
    project, found = actor.project, list[int]()
    reads_corpus = wanted.search or wanted.filters_rows or wanted.status == "unlabelled"
    size = max(FIRST_STRETCH, most) if reads_corpus else project.group_count
    while len(found) < most and start < project.group_count:
        items = leading_items(project, wanted, range(start, min(start + size, project.group_count)))
        if wanted.reveals_labels:
            items = items.exclude(id__in=hidden_items(actor))
        found += items.order_by("group").values_list("group", flat=True)[: most - len(found)]
        start, size = start + size, 4 * size
    return found


def leading_items(project: Project, wanted: Filter, groups: range | None = None) -> QuerySet[Item]:
    """One item for each group of which any row passes."""
    groups = range(project.group_count) if groups is None else groups
    rows = Item.of(project).filter(group__gte=groups.start, group__lt=groups.stop)
    items = rows.filter(leads=True)
    if project.erasures:
        items = items.exclude(id__in=project.erased.values("item_id"))
    if terms := search.terms(wanted.search):
        search.catch_up(project)
        ends = Item.of(project).filter(leads=True, group__in=(groups.start, groups.stop - 1))
        ids = sorted(ends.values_list("id", flat=True)) or [0]  # those of leading items rise with the group
        for excluded, term in terms:
            has_term = Q(id__in=search.matching(term, (ids[0], ids[-1])))
            items = items.filter(~has_term if excluded else has_term)
    if wanted.filters_rows:
        items = items.filter(group__in=_passing(project, rows, wanted).values("group"))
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


def _passing(project: Project, rows: QuerySet[Item], wanted: Filter) -> QuerySet[Item]:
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
