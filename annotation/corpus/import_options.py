from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from annotation.columns import column_key
from annotation.errors import Refused
from annotation.wording import quote

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]

KINDS = ("items", "answers", "gold", "weak", "follows", "series")
TEXT_FORMATS = {"csv": "Table with separators", "json": "JSON or JSONL", "text": "One text on each line"}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
PLATFORMS = {"meta": "Meta Ad Library", "twitter": "Twitter", "label-studio": "Label Studio"}
NO_PLATFORM = "none"


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How a file is written. What is left empty is found from the file."""

    format: str = ""
    encoding: str = ""
    separator: str = ""
    """A character, or one of `SEPARATORS`."""
    header_row: int | None = None
    """Counted from 1. With 0 there is no header, and the columns are `column 1`, `column 2` and so on."""
    sheet: str = ""
    platform: str = ""

    def describe(self) -> str:
        form = {"csv": "a table", "xlsx": "Excel", "json": "JSON", "parquet": "Parquet", "text": "plain text"}
        separator = next((f"{name}s" for name, each in SEPARATORS.items() if each == self.separator), "")
        parts = [
            form[self.format] + (f" from {PLATFORMS[self.platform]}" if self.platform in PLATFORMS else ""),
            self.sheet and f"sheet {quote(self.sheet)}",
            "UTF-8" if self.encoding.lower().startswith("utf-8") else self.encoding,
            self.separator and f"{separator or quote(self.separator)} between cells",
            {None: "", 0: "no header"}.get(self.header_row, f"header on row {self.header_row}"),
        ]
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class Options(Layout):
    kind: str = "items"
    random_sample: bool = False
    skip_empty: bool = False
    date_order: DateOrder | None = None
    columns: dict[str, str | None] = field(default_factory=dict)
    """Our name for a column -> the file's, or None if the file's column of that name means something else."""
    source: str = ""
    """What outside labels are called. Default: after the file."""
    decimal: DecimalMark | None = None
    annotators: Sequence[str] = ()
    """The columns of answers, where each person has one."""
    question: str = ""
    """For answers that do not name theirs."""
    keywords: Sequence[str] = ()
    languages: Sequence[str] = ()
    users: dict[str, str] = field(default_factory=dict)
    """Label Studio's user ids -> emails."""

    def check(self) -> None:
        if self.random_sample and self.kind != "gold":
            raise Refused("Only gold can be declared a random sample.")
        if (self.keywords or self.languages) and self.kind != "items":
            raise Refused("Only items can be filtered by keyword or language.")
        if (self.annotators or self.question or self.users) and self.kind != "answers":
            raise Refused("Annotators, users and a question can be named only for answers.")


def read_renames(pairs: Iterable[str]) -> dict[str, str | None]:
    renames = {}
    for pair in pairs:
        ours, equals, theirs = pair.partition("=")
        if not (ours.strip() and equals):
            raise Refused(f"Name a column as OURS=THEIRS, such as text=tweet, not as {quote(pair)}.")
        renames[column_key(ours)] = theirs.strip() or None
    return renames


def split_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
