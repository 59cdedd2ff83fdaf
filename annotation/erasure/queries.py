"""What a request to erase a post or an author reaches."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from annotation.access import COORDINATORS, Actor
from annotation.columns import CITING_COLUMNS, SHARE_COLUMNS, column_key
from annotation.corpus.follows import follows_of, user_key
from annotation.database import chunks
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import Item, Project
from annotation.wording import count, listing, quote

RETWEETED = "retweeted_author"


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

    @cached_property
    def texts(self) -> set[str]:
        """Folded. Not those that the authors only shared."""
        return {
            fold(item.text) for item in (*self.copies, *(item for item in self.asked if not is_share(item)))
        }

    @property
    def summary(self) -> str:
        more = [f"{count(len(self.copies), 'copy', 'copies')} in other rows"] * bool(self.copies)
        more += [f"the context of {count(len(self.quoting), 'reply', 'replies')}"] * bool(self.quoting)
        return ", and ".join([count(len(self.asked), "post"), *more])


def is_share(item: Item) -> bool:
    return any(cell and column_key(name) in SHARE_COLUMNS for name, cell in item.metadata.items())


def _among(items: QuerySet[Item], field: str, values: Collection[object]) -> Iterator[Item]:
    for some in chunks(values, 5000):
        yield from items.filter(**{f"{field}__in": some})


def _citing(
    project: Project,
    items: QuerySet[Item],
    columns: Collection[str],
    keys: Collection[str],
    as_key: Callable[[str], str] = str,
) -> Iterator[Item]:
    """The items that have one of the keys in one of these metadata columns."""
    for column in (name for name in project.columns if keys and column_key(name) in columns):
        cells = items.filter(metadata__has_key=column).values_list("id", "metadata").iterator(5000)
        yield from _among(items, "id", [item for item, row in cells if as_key(row[column]) in keys])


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
    retweets = list(_citing(project, items, (RETWEETED,), users, user_key))
    retweeted = (
        cell for item in retweets for name, cell in item.metadata.items() if column_key(name) == RETWEETED
    )
    if unknown := users - set(map(user_key, (*spellings, *retweeted))):
        graph = follows_of(project)
        if unknown := unknown - set(graph.users if graph else ()):
            raise Refused(
                f"No item has the author {listing(map(quote, sorted(unknown)), 5)}. Nothing was erased."
            )
    asked = {item for item in (*named, *_among(items, "author", spellings)) if item.text}
    # What someone only shared is another person's text, and stays in that person's rows.
    written = [item for item in asked if not is_share(item)]
    copies = {
        *retweets,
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
        *_citing(project, with_context, CITING_COLUMNS, {item.key for item in written}),
    }
    asked_rows, copied, quoted = (
        sorted(rows, key=lambda item: item.pk) for rows in (asked, copies - asked, quoting - copies - asked)
    )
    return Reach(users, asked_rows, copied, quoted)
