"""What a request to erase a post or an author reaches."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KeyTextTransform

from annotation.access import COORDINATORS, Actor
from annotation.corpus.follows import follows_of, user_key
from annotation.corpus.network import SHARE_COLUMNS
from annotation.database import chunks
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import Item, Project
from annotation.wording import count, listing, quote


@dataclass(frozen=True)
class Reach:
    authors: set[str]
    asked: list[Item]
    """The posts that were named, and all of the authors'."""
    copies: list[Item]
    """Other rows with the text of one of those."""
    quoting: list[Item]
    """Rows that stay, but have one of the texts as their context."""

    @property
    def rows(self) -> list[Item]:
        return self.asked + self.copies

    @property
    def summary(self) -> str:
        more = [f"{count(len(self.copies), 'copy', 'copies')} in other rows"] * bool(self.copies)
        more += [f"the context of {count(len(self.quoting), 'reply', 'replies')}"] * bool(self.quoting)
        return ", and ".join([count(len(self.asked), "post"), *more])


def is_share(item: Item) -> bool:
    return any(item.metadata.get(column) for column in SHARE_COLUMNS)


def _among(items: QuerySet[Item], field: str, values: Collection[object]) -> Iterator[Item]:
    for some in chunks(values, 5000):
        yield from items.filter(**{f"{field}__in": some})


def _citing(
    project: Project, items: QuerySet[Item], columns: Collection[str], keys: Collection[str]
) -> Iterator[Item]:
    for column in set(columns) & set(project.columns):
        # A plain comparison would read the ids as JSON numbers.
        cited = items.annotate(cited=KeyTextTransform(column, "metadata")).filter(~Q(cited=None))
        yield from _among(
            items, "id", [item for item, key in cited.values_list("id", "cited") if str(key) in keys]
        )


def reach_of(actor: Actor, ids: Collection[str], authors: Collection[str]) -> Reach:
    actor.require(COORDINATORS)
    project, users = actor.project, set(map(user_key, authors)) - {""}
    if not (ids or users):
        raise Refused("Name the ids of posts, or authors, to erase.")
    named = list(_among(Item.of(project), "key", ids))
    if unknown := set(ids) - {item.key for item in named}:
        raise Refused(f"No item has the id {listing(map(quote, sorted(unknown)), 5)}. Nothing was erased.")
    items = Item.of(project).exclude(text="")
    spellings = (
        [name for name in items.values_list("author", flat=True).distinct() if user_key(name) in users]
        if users
        else []
    )
    if unknown := users - set(map(user_key, spellings)):
        graph = follows_of(project)
        if unknown := unknown - set(graph.users if graph else ()):
            raise Refused(
                f"No item has the author {listing(map(quote, sorted(unknown)), 5)}. Nothing was erased."
            )
    asked = {item for item in (*named, *_among(items, "author", spellings)) if item.text}
    # What someone only shared is another person's text, and stays in that person's rows.
    written = [item for item in asked if not is_share(item)]
    copies = {
        *_among(items, "fingerprint", {item.fingerprint for item in written}),
        *_citing(project, items, SHARE_COLUMNS, {item.key for item in written}),
    }
    copies |= set(_among(items, "fingerprint", {item.fingerprint for item in copies - asked}))
    texts, with_context = {fold(item.text) for item in (*written, *copies)}, items.exclude(context="")
    alike = [
        item
        for item, context in with_context.values_list("id", "context").iterator(5000)
        if fold(context) in texts
    ]
    quoting = {
        *_among(items, "id", alike),
        *_citing(project, with_context, ("reply_to", "quote_of"), {item.key for item in written}),
    }
    asked_rows, copied, quoted = (
        sorted(rows, key=lambda item: item.pk) for rows in (asked, copies - asked, quoting - copies - asked)
    )
    return Reach(users, asked_rows, copied, quoted)
