"""Full-text search, on SQLite's FTS5 or a PostgreSQL tsvector. The index holds one entry for each group."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection

import regex
from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from annotation.database import IS_SQLITE, execute, writing
from annotation.folding import fold
from annotation.models import Item, Project

_STEP = 500
# These scripts put no spaces between words, and an emoji is a word of its own: each character is a token.
_STANDS_ALONE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{So}]")
_TERM = regex.compile(r'(-?)(?:"([^"]*)"|(\S+))')
# What the FTS5 table's tokenizer does. Words are cut to PostgreSQL's limit.
_WORD = regex.compile(r"[\p{L}\p{N}\p{Co}\p{Mc}\p{Mn}\p{So}]{1,200}")
_ACCENT = regex.compile(r"(?<=\p{Latin})\p{Mn}+")


def _spaced(text: str) -> str:
    return text if text.isascii() else _STANDS_ALONE.sub(r" \g<0> ", fold(text))


def _words(text: str) -> list[str]:
    return list(_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFD", _spaced(text).lower()))))


def _vector(text: str, context: str) -> str:
    places = defaultdict(list)
    # The gap keeps a phrase from running on from the text into the context.
    for place, word in enumerate([*_words(text), "", *_words(context)], 1):
        places[word].append(str(place))
    return " ".join(f"'{word}':{','.join(each)}" for word, each in places.items() if word)


def _entries(items: QuerySet[Item]) -> list[tuple[int | str, ...]]:
    rows = items.filter(leads=True).values_list("id", "text", "context")
    if IS_SQLITE:
        return [(item, _spaced(text), _spaced(context)) for item, text, context in rows]
    return [(item, _vector(text, context)) for item, text, context in rows]


def _add(entries: list[tuple[int | str, ...]]) -> None:
    columns = "(rowid, text, context) VALUES (%s, %s, %s)" if IS_SQLITE else "(rowid, words) VALUES (%s, %s)"
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO annotation_search {columns}", entries)


def catch_up(project: Project) -> None:
    """Indexes new groups. This is left out of imports, which would otherwise take twice as long."""
    while project.searchable_groups < project.group_count:
        start = project.searchable_groups
        stop = min(start + _STEP, project.group_count)
        entries = _entries(Item.of(project).filter(group__gte=start, group__lt=stop))
        with writing():
            # An erasure in the meantime may have emptied some of these texts.
            unchanged = Project.objects.filter(
                pk=project.pk, searchable_groups=start, erasures=project.erasures
            )
            if unchanged.update(searchable_groups=stop):
                _add(entries)
        project.refresh_from_db(fields=["searchable_groups", "erasures"])


def _indexed(project: Project, items: Collection[int]) -> list[tuple[int | str, ...]]:
    return _entries(Item.objects.filter(id__in=items, group__lt=project.searchable_groups))


def remove(project: Project, items: Collection[int]) -> None:
    """Call inside a transaction, before the texts change: FTS5 finds an entry by the words that it has."""
    entries = _indexed(project, items)
    with connection.cursor() as cursor:
        if IS_SQLITE:
            columns = "(annotation_search, rowid, text, context) VALUES ('delete', %s, %s, %s)"
            cursor.executemany(f"INSERT INTO annotation_search {columns}", entries)
        else:
            cursor.executemany("DELETE FROM annotation_search WHERE rowid = %s", [row[:1] for row in entries])


def restore(project: Project, items: Collection[int]) -> None:
    """After `remove`, for the texts as they now are."""
    _add(_indexed(project, items))


def compact() -> None:
    """FTS5 only marks an entry as removed, and keeps its words until this."""
    if IS_SQLITE:
        with writing():
            execute("INSERT INTO annotation_search (annotation_search) VALUES ('optimize')", {})


def terms(query: str) -> list[tuple[bool, str]]:
    """(excluded, term) for words, "whole phrases", prefixes* and -exclusions."""
    found = _TERM.findall(query.replace("\0", " ").replace("“", '"').replace("”", '"'))
    return [(bool(minus), phrase or word) for minus, phrase, word in found if (phrase or word).strip("*")]


def matching(term: str, ids: tuple[int, int] = (0, 2**62)) -> RawSQL:
    """The ids in this range of the items that have this term, as a subquery."""
    is_prefix = term.endswith("*")
    if IS_SQLITE:
        phrase = _spaced(term.rstrip("*")).replace('"', '""')
        condition, query = "annotation_search MATCH %s", f'"{phrase}"{"*" * is_prefix}'
    else:
        phrase = " <-> ".join(f"'{word}'" for word in _words(term))
        condition, query = "words @@ %s::tsquery", phrase and phrase + ":*" * is_prefix
    return RawSQL(
        f"SELECT rowid FROM annotation_search WHERE {condition} AND rowid BETWEEN %s AND %s", [query, *ids]
    )
