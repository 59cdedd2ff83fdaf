"""Which columns each kind of file has, and what people call them. Needs no database."""

from collections.abc import Iterable, Sequence
from itertools import product

from annotation.columns import column_key
from annotation.corpus.tables import Row, Table

SYNONYMS = {
    "text": (
        *("text", "full_text", "tweet_text", "tweet", "body", "content", "message", "sentence", "post"),
        *("selftext", "comment", "review", "texte", "texto"),
    ),
    "id": ("id", "item_id", "tweet_id", "post_id", "status_id", "doc_id", "id_str", "item", "unit", "task"),
    "author": ("author", "username", "screen_name", "user_name", "user", "author_id", "user_id"),
    "created_at": ("created_at", "date", "timestamp", "datetime", "created", "created_utc", "published_at"),
    "context": ("context", "parent_text", "headline"),
    "annotator": ("annotator", "coder", "rater", "worker", "annotator_id", "coder_id", "worker_id"),
    "label": ("label", "answer", "code", "category", "class", "rating", "response"),
    "date": ("date", "day", "week", "month", "created_at", "time", "timestamp", "period", "year"),
}
SYNONYMS["item_id"] = ("item_id", *SYNONYMS["id"])
# Words that are seldom a cell's value, so that they can point to the header.
HINTS = ("tweet", "full_text", "body", "content", "message", "sentence", "tweet_id", "post_id", "coder")

_FOLLOWED = ("followed", "followee", "following", "follows", "friend")
_USER = ("user", "account", "author")
_ENDINGS = ("", "_id", "_name", "_username", "_screen_name", "_handle")
# In pairs, because `user` is followed beside `follower`, and follows beside `friend`.
FOLLOW_COLUMNS = [
    (follower + first, followed + second)
    for follower, followed in (
        *product(["follower"], (*_FOLLOWED, *_USER)),
        *product(_USER, _FOLLOWED),
        *(("source", "target"), ("from", "to"), ("src", "dst")),
    )
    for first, second in product(_ENDINGS, repeat=2)
]


def roles(kind: str, questions: Iterable[str]) -> list[str]:
    """The columns that an import of this kind reads."""
    labelled = ["id", "text", *map(column_key, questions)]
    return {
        "items": ["text", "id", "author", "created_at", "context"],
        "answers": ["item_id", "text", "annotator", "label", "question"],
        "gold": [*labelled, "split"],
        "weak": labelled,
        "follows": ["follower", "followed"],
        "series": ["date"],
    }[kind]


def landmarks(kind: str, questions: Iterable[str] = ()) -> list[str]:
    """The names by which the header is known."""
    return {
        "items": ["text", "id"],
        "answers": ["item_id", "annotator", "label"],
        "follows": [name for pair in FOLLOW_COLUMNS for name in pair],
        "series": list(SYNONYMS["date"]),
    }.get(kind) or roles("weak", questions)


def follow_columns(table: Table) -> tuple[str, str] | None:
    return next((pair for pair in FOLLOW_COLUMNS if table.columns.keys() >= set(pair)), None)


def first_of(role: str, columns: Iterable[str]) -> str:
    return next((key for key in SYNONYMS.get(role, (role,)) if key in columns), "")


def propose(table: Table, kind: str, questions: Sequence[str]) -> dict[str, str]:
    """Role -> column key, or "" where none fits."""
    if kind == "follows":
        return dict(zip(roles(kind, ()), follow_columns(table) or ("", ""), strict=True))
    wanted = roles(kind, questions)
    found = {role: role if role in table.columns else "" for role in wanted}
    for role in wanted:
        free = [key for key in table.columns if key not in found.values()]
        is_label = kind in ("gold", "weak") and len(questions) == 1 and role == column_key(questions[0])
        # Beside an id, a text is needed only for new items, and a `comment` is more likely a remark.
        if not found[role] and not (role == "text" and kind != "items" and "comment" in free):
            found[role] = first_of("label" if is_label else role, free)
    if kind == "items" and not found["text"]:
        free = [key for key in table.columns if key not in found.values()]
        found["text"] = _wordiest([row for _, row in table.first_rows], free)
    return found


def _wordiest(rows: list[Row], columns: Iterable[str]) -> str:
    def size(key: str) -> tuple[int, int]:
        cells = "".join(row.get(key, "") for row in rows)
        return cells.count(" "), len(cells)

    return max(columns, key=size, default="")
