from collections.abc import Callable

Report = Callable[[str, int, int], None]
"""Told the stage, how much of it is done, and of how much (0 if unknown). It raises to cancel the work."""


def silent(stage: str, done: int, total: int) -> None:
    """For callers with nobody to tell."""
