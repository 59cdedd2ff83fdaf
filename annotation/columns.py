"""The column names that mean something in imported and exported tables."""

from collections.abc import Iterable

from annotation.folding import fold

ITEM_COLUMNS = ("id", "text", "context", "author", "created_at")
ANSWER_COLUMNS = ("item_id", "annotator", "question", "label", "independent", "doubt", "comment")
DRAW_COLUMNS = (
    "drawn_in_round",
    "drawn_by",
    "drawn_by_model",
    "inclusion_probability",
    "draw_probability",
    "corpus_size",
)
GOLD_SUFFIXES = ("source", "answers", "decided_by", "decided_at", "decision_reason", "codebook_version")
SHARE_COLUMNS = ("retweet_of", "share_of")
CITING_COLUMNS = ("reply_to", "quote_of")
NO_LABELS = "[]"  # "none apply" in a cell, where empty means missing


def column_key(name: str) -> str:
    """`Created At` and `created_at` are one column."""
    return fold(name.replace("\ufeff", "")).replace(" ", "_").replace("-", "_")


def own_columns(questions: Iterable[str]) -> set[str]:
    """The columns that exports write beside those named after the questions."""
    suffixed = {
        f"{column_key(name)}_{suffix}" for name in questions for suffix in (*GOLD_SUFFIXES, "probability")
    }
    return {*ITEM_COLUMNS, *DRAW_COLUMNS, "split", "duplicate_of", *suffixed}
