"""Imports figures by day: one series for each column of numbers."""

import json
from collections import defaultdict

from annotation.corpus import dates, numbers
from annotation.corpus.batch import Batch
from annotation.corpus.column_names import first_of
from annotation.corpus.import_options import Options
from annotation.corpus.tables import Row, Table
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import Project, Series
from annotation.wording import count, listing, quote

NO_FIGURE = ("na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "..")
MOST_ROWS = 100_000
MOST_FIGURES = 1_000_000
LONGEST_NAME = 100


class SeriesImporter:
    items = None

    def __init__(self, project: Project, table: Table, options: Options) -> None:
        self.project, self.table, self.options = project, table, options
        self.date_column = first_of("date", table.columns)
        if not self.date_column:
            raise self.table.missing(["date"])
        self.dates: dict[int, str] = {}
        self.cells: dict[str, dict[int, str]] = defaultdict(dict)
        self.figures = 0

    def read(self, line: int, row: Row) -> None:
        if self.date_column not in row:
            raise Refused("there is no date.")
        self.dates[line] = row.pop(self.date_column)
        self.figures += len(row)
        if len(self.dates) > MOST_ROWS or self.figures > MOST_FIGURES:
            self.table.faults.stop(
                line, f"a file holds at most {MOST_ROWS:,} days and {MOST_FIGURES:,} figures."
            )
        for column, cell in row.items():
            if fold(cell) not in NO_FIGURE:
                self.cells[column][line] = cell

    def _days(self) -> dict[int, str]:
        order = self.options.date_order or dates.order_shown_by(self.dates.values())
        lines: dict[str, int] = {}
        for line, cell in self.dates.items():
            with self.table.faults.on(line):
                day = dates.read_moment(cell, order, self.date_column).date().isoformat()
                if lines.setdefault(day, line) != line:
                    raise Refused(f"the day {day} is also on line {lines[day]}. Give each day one row.")
        return {line: day for day, line in lines.items()}

    def _series(self) -> dict[str, list[list[str | float]]]:
        days = self._days()
        columns = {
            key: cells for key, cells in self.cells.items() if any(map(numbers.readings, cells.values()))
        }
        in_file = numbers.marks_shown_by([cell for cells in columns.values() for cell in cells.values()])
        series: dict[str, list[list[str | float]]] = {}
        for key, cells in columns.items():
            shown = numbers.marks_shown_by(list(cells.values())) or in_file
            mark = self.options.decimal or (next(iter(shown)) if len(shown) == 1 else None)
            values = {}
            for line, cell in cells.items():
                with self.table.faults.on(line, f"under {quote(self.table.columns[key])}, "):
                    values[days.get(line, "")] = numbers.read_number(cell, mark)
            series[self.table.columns[key]] = [[day, values[day]] for day in sorted(values)]
        self.table.faults.refuse_if_any()
        return series

    def stage(self, batch: Batch) -> list[str]:
        series = self._series()
        if not series:
            raise Refused(f"{self.table.name} has no column of numbers beside its dates.")
        if too_long := [name for name in series if len(name) > LONGEST_NAME]:
            raise Refused(
                f"The column {quote(too_long[0])} needs a name of at most {LONGEST_NAME} characters."
            )
        stored = Series.of(self.project).filter(name__in=series).order_by("id")
        standing = dict(stored.values_list("name", "points"))
        new = {name: points for name, points in series.items() if standing.get(name) != points}
        batch.stage(Series, ("name", "points"), [(name, json.dumps(new[name])) for name in new], len(new))
        notes = [
            f"{'Replaced' if name in standing else 'Added'} the series {quote(name)}:"
            f" {count(len(points), 'day')} from {points[0][0]} to {points[-1][0]}."
            for name, points in new.items()
        ]
        if words := [name for key in self.cells if (name := self.table.columns[key]) not in series]:
            notes.append(f"Left out, as they hold no numbers: {listing(map(quote, words), 10)}.")
        return notes
