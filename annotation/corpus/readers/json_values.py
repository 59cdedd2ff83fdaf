"""Reads JSONL, and JSON that is a list, an object around a list, or several of those in a row."""

import json
import re
from collections.abc import Iterator
from typing import Any

from annotation.corpus.access_tokens import without_token
from annotation.corpus.faults import Faults
from annotation.corpus.import_options import Layout
from annotation.corpus.limits import LONGEST_RECORD
from annotation.corpus.numbers import Exact
from annotation.corpus.readers.cells import TOO_DEEP
from annotation.corpus.readers.headers import KnownNames
from annotation.corpus.readers.reading import Record, Records
from annotation.corpus.readers.source import Text
from annotation.errors import Refused

# The streaming parsers rewrite numbers and half emoji, and stop at the NaN that pandas writes.
DECODER = json.JSONDecoder(parse_int=Exact, parse_float=Exact, parse_constant=lambda _: None, strict=False)
_NEXT_OBJECT = re.compile(r",\s*(?=\{)")
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")


def read(text: Text, faults: Faults) -> Records:
    rows = _lines(text, faults) if _has_object_on_each_line(text) else _document(text, faults)
    return Records(Layout(format="json", encoding=text.encoding), rows, text.source.progress)


def _has_object_on_each_line(text: Text) -> bool:
    """Then a broken line can be passed over, and all of them named."""
    lines = [line.strip().removesuffix(",") for line in re.split(r"[\r\n]+", text.start.strip(), maxsplit=2)]
    try:
        return isinstance(DECODER.decode(lines[0]), dict)
    except (ValueError, RecursionError):
        is_named_so = text.source.suffix in (".jsonl", ".ndjson")
        return is_named_so and all(line.startswith("{") for line in lines) and not lines[0].endswith("[")


def list_inside(only: Record, name: str, known: KnownNames) -> list[Record] | None:
    """The rows of a file whose one object, such as {"items": [...]}, is not a row itself."""
    lists = [
        value
        for value in only.values()
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value)
    ]
    most = max((known(rows[0]) for rows in lists), default=0)
    lists = [rows for rows in lists if known(rows[0]) == most]
    if len(lists) == 1 and most >= known(only) and not isinstance(only.get("text"), str):
        return lists[0]
    if known(only) and all(isinstance(value, list | dict) for value in only.values()):
        raise Refused(
            f"{name} holds columns, not rows. Save it with one object for each row"
            ' (in pandas, orient="records").'
        )
    return None


def _lines(text: Text, faults: Faults) -> Iterator[tuple[int, Record]]:
    for line, source in enumerate(text.lines(), 1):
        source = source.strip().lstrip("\ufeff").removesuffix(",")
        if not source:
            continue
        try:
            record, end = DECODER.raw_decode(source)
            if not isinstance(record, dict) or end < len(source):
                raise ValueError("not one object")
        except ValueError:
            faults.add(line, "not a JSON object. JSONL has one whole object on each line.")
        except RecursionError:
            faults.add(line, TOO_DEEP)
        else:
            yield line, record


def _document(text: Text, faults: Faults) -> Iterator[tuple[int, Record]]:
    faults.unit = "record"
    for number, value in enumerate(_Cursor(text).values(), 1):
        if type(value) is str:
            yield number, {"text": value}
        elif isinstance(value, dict):
            yield number, value
        elif value is not None:
            faults.add(number, 'not an object, such as {"text": "..."}.')


class _Cursor:
    """Holds the text of one value at a time."""

    def __init__(self, text: Text) -> None:
        self.name, self.blocks = text.name, text.blocks(whole_lines=False)
        self.buffer, self.at, self.line = "", 0, 1

    def values(self) -> Iterator[Any]:
        in_list = False
        while mark := self._next_mark():
            if mark == ("]" if in_list else "["):
                in_list = not in_list
                self.at += 1
            else:
                yield self._value()
                yield from self._objects_held()
        if in_list:
            raise Refused(f"{self.name} is cut short: its JSON list never ends.")

    def _objects_held(self) -> Iterator[Record]:
        """The quick way through a list, until anything unusual or the end of what is held."""
        while comma := _NEXT_OBJECT.match(self.buffer, self.at):
            try:
                value, self.at = DECODER.raw_decode(self.buffer, comma.end())
            except (ValueError, RecursionError):
                return
            yield value

    def _next_mark(self) -> str:
        while True:
            between = _BETWEEN_VALUES.match(self.buffer, self.at)
            self.at = between.end() if between else self.at
            if self.at < len(self.buffer) or not self._read_more():
                return self.buffer[self.at : self.at + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, self.at = DECODER.raw_decode(self.buffer, self.at)
            except RecursionError as error:
                raise Refused(f"In {self.name}, {TOO_DEEP}") from error
            except json.JSONDecodeError as error:
                line = self.line + error.lineno - 1
                may_be_cut = error.msg.startswith("Unterminated") or error.pos > len(self.buffer) - 20
                if not (may_be_cut and self._read_more()):
                    raise Refused(f"{self.name} is not valid JSON on line {line:,}: {error.msg}.") from error
            else:
                return value

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is not parsed again for every block."""
        pieces = [self.buffer[self.at :]]
        held = size = len(pieces[0])
        if held >= LONGEST_RECORD:
            raise Refused(
                f"{self.name} has one JSON value of over {LONGEST_RECORD:,} characters."
                " Save its rows as a plain list, or as JSONL."
            )
        while size <= min(2 * held, LONGEST_RECORD) and (block := next(self.blocks, "")):
            pieces.append(block)
            size += len(block)
        self.line += self.buffer.count("\n", 0, self.at)
        self.buffer, self.at = without_token("".join(pieces)), 0
        return size > held
