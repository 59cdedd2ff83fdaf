"""Reads CSV and JSONL as rows of text, with the line that each row starts on."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from annotation.columns import column_key
from annotation.corpus.decoding import decode
from annotation.errors import Refused
from annotation.progress import Report, silent
from annotation.wording import listing, quote

LARGEST_FILE = 2**30
MOST_COLUMNS = 500
MOST_FAULTS = 1000
MOST_FAULTS_SHOWN = 100
LINES_ABOVE_HEADER = 30
SEPARATORS = ",;\t|"
NO_SEPARATOR = "\x1f"

Row = dict[str, str]
"""By column key. An empty cell is absent; a JSON list or object is its JSON text."""


class Table:
    """`Table.each` visits the rows, and refuses the file at the end if any of them had a fault."""

    def __init__(
        self, path: Path, landmarks: Collection[str], name: str = "", renames: Mapping[str, str] | None = None
    ) -> None:
        """The header is the first row with one of `landmarks`. `renames` maps our names to the file's."""
        self.name = name or path.name
        self.columns: dict[str, str] = {}
        """Column key -> the name as the file writes it. For JSONL it grows as rows are read."""
        self._renames = {column_key(theirs): ours for ours, theirs in (renames or {}).items() if theirs}
        self._keys: dict[str, str] = {}
        self._faults: dict[str, list[int]] = defaultdict(list)
        self._fault_count = 0
        self._text = decode(self._read(path), self.name).lstrip("\ufeff")
        if "\0" in self._text:
            line = self._text.count("\n", 0, self._text.index("\0")) + 1
            raise Refused(f"{self.name} has a NUL character on line {line:,}, so it is damaged or not text.")
        start = self._text[:1000].lstrip()
        if start.startswith("[") and start[1:].lstrip()[:1] in ("{", "]"):
            raise Refused(f"{self.name} is one JSON list. Save it as JSONL, with one object on each line.")
        self.is_json = start.startswith("{") or Path(self.name).suffix.lower() in (".jsonl", ".ndjson")
        self._rows = self._json_rows() if self.is_json else self._csv_rows(*self._find_header(landmarks))

    def _read(self, path: Path) -> bytes:
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise Refused(f"{self.name} is over 1 GB. Split it, and import the parts one by one.")
            return path.read_bytes()
        except OSError as error:
            raise Refused(f"{self.name} cannot be read: {error.strerror}.") from error

    def each(self, visit: Callable[[int, Row], object], report: Report = silent) -> None:
        lines = self._text.count("\n") + 1
        for index, (line, row) in enumerate(self._rows):
            if index % 5000 == 0:
                report("Checking the file", line, lines)
            try:
                visit(line, row)
            except Refused as fault:
                self.fault(line, str(fault))
        self.refuse_if_faulty()

    def fault(self, line: int, cause: str) -> None:
        self._faults[cause].append(line)
        self._fault_count += 1
        if self._fault_count == MOST_FAULTS:
            self.refuse_if_faulty()

    def refuse_if_faulty(self) -> None:
        if not self._faults:
            return
        causes = [
            f"{'Lines' if len(lines) > 1 else 'Line'} {listing(map(str, lines), 20)}: {cause}"
            for cause, lines in islice(self._faults.items(), MOST_FAULTS_SHOWN)
        ]
        if len(self._faults) > MOST_FAULTS_SHOWN or self._fault_count >= MOST_FAULTS:
            causes.append("There are more faults than these.")
        raise Refused("\n".join([f"{self.name} cannot be used as it is.", *causes]))

    def require(self, *keys: str) -> None:
        """One of these columns. JSONL has no header, so its rows are checked as they are read."""
        if not self.is_json and not any(key in self.columns for key in keys):
            raise self._missing(keys, self.columns.values())

    def _missing(self, keys: Collection[str], found: Collection[str]) -> Refused:
        has = f"Its columns are: {listing(map(quote, found), 20)}." if found else "It is empty."
        return Refused(f"{self.name} has no column named {' or '.join(map(quote, keys))}. {has}")

    def _key(self, name: str) -> str:
        key = column_key(name)
        if key in self._renames:
            return self._renames[key]
        # A column that gives way to a renamed one is kept, under another name.
        return f"original_{key}" if key in self._renames.values() else key

    def _add_column(self, name: str) -> str:
        key = self._keys[name] = self._key(name)
        self.columns.setdefault(key, name.strip() if key == column_key(name) else key)
        if len(self.columns) > MOST_COLUMNS:
            raise Refused(f"{self.name} has more than {MOST_COLUMNS} columns.")
        return key

    def _find_header(self, landmarks: Collection[str]) -> tuple[str, int, list[str]]:
        """The separator, the header's position among the records, and its column keys."""
        start = self._text[:200_000]
        csv.field_size_limit(LARGEST_FILE)
        heads = {
            mark: list(islice(csv.reader(io.StringIO(start, newline=""), delimiter=mark), LINES_ABOVE_HEADER))
            for mark in SEPARATORS
        }
        found = [
            (-hits, index, -len(cells), separator, cells)
            for separator, records in heads.items()
            for index, cells in enumerate(records)
            if (hits := len({self._key(cell.strip(' "')) for cell in cells} & set(landmarks)))
        ]
        if not found:
            firsts = (next(filter(any, records), []) for records in heads.values())
            wanted = [theirs for theirs, ours in self._renames.items() if ours in landmarks] or landmarks
            raise self._missing(wanted, max(firsts, key=len))
        _, index, _, separator, names = min(found)
        self._spaced = len(names) > 1 and all(name.startswith(" ") for name in names[1:])
        keys = [self._add_column(name.strip(' "') or f"column {at}") for at, name in enumerate(names, 1)]
        if len(set(keys)) < len(keys):
            repeated = next(key for key in keys if keys.count(key) > 1)
            raise Refused(f"{self.name} has two columns named {quote(repeated)}. Rename one of them.")
        # People type a single column without quoting its commas.
        return separator if len(names) > 1 else NO_SEPARATOR, index, keys

    def _csv_rows(self, separator: str, header_index: int, keys: list[str]) -> Iterator[tuple[int, Row]]:
        source = io.StringIO(self._text, newline="")
        above = csv.reader(source, delimiter=separator, skipinitialspace=self._spaced)
        header = list(islice(above, header_index + 1))[-1]
        reader = csv.reader(source, delimiter=separator, skipinitialspace=self._spaced, strict=True)
        while True:
            line = above.line_num + reader.line_num + 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                self.fault(line, 'a quotation mark is not closed, or one inside a cell is not doubled ("").')
                continue
            if len(cells) > len(keys) and any(cell.strip() for cell in cells[len(keys) :]):
                self.fault(
                    line,
                    f"more cells than the header's {len(keys)}. Put a text with {separator!r} in quotes.",
                )
            elif cells != header:  # joined files repeat their header
                row = {
                    key: cell for key, cell in zip(keys, cells, strict=False) if cell and not cell.isspace()
                }
                if row:
                    yield line, row

    def _json_rows(self) -> Iterator[tuple[int, Row]]:
        decoder = json.JSONDecoder(parse_int=_Number, parse_float=_Number, parse_constant=lambda _: None)
        for line, source in enumerate(io.StringIO(self._text, newline=None), 1):
            source = source.strip().lstrip("\ufeff")
            if not source:
                continue
            try:
                record = decoder.decode(source)
                if not isinstance(record, dict):
                    raise ValueError("not an object")
                cells = {name: _cell(value) for name, value in record.items() if value is not None}
            except (ValueError, RecursionError):
                self.fault(line, "not a JSON object. JSONL has one whole object on each line.")
                continue
            if "\\u" in source:
                cells = {_storable(name): _storable(cell) for name, cell in cells.items()}
            row = {self._keys.get(name) or self._add_column(name): cell for name, cell in cells.items()}
            if len(row) < len(cells):
                self.fault(line, "two keys differ only in case or spacing.")
            elif row := {key: cell for key, cell in row.items() if cell and not cell.isspace()}:
                yield line, row


class _Number(str):
    """A JSON number, with every digit as written."""


def _cell(value: Any) -> str:
    return str(value) if isinstance(value, str) else _json_text(value)


def _json_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_json_text, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_json_text(key)}: {_json_text(each)}' for key, each in value.items())}}}"
    return str(value) if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)


def _storable(text: str) -> str:
    """Platforms cut texts in the middle of an emoji, and no database stores the half that is left."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "\ufffd")
