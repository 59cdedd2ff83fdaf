"""Reads CSV and JSONL as rows of text, with the line that each row starts on."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from annotation.columns import column_key
from annotation.corpus import headers
from annotation.corpus.decoding import decode
from annotation.corpus.numbers import Exact
from annotation.errors import Refused
from annotation.progress import Report, silent
from annotation.wording import listing, quote

LARGEST_FILE = 2**30
MOST_COLUMNS = 500
MOST_FAULTS = 1000
MOST_FAULTS_SHOWN = 100
NO_SEPARATOR = "\0"  # no accepted file holds one
QUOTING_FAULT = (
    "a cell starts with a quotation mark that does not end it. Put the whole cell in quotation marks,"
    ' and double those inside ("").'
)

Row = dict[str, str]
"""By column key. An empty cell is absent; a JSON list or object is its JSON text."""


class Table:
    """`Table.each` visits the rows, and refuses the file at the end if any of them had a fault."""

    def __init__(
        self,
        path: Path,
        landmarks: Collection[str],
        name: str = "",
        renames: Mapping[str, str] | None = None,
        synonyms: Collection[str] = (),
    ) -> None:
        """The header is the first row with the most `landmarks`. `renames` maps our names to the file's."""
        self.name = name or path.name
        self.columns: dict[str, str] = {}
        """Column key -> the name as the file writes it. For JSONL it grows as rows are read."""
        self._renames = {column_key(theirs): ours for ours, theirs in (renames or {}).items() if theirs}
        self._keys: dict[str, str] = {}
        self._faults: dict[str, list[int]] = defaultdict(list)
        self._fault_count = 0
        self._runs_over_rows: list[int] = []
        self._decoded = decode(self._read(path), self.name)
        self._text = self._decoded.text.lstrip("\ufeff")
        if "\0" in self._text:
            line = self._text.count("\n", 0, self._text.index("\0")) + 1
            raise Refused(f"{self.name} has a NUL character on line {line:,}, so it is damaged or not text.")
        start = self._text[:1000].lstrip()
        named_json = Path(self.name).suffix.lower() in (".json", ".jsonl", ".ndjson")
        if start.startswith("[") and (named_json or start[1:].lstrip()[:1] in ("{", "]")):
            raise Refused(f"{self.name} is one JSON list. Save it as JSONL, with one object on each line.")
        self.is_json = named_json or start.startswith("{")
        rows = self._json_rows() if self.is_json else self._csv_rows(*self._find_header(landmarks, synonyms))
        if not self.is_json:
            self._require_renamed()
        # The first row of JSONL stands in for a header.
        self._rows = chain(list(islice(rows, 1 if self.is_json else 0)), rows)

    @property
    def doubts(self) -> list[str]:
        """What was read in the likeliest way, but that a person should check."""
        doubts = []
        if self._decoded.is_guess:
            doubts.append(
                f"The file is not UTF-8 and was read as {self._decoded.encoding}: check its letters."
            )
        if self._runs_over_rows:
            doubts.append(
                f"On line {listing(map(str, self._runs_over_rows), 5)}, a quoted cell takes in lines"
                " that look like rows: check for a stray quotation mark."
            )
        return doubts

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
        if self.columns:
            self._require_renamed()
        self.refuse_if_faulty()

    def fault(self, line: int, cause: str) -> None:
        self._faults[cause].append(line)
        self._fault_count += 1
        if self._fault_count == MOST_FAULTS:
            self.refuse_if_faulty()

    @contextmanager
    def faults_on(self, line: int, where: str = "") -> Iterator[None]:
        try:
            yield
        except Refused as fault:
            self.fault(line, f"{where}{fault}")

    def missing(self, keys: Collection[str]) -> Refused:
        return self._missing(keys, self.columns.values())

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

    def _require_renamed(self) -> None:
        for theirs, ours in self._renames.items():
            if ours not in self.columns:
                raise self._missing([theirs], self.columns.values())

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

    def _find_header(
        self, landmarks: Collection[str], synonyms: Collection[str]
    ) -> tuple[headers.Candidate, list[str]]:
        """The header, and its column keys."""

        def known_names(row: headers.Candidate) -> int:
            return len({self._key(cell.strip(' "')) for cell in row.cells} & {*landmarks, *synonyms})

        csv.field_size_limit(LARGEST_FILE)
        rows = headers.candidates(self._text)
        header = headers.choose(rows, known_names)
        if header is None:
            theirs = {ours: theirs for theirs, ours in self._renames.items()}
            raise self._missing([theirs.get(key, key) for key in landmarks], rows[0].cells if rows else [])
        names = [name.strip(' "') for name in header.cells]
        if header.may_be_data and known_names(header) == 1:
            raise Refused(
                f"In {self.name}, the header could be {quote(header.separator.join(names))}"
                " or the row above it. Remove any rows above the header, or say which column is which"
                " (--column text=NAME, or on the import page)."
            )
        while not names[-1]:
            names.pop()
        keys = [self._add_column(name or f"column {at}") for at, name in enumerate(names, 1)]
        if len(set(keys)) < len(keys):
            repeated = next(key for key in keys if keys.count(key) > 1)
            raise Refused(f"{self.name} has two columns named {quote(repeated)}. Rename one of them.")
        return header, keys

    def _csv_rows(self, header: headers.Candidate, keys: list[str]) -> Iterator[tuple[int, Row]]:
        # People type a single column without quoting its commas.
        separator = header.separator if len(header.cells) > 1 else NO_SEPARATOR
        spaced = len(keys) > 1 and all(name.startswith(" ") for name in header.cells[1 : len(keys)])
        source = io.StringIO(self._text, newline="")
        above = csv.reader(source, delimiter=header.separator, skipinitialspace=spaced)
        first_name, *other_names = list(islice(above, header.position + 1))[-1]
        reader = csv.reader(source, delimiter=separator, skipinitialspace=spaced, strict=True)
        while True:
            line = above.line_num + reader.line_num + 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                self.fault(line, QUOTING_FAULT)
                continue
            if len(cells) != len(keys) and (fault := _width_fault(cells, len(keys), separator)):
                self.fault(line, fault)
                continue
            if other_names and cells[1:] == other_names and cells[0].strip('\ufeff"') == first_name:
                continue  # joined files repeat their header
            if above.line_num + reader.line_num > line and _holds_rows(cells, separator):
                self._runs_over_rows.append(line)
            if row := {
                key: cell for key, cell in zip(keys, cells, strict=False) if cell and not cell.isspace()
            }:
                yield line, row

    def _json_rows(self) -> Iterator[tuple[int, Row]]:
        decoder = json.JSONDecoder(parse_int=Exact, parse_float=Exact, parse_constant=lambda _: None)
        for line, source in enumerate(io.StringIO(self._text, newline=None), 1):
            source = source.strip().lstrip("\ufeff")
            if not source:
                continue
            try:
                record = decoder.decode(source)
                if not isinstance(record, dict):
                    raise ValueError("not an object")
                cells = {name: _cell(value) for name, value in record.items()}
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


def _width_fault(cells: list[str], width: int, separator: str) -> str:
    if any(cell.strip() for cell in cells[width:]):
        return (
            f"more cells than the header's {width}. Put a text with {separator!r} in quotes,"
            " or give the extra column a name."
        )
    if len(cells) < width and any(cell.strip() for cell in cells):
        return (
            f"fewer cells than the header's {width}. Put a text with a line break in quotes,"
            f" and write {separator!r} before an empty cell too."
        )
    return ""


def _holds_rows(cells: list[str], separator: str) -> bool:
    """Two stray quotation marks make valid CSV, in which the rows between them are one cell."""
    lines = separator.join(cells).splitlines()
    return len(cells) > 1 and all(line.count(separator) == len(cells) - 1 for line in lines)


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else _json_text(value)


def _json_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_json_text, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_json_text(key)}: {_json_text(each)}' for key, each in value.items())}}}"
    return str(value) if isinstance(value, Exact) else json.dumps(value, ensure_ascii=False)


def _storable(text: str) -> str:
    """Platforms cut texts in the middle of an emoji, and no database stores the half that is left."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "\ufffd")
