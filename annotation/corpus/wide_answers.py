"""Answers with one column for each annotator, as rows of one answer each. Needs no database."""

from collections.abc import Sequence
from functools import cache

from annotation.columns import ITEM_COLUMNS, column_key
from annotation.corpus.tables import Rows, Table
from annotation.errors import Refused
from annotation.wording import listing, quote

NOT_PEOPLE = {
    *(*ITEM_COLUMNS, "item_id", "question", "split", "duplicate_of", "label", "comment", "comments"),
    *(
        "note",
        "notes",
        "remark",
        "remarks",
        "gold",
        "truth",
        "final",
        "majority",
        "consensus",
        "adjudicated",
        "agreement",
    ),
}
REMEDY = "name the annotators' columns (--annotators a,b,c, or on the import page)."


def is_wide(table: Table, annotators: Sequence[str]) -> bool:
    """A file with `label` but no `annotator` may call that column something else, so it is not guessed."""
    return bool(annotators) or (bool(table.columns) and not {"annotator", "label"} & table.columns.keys())


def no_annotator(table: Table) -> Refused:
    hint = " If each has a column, name those (--annotators a,b,c)." if table.columns else ""
    return Refused(f"{table.missing(['annotator'])}{hint}")


def may_be_person(key: str, questions: Sequence[str] = ()) -> bool:
    is_others = key.startswith(("original_", "gold_", "final_", "majority_", "column_")) or key.endswith(
        "_id"
    )
    return not (is_others or key in NOT_PEOPLE or key in map(column_key, questions))


class WideAnswers:
    def __init__(self, table: Table, annotators: Sequence[str], questions: Sequence[str] = ()) -> None:
        self.table, self.questions = table, questions
        self.named = dict.fromkeys(map(column_key, annotators))
        self.people: dict[str, None] = {}
        self._heading = cache(self._read_heading)
        for key in self.named:
            table.require(key)
        if sum(self._heading(key) is not None for key in table.columns) < (1 if annotators else 2):
            raise no_annotator(table)

    def _read_heading(self, key: str) -> dict[str, str] | None:
        """Whose answers a column holds. `stance_ann` and `ann_stance` name the question too."""
        if not (key in self.named if self.named else may_be_person(key, self.questions)):
            return None
        name = self.table.columns[key]
        for question in sorted(self.questions, key=len, reverse=True):
            size = len(question)
            for own, joint, rest in (
                (name[:size], name[size : size + 1], name[size + 1 :]),
                (name[-size:], name[-size - 1 : -size], name[: -size - 1]),
            ):
                if column_key(own) == column_key(question) and joint in tuple("_-.: ") and rest.strip():
                    is_person = self.named or may_be_person(column_key(rest))
                    return {"annotator": rest.strip(), "question": question} if is_person else None
        return {"annotator": name}

    def lengthen(self, rows: Rows) -> Rows:
        for line, row in rows:
            shared = {key: cell for key, cell in row.items() if key in (*ITEM_COLUMNS, "item_id", "question")}
            for key, cell in row.items():
                if heading := self._heading(key):
                    self.people[heading["annotator"]] = None
                    yield line, shared | heading | {"label": cell}

    @property
    def notes(self) -> list[str]:
        unread = [
            name
            for key, name in self.table.columns.items()
            if not self.named and not self._heading(key) and key not in (*ITEM_COLUMNS, "item_id", "question")
        ]
        left = f" Left out the columns {listing(map(quote, unread), 10)}." if unread else ""
        return [f"Read one column for each annotator: {listing(self.people, 10)}.{left}"]
