"""Small pieces of messages."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quote(value: str, width: int = 60) -> str:
    return f'"{value}"' if len(value) <= width else f'"{value[:width]}..."'


def listing(names: Iterable[str], most: int = 100) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
