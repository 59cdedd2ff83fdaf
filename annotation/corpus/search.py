"""Full-text search, on SQLite's FTS5. The index holds one entry for each group."""

import regex
from django.db import connection
from django.db.models.expressions import RawSQL

from annotation.database import writing
from annotation.folding import fold
from annotation.models import Item, Project

_STEP = 2000
# These scripts put no spaces between words, and an emoji is a word of its own: each character is a token.
_STANDS_ALONE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{So}]")
_TERM = regex.compile(r'(-?)(?:"([^"]*)"|(\S+))')


def _tokens(text: str) -> str:
    return text if text.isascii() else _STANDS_ALONE.sub(r" \g<0> ", fold(text))


def catch_up(project: Project) -> None:
    """Indexes new groups. This is left out of imports, which would otherwise take twice as long."""
    while project.searchable_groups < project.group_count:
        start = project.searchable_groups
        stop = min(start + _STEP, project.group_count)
        items = Item.of(project).filter(group__gte=start, group__lt=stop, leads=True)
        rows = [
            (item, _tokens(text), _tokens(context))
            for item, text, context in items.values_list("id", "text", "context")
        ]
        with writing(), connection.cursor() as cursor:
            if Project.objects.filter(pk=project.pk, searchable_groups=start).update(searchable_groups=stop):
                cursor.executemany(
                    "INSERT INTO annotation_search (rowid, text, context) VALUES (%s, %s, %s)", rows
                )
        project.refresh_from_db(fields=["searchable_groups"])


def terms(query: str) -> list[tuple[bool, str]]:
    """(excluded, term) for words, "whole phrases", prefixes* and -exclusions."""
    found = _TERM.findall(query.replace("\0", " ").replace("“", '"').replace("”", '"'))
    return [(bool(minus), phrase or word) for minus, phrase, word in found if (phrase or word).strip("*")]


def matching(term: str) -> RawSQL:
    """The ids of the items that have this term, as a subquery."""
    phrase = _tokens(term.rstrip("*")).replace('"', '""')
    expression = f'"{phrase}"' + ("*" if term.endswith("*") else "")
    return RawSQL("SELECT rowid FROM annotation_search WHERE annotation_search MATCH %s", [expression])
