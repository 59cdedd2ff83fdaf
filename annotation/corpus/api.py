from typing import Any

from django.core.exceptions import PermissionDenied
from rest_framework import serializers

from annotation.access import EVERYONE, LABELLERS, READERS
from annotation.api.operations import Call, Fields, operation
from annotation.api.paging import Paging, paged
from annotation.api.shapes import (
    FLAG,
    LABELS,
    NUMBER,
    TEXT,
    TIME,
    WHOLE,
    by_name,
    many,
    or_null,
    page,
    record,
)
from annotation.codebooks.choices import unpack
from annotation.codebooks.queries import codebook_of
from annotation.corpus import queries
from annotation.corpus.filters import STATUSES, Filter, first_matches
from annotation.models import Answer, Item
from annotation.review import actions as review
from annotation.review import gold
from annotation.rounds.answers import answers_on
from annotation.rounds.blindness import is_hidden
from annotation.weak.queries import similar_items

ITEM = record(
    id=TEXT,
    text=TEXT,
    **dict.fromkeys(("context", "author", "created_at"), or_null(TEXT)),
    metadata=by_name(TEXT),
    rows=WHOLE,
    gold=LABELS,
    **dict.fromkeys(("is_hidden", "is_test", "is_disputed"), FLAG),
)
COMMENTS = many(record(by=TEXT, text=TEXT, at=TIME))
ANSWER = record(
    annotator=TEXT, labels=LABELS, at=TIME, **dict.fromkeys(("skipped", "doubt", "independent"), FLAG)
)


def _described(call: Call, items: list[Item]) -> list[dict[str, Any]]:
    return [
        {"id": item.key, "text": item.text, "metadata": item.metadata}
        | {name: getattr(item, name) or None for name in ("context", "author", "created_at")}
        | {name: value for name, value in row.items() if name != "item"}
        for item, row in zip(items, queries.listed(call.actor, items), strict=True)
    ]


class ItemFilter(Paging):
    search = serializers.CharField(
        required=False, max_length=500, help_text='Words, "phrases", prefixes* and -exclusions.'
    )
    status = serializers.ChoiceField(list(STATUSES), required=False)
    gold_label = serializers.IntegerField(required=False, help_text="The id of a gold label.")
    round = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    column = serializers.CharField(required=False, trim_whitespace=False)
    value = serializers.CharField(required=False, trim_whitespace=False, help_text="What `column` must hold.")
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)


@operation("GET", READERS, ItemFilter, page(ITEM))
def items(call: Call) -> Any:
    """The corpus, with one item for each group of equal texts.
    An item that you could still label blind has `is_hidden`, and no gold."""
    wanted = Filter.from_json(
        call.given | {"labels": (call.given["gold_label"],) if "gold_label" in call.given else ()}
    )
    start = int(call.given.get("cursor", -1)) + 1
    found = queries.leads_of(
        call.actor.project, first_matches(call.actor, wanted, call.given["limit"] + 1, start)
    )
    return paged(call, found, lambda rows: _described(call, rows), "group")


class ItemId(Fields):
    id = serializers.CharField(trim_whitespace=False)


@operation(
    "GET",
    READERS,
    ItemId,
    record(
        **ITEM["properties"],
        answers=many(ANSWER),
        machine_labels=many(record(title=TEXT, labels=LABELS)),
        version=WHOLE,
    ),
)
def item(call: Call) -> Any:
    """One item, with each person's answer, its weak label and its prediction.
    Give `version` back with a decision, which is then refused if the gold has changed since."""
    project = call.actor.project
    found = queries.lead_of(project, call.given["id"])
    (row,) = _described(call, [found])
    if row["is_hidden"]:
        return row | {"answers": [], "machine_labels": [], "version": 0}
    answers = [
        {
            "annotator": answer.member.name,
            "labels": codebook_of(project).named(unpack(answer.labels)),
            "at": answer.created_at,
        }
        | {name: getattr(answer, name) for name in ("skipped", "doubt", "independent")}
        for answer in answers_on(project, [found.pk])[found.pk]
    ]
    version = max(
        (verdict.id for verdict in gold.standing(project, [found.pk])[found.pk].values()), default=0
    )
    return row | {
        "answers": answers,
        "machine_labels": queries.machine_labels(project, found),
        "version": version,
    }


@operation("GET", READERS, ItemId, record(results=many(record(**ITEM["properties"], similarity=NUMBER))))
def similar(call: Call) -> Any:
    """The items nearest in meaning to one."""
    found = queries.lead_of(call.actor.project, call.given["id"])
    if is_hidden(call.actor, found.pk):
        raise PermissionDenied("This item is still open to you in a round.")
    near = dict(similar_items(call.actor, found))
    rows = _described(call, list(near))
    return {"results": [row | {"similarity": value} for row, value in zip(rows, near.values(), strict=True)]}


@operation("GET", EVERYONE, ItemId, record(results=COMMENTS))
def comments(call: Call) -> Any:
    """An item's discussion. An annotator must have answered it."""
    _, entries = review.open_discussion(call.actor, call.given["id"])
    texts = (entry.comment if isinstance(entry, Answer) else entry.text for entry in entries)
    return {
        "results": [
            {"by": entry.member.name, "text": text, "at": entry.created_at}
            for entry, text in zip(entries, texts, strict=True)
        ]
    }


class NewComment(ItemId):
    text = serializers.CharField()


@operation("POST", LABELLERS, NewComment)
def comment(call: Call) -> None:
    """Add to an item's discussion."""
    found, _ = review.open_discussion(call.actor, call.given["id"])
    review.comment(call.actor, found, call.given["text"])
