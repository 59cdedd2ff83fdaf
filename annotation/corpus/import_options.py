from dataclasses import dataclass, field

from annotation.corpus.dates import DateOrder
from annotation.corpus.numbers import DecimalMark


@dataclass(frozen=True)
class Options:
    kind: str = "items"
    random_sample: bool = False
    skip_empty: bool = False
    date_order: DateOrder | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """Our name for a column -> the file's."""
    source: str = ""
    """What outside labels are called. Default: after the file."""
    decimal: DecimalMark | None = None
