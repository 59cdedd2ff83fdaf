from typing import Any

from rest_framework import serializers

from annotation.access import COORDINATORS
from annotation.api.operations import Call, Fields, operation
from annotation.api.paging import Paging, paged
from annotation.api.shapes import FLAG, LABELS, NUMBER, TEXT, WHOLE, many, page, record
from annotation.codebooks.actions import add_example
from annotation.codebooks.queries import codebook_of
from annotation.corpus.api import ItemId
from annotation.corpus.queries import lead_of
from annotation.database import chunks
from annotation.errors import Refused
from annotation.models import Item
from annotation.review import actions, gold, queries
from annotation.review.verdicts import gold_choices
from annotation.rounds.blindness import hidden_items, note_seen


@operation(
    "GET",
    COORDINATORS,
    Paging,
    page(record(id=TEXT, text=TEXT, is_test=FLAG, causes=many(TEXT), contested=LABELS)),
)
def disputes(call: Call) -> Any:
    """The items that wait in review."""
    actor = call.actor

    def described(items: list[Item]) -> list[dict[str, Any]]:
        note_seen(actor, [item.pk for item in items])
        found = {dispute.item: dispute for dispute in queries.disputes(actor, [item.pk for item in items])}
        return [
            {
                "id": item.key,
                "text": item.text,
                "is_test": dispute.is_test,
                "causes": sorted(dispute.causes),
                "contested": codebook_of(actor.project).named(dispute.contested),
            }
            for item in items
            if (dispute := found.get(item.pk))
        ]

    waiting = gold.disputed(actor.project).exclude(item_id__in=hidden_items(actor))
    return paged(call, Item.objects.filter(id__in=waiting.values("item_id")), described)


class Decision(ItemId):
    labels = serializers.DictField(child=serializers.ListField(child=serializers.CharField()), required=False)
    aside = serializers.BooleanField(default=False, help_text="Sets the item aside, with no gold.")
    reason = serializers.CharField(default="", allow_blank=True)
    version = serializers.IntegerField(required=False, help_text="As the item gave it.")


@operation("POST", COORDINATORS, Decision)
def decide(call: Call) -> None:
    """Set an item's gold, or set it aside."""
    given = call.given
    if ("labels" in given) == given["aside"]:
        raise Refused('Give either `labels` or `"aside": true`.')
    item = lead_of(call.actor.project, given["id"])
    actions.decide(call.actor, item, given.get("labels"), given["reason"], given.get("version"))


@operation("POST", COORDINATORS, gives=record(undone=TEXT))
def undo(call: Call) -> Any:
    """Undo your latest decision."""
    return {"undone": actions.undo(call.actor).text}


class BulkRule(Fields):
    method = serializers.ChoiceField(list(queries.METHODS), default="majority")
    confidence = serializers.FloatField(default=0.6, min_value=0, max_value=1)


@operation(
    "GET", COORDINATORS, BulkRule, record(results=many(record(id=TEXT, labels=LABELS, confidence=NUMBER)))
)
def preview_bulk(call: Call) -> Any:
    """What settling in bulk would decide."""
    proposed = queries.proposals(call.actor, call.given["method"], call.given["confidence"])
    keys: dict[int, str] = {}
    for items in chunks(each.item for each in proposed):
        keys.update(Item.objects.filter(id__in=items).values_list("id", "key"))
        note_seen(call.actor, items)
    named = codebook_of(call.actor.project).named
    return {
        "results": [
            {
                "id": keys[each.item],
                "labels": named(gold_choices(each.verdicts)),
                "confidence": each.confidence,
            }
            for each in proposed
        ]
    }


class BulkDecision(BulkRule):
    expected = serializers.IntegerField(required=False, help_text="The size of the preview that you checked.")


@operation("POST", COORDINATORS, BulkDecision, record(settled=WHOLE))
def settle_in_bulk(call: Call) -> Any:
    """Settle differing answers by a vote, or by Dawid-Skene."""
    given = call.given
    return {
        "settled": actions.resolve_in_bulk(
            call.actor, given["method"], given["confidence"], given.get("expected")
        )
    }


@operation("POST", COORDINATORS, ItemId, record(labels=many(TEXT)))
def make_example(call: Call) -> Any:
    """Make an item a codebook example of its gold labels."""
    return {"labels": add_example(call.actor, lead_of(call.actor.project, call.given["id"]))}
