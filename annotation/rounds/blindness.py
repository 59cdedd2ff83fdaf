"""Keeps labelling blind for people who can also read the project."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from annotation.access import Actor
from annotation.database import writing
from annotation.models import Assignment, Draw, Round
from annotation.rounds.leases import offers


def hidden_items(actor: Actor) -> QuerySet[Draw, int]:
    """Items that this person may yet label blind. They get nothing about these but the text."""
    offered = offers(actor.member) if actor.member else []
    finished = Assignment.objects.filter(draw=OuterRef("pk"), member=actor.member).exclude(
        state=Assignment.State.OPEN
    )
    # Validation and the final pass show the earlier label by design.
    blind_rounds = [offer.id for offer in offered if offer.kind == Round.Kind.LABEL]
    draws = Draw.objects.filter(~Exists(finished), round_id__in=blind_rounds, waiting=True)
    return draws.values_list("item_id", flat=True)


def is_hidden(actor: Actor, item: int) -> bool:
    return hidden_items(actor).filter(item_id=item).exists()


def note_seen(actor: Actor, items: Collection[int] | None = None) -> None:
    """The person is shown labels of these items, or of all. A later revision is not independent."""
    if actor.member is None:
        return
    turns = Assignment.objects.filter(member=actor.member, informed=False)
    if items is not None:
        # Looked up from the items' side: a busy person has far more assignments than a page has items.
        turns = turns.filter(id__in=Assignment.objects.filter(draw__item_id__in=items).values("id"))
    turns = turns.exclude(draw__item_id__in=hidden_items(actor))
    if turns.exists():
        with writing():
            turns.update(informed=True)
