"""Any file as rows of text, each with its place in the file. Holds only a few rows at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from annotation.columns import column_key
from annotation.corpus import readers
from annotation.corpus.faults import Faults
from annotation.corpus.import_options import NO_PLATFORM, PLATFORMS, Layout
from annotation.corpus.limits import MOST_COLUMNS, MOST_ROWS
from annotation.corpus.platforms import Platform
from annotation.corpus.readers.cells import cell_text, storable
from annotation.corpus.readers.json_values import list_inside
from annotation.corpus.readers.reading import Grid, Record
from annotation.corpus.readers.source import Source
from annotation.errors import Refused
from annotation.progress import Report, silent
from annotation.wording import listing, quote

ROWS_PEEKED = 100

Row = dict[str, str]
"""By column key. An empty cell is absent; a list or object is its JSON text."""
Rows = Iterator[tuple[int, Row]]


class Table:
    """`Table.each` visits the rows, and refuses the file at the end if any of them had a fault."""

    def __init__(
        self,
        path: Path,
        landmarks: Collection[str],
        name: str = "",
        renames: Mapping[str, str | None] | None = None,
        layout: Layout | None = None,
        platforms: Sequence[Platform] = (),
    ) -> None:
        """The header is the first row with the most `landmarks`. `renames` maps our names to the file's."""
        self.name = storable(name or path.name)
        self.faults = Faults(self.name)
        self.columns: dict[str, str] = {}
        """Column key -> the name as the file writes it. Where there is no header, it grows with the rows."""
        self.platform: Platform | None = None
        self._chosen = layout or Layout()
        self._set_renames(renames or {})
        self._keys: dict[str, str] = {}
        self._landmarks = set(landmarks)
        self._reading = readers.read(Source(path, self.name), self._chosen, self._known_names, self.faults)
        rows = self._rows_of(platforms)
        self.first_rows = list(islice(rows, ROWS_PEEKED))
        self.rows: Rows = chain(self.first_rows, rows)
        if self.has_header:
            self._require_renamed()

    @property
    def layout(self) -> Layout:
        """As it was found."""
        return replace(self._reading.layout, platform=self.platform.name if self.platform else NO_PLATFORM)

    @property
    def sheets(self) -> Sequence[str]:
        return self._reading.sheets if isinstance(self._reading, Grid) else ()

    @property
    def has_header(self) -> bool:
        return self._reading.header is not None and self.platform is None

    @property
    def notes(self) -> list[str]:
        return [*(self.platform.notes if self.platform else ()), *self.reading_notes]

    @property
    def reading_notes(self) -> list[str]:
        """What was read in the likeliest way, but that a person should check."""
        encoding = self.layout.encoding
        is_guess = encoding != self._chosen.encoding and not encoding.lower().startswith("utf")
        guess = f"The file is not UTF-8 and was read as {encoding}: check its letters."
        return [guess] * is_guess + self.faults.doubts

    def each(self, visit: Callable[[int, Row], object], report: Report = silent) -> None:
        for index, (line, row) in enumerate(self.rows):
            if index % 5000 == 0:
                report("Checking the file", *self._reading.progress(line))
                if index == MOST_ROWS:
                    self.faults.stop(line, f"a file can have at most {MOST_ROWS:,} rows.")
            try:
                visit(line, row)
            except Refused as fault:
                self.faults.add(line, str(fault))
        if self.columns:
            self._require_renamed()
        self.faults.refuse_if_any()

    def require(self, *keys: str) -> None:
        """One of these columns. Where there is no header, the rows are checked as they are read."""
        if self.has_header and not any(key in self.columns for key in keys):
            raise self.missing(keys)

    def missing(self, keys: Sequence[str]) -> Refused:
        if not self.columns:
            self.faults.refuse_if_any()
            return Refused(f"{self.name} has no column named {quote(keys[0])}. It is empty.")
        hint = "" if keys[0] in self._renames else f" Say which it is (--column {keys[0]}=NAME)."
        return Refused(
            f"{self.name} has no column named {' or '.join(map(quote, keys))}."
            f" Its columns are: {listing(map(quote, self.columns.values()), 20)}.{hint}"
        )

    def _set_renames(self, renames: Mapping[str, str | None]) -> None:
        self._displaced = {ours for ours, theirs in renames.items() if theirs != ""}
        self._renames: dict[str, str] = {}
        for ours, theirs in renames.items():
            if theirs and (other := self._renames.setdefault(column_key(theirs), ours)) != ours:
                raise Refused(f"The column {quote(theirs)} cannot be both {other} and {ours}.")

    def _require_renamed(self) -> None:
        for theirs, ours in self._renames.items():
            if ours not in self.columns:
                raise self.missing([theirs])

    def _key(self, name: str) -> str:
        key = column_key(name)
        if key in self._renames:
            return self._renames[key]
        # A column that gives way to a renamed one is kept, under another name.
        return f"original_{key}" if key in self._displaced else key

    def _known_names(self, names: Iterable[str]) -> int:
        return len({self._key(name.strip(' "')) for name in names} & self._landmarks)

    def _add_column(self, name: str) -> str:
        written = storable(name).strip() or "unnamed"
        key = self._keys[name] = self._key(written)
        self.columns.setdefault(key, written if key == column_key(written) else key)
        if len(self.columns) > MOST_COLUMNS:
            raise Refused(f"{self.name} has more than {MOST_COLUMNS} columns.")
        return key

    def _add_header(self, names: list[str]) -> list[str]:
        keys = [self._add_column(name) for name in names]
        if len(set(keys)) < len(keys):
            repeated = next(key for key in keys if keys.count(key) > 1)
            raise Refused(f"{self.name} has two columns named {quote(repeated)}. Rename one of them.")
        return keys

    def _rows_of(self, platforms: Sequence[Platform]) -> Rows:
        reading = self._reading
        if isinstance(reading, Grid):
            names = [name.strip(' "') or f"column {at}" for at, name in enumerate(reading.header, 1)]
            blank = dict.fromkeys(names, "")
            self.platform = self._recognise(platforms, [blank])
            if self.platform is None:
                return _filled(reading, self._add_header(names))
            return self._converted((line, blank | row) for line, row in _filled(reading, names))
        first = list(islice(reading.rows, ROWS_PEEKED // 5))
        self.platform = self._recognise(platforms, [record for _, record in first])
        if self.has_header:
            self._add_header(reading.header or [])
        is_alone = len(first) == 1 and not self.has_header and self.platform is None
        if is_alone and (inner := list_inside(first[0][1], self.name, self._known_names)):
            first, self.faults.unit = list(enumerate(inner, 1)), "record"
            self.platform = self._recognise(platforms, inner[:ROWS_PEEKED])
        return self._converted(chain(first, reading.rows))

    def _recognise(self, platforms: Sequence[Platform], records: list[Record]) -> Platform | None:
        chosen = self._chosen.platform
        if not chosen:
            return next((each for each in platforms if any(map(each.recognises, records))), None)
        named = next((each for each in platforms if each.name == chosen), None)
        if named is None and chosen != NO_PLATFORM:
            raise Refused(f"A file from {PLATFORMS.get(chosen, chosen)} does not hold this kind of data.")
        return named

    def _converted(self, records: Iterator[tuple[int, Record]]) -> Rows:
        platform = self.platform
        is_unplaced = self.faults.unit == "record"
        for line, whole in records:
            if is_unplaced and platform and (own := platform.numbered(whole)):
                self.faults.unit, line = own
            try:
                rows = (
                    [self._row(part) for part in platform.convert(whole)] if platform else [self._row(whole)]
                )
            except Refused as fault:
                if len(self.columns) > MOST_COLUMNS:
                    raise
                self.faults.add(line, str(fault))
                continue
            for row in rows:
                if row:
                    yield line, row

    def _row(self, record: Record) -> Row:
        row: Row = {}
        for name, value in record.items():
            key, cell = self._keys.get(name) or self._add_column(name), cell_text(value)
            if cell and not cell.isspace():
                if key in row:
                    raise Refused("two keys differ only in case or spacing.")
                row[key] = cell
        return row


def _filled(grid: Grid, keys: list[str]) -> Rows:
    names = [name.strip(' "') for name in grid.header]
    first = names[0] if len(names) > 1 else None
    for line, cells in grid.rows:
        # Joined files repeat their header.
        if cells and cells[0].strip('\ufeff "') == first and names[1:] == _stripped(cells[1 : len(names)]):
            continue
        if row := {key: cell for key, cell in zip(keys, cells, strict=False) if cell and not cell.isspace()}:
            yield line, row


def _stripped(cells: list[str]) -> list[str]:
    return [cell.strip(' "') for cell in cells]
