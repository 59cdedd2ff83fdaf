"""The labels that a model may learn from."""

from dataclasses import dataclass

from learning.arrays import Bools, Rows


@dataclass(frozen=True, eq=False)
class Gold:
    rows: Rows
    """Corpus rows, each once. Never test items."""
    chosen: Bools
    """(rows, labels). For a multi-label question, a row of False means that none apply."""
