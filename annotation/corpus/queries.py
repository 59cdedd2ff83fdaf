"""Items as the corpus browser, the review page and an item's own page show them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotation.access import Actor
from annotation.codebooks.choices import unpack, unpack_set
from annotation.codebooks.queries import codebook_of
from annotation.loop import results
from annotation.models import Answer, Comment, Draw, Gold, Item, Project
from annotation.review import gold
from annotation.review.verdicts import gold_choices
from annotation.rounds.answers import answers_on
from annotation.rounds.blindness import hidden_items, note_seen


def lead_of(project: Project, key: str) -> Item:
    item = get_object_or_404(Item.of(project).exclude(text=""), key=key)
    return item if item.leads else Item.of(project).get(group=item.group, leads=True)


def leads_of(project: Project, groups: Iterable[int]) -> QuerySet[Item]:
    return Item.of(project).filter(leads=True, group__in=list(groups)).exclude(text="").order_by("group")


def keywords(project: Project) -> list[str]:
    return [
        word
        for question in codebook_of(project).asked
        for label in question.labels
        for word in label.keywords
    ]


def listed(actor: Actor, items: Iterable[Item]) -> list[dict[str, Any]]:
    project, items = actor.project, list(items)
    ids = [item.pk for item in items]
    hidden = set(hidden_items(actor).filter(item_id__in=ids))
    standing = gold.standing(project, set(ids) - hidden)
    tests = set(gold.test_items(project).filter(item_id__in=ids)) - hidden
    rows = Counter(
        Item.of(project).filter(group__in=[item.group for item in items]).values_list("group", flat=True)
    )
    note_seen(actor, ids)
    return [
        {
            "item": item,
            "rows": rows[item.group],
            "is_hidden": item.pk in hidden,
            "is_test": item.pk in tests,
            "gold": codebook_of(project).named(gold_choices(standing[item.pk])),
            "is_disputed": any(verdict.is_disputed for verdict in standing[item.pk].values()),
        }
        for item in items
    ]


def discussion(project: Project, item: Item) -> list[Answer | Comment]:
    """Comments, and the remarks that people left with their current answers."""
    remarks = [answer for answer in answers_on(project, [item.pk])[item.pk] if answer.comment or answer.doubt]
    entries: list[Answer | Comment] = [*remarks, *item.comments.select_related("member")]
    return sorted(entries, key=lambda entry: entry.created_at)


def side_by_side(project: Project, item: Item) -> dict[str, Any]:
    """A column for each person, and a row for each question."""
    codebook = codebook_of(project)
    answers = answers_on(project, [item.pk])[item.pk]
    standing = gold.standing(project, [item.pk])[item.pk]
    shown = Draw.objects.filter(item=item, strategy=Draw.Strategy.RECHECK).order_by("id").last()
    rows = []
    for question in codebook.asked:
        cells = [codebook.named(unpack(answer.labels)).get(question.name) for answer in answers]
        verdict = standing.get(question.id)
        rows.append(
            {
                "question": question,
                "cells": list(zip(answers, cells, strict=True)),
                "earlier": shown and codebook.named(unpack(shown.reference)).get(question.name),
                "verdict": verdict,
                "labels": verdict and codebook.names(verdict.labels),
                "cause": verdict and verdict.cause and Gold.Cause(verdict.cause).label,
            }
        )
    return {"answers": answers, "comparison": rows, "has_earlier": shown is not None, "standing": standing}


def machine_labels(project: Project, item: Item) -> list[dict[str, Any]]:
    codebook, found = codebook_of(project), []
    if weak := results.weak_labels(project):
        found.append({"title": "Weak label", "labels": codebook.named(weak.choices(item.group))})
    if predictions := results.predictions(project):
        found.append(
            {
                "title": f"{predictions.run} predicts",
                "labels": codebook.named(predictions.choices(item.group)),
            }
        )
    return found


def history(project: Project, item: Item, only_of: int | None = None) -> list[dict[str, Any]]:
    """Draws, every revision of every answer, and gold rows, under the names that labels had at the time."""
    entries: list[dict[str, Any]] = []
    answers = Answer.on(project, [item.pk]).select_related("member", "assignment__round").order_by("id")
    for answer in answers.filter(member_id=only_of) if only_of else answers:
        then = codebook_of(project, answer.codebook_version)
        labels = {
            then.by_id[question].name: then.names(chosen)
            for question, chosen in unpack(answer.labels).items()
        }
        entries.append({"at": answer.created_at, "answer": answer, "labels": labels})
    if only_of:
        return entries
    for draw in Draw.on(project, [item.pk]).select_related("round", "model"):
        entries.append({"at": draw.round.created_at if draw.round else project.created_at, "draw": draw})
    now = codebook_of(project)
    for row in Gold.on(project, [item.pk]).select_related("decided_by", "event").order_by("id"):
        labels = {now.by_id[row.question].name: [now.labels[label].name for label in unpack_set(row.labels)]}
        entries.append(
            {"at": row.event.created_at if row.event else row.created_at, "gold": row, "labels": labels}
        )
    return sorted(entries, key=lambda entry: entry["at"])
