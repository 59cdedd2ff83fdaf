"""One importer for each kind of file. `read` checks a row and writes nothing; `stage` fills a batch."""

from annotation.corpus.answer_importer import AnswerImporter
from annotation.corpus.batch import Batch
from annotation.corpus.follows_importer import FollowsImporter
from annotation.corpus.gold_importer import GoldImporter
from annotation.corpus.import_options import Options
from annotation.corpus.item_rows import ItemRows
from annotation.corpus.narrowing import Narrowing
from annotation.corpus.series_importer import SeriesImporter
from annotation.corpus.tables import Row, Table
from annotation.corpus.weak_importer import WeakImporter
from annotation.models import Project
from annotation.wording import count

__all__ = ["IMPORTERS", "Options"]


class ItemImporter:
    def __init__(self, project: Project, table: Table, options: Options) -> None:
        self.options = options
        table.require("text")
        self.narrowing = Narrowing(options.keywords, options.languages)
        table.rows = self.narrowing.keep(table.rows)
        self.items = ItemRows(project, table, ["duplicate_of"], options.date_order)
        self.empty = 0

    def read(self, line: int, row: Row) -> None:
        if self.options.skip_empty and "text" not in row:
            self.empty += 1
        else:
            self.items.add(line, row)

    def stage(self, batch: Batch) -> list[str]:
        notes = self.narrowing.notes()
        if self.empty:
            notes.append(f"Left out {count(self.empty, 'row')} with no text.")
        if self.items.repeats:
            notes.append(f"{count(self.items.repeats, 'row')} had the id and text of an item already there.")
        return notes


Importer = ItemImporter | GoldImporter | AnswerImporter | FollowsImporter | SeriesImporter
IMPORTERS: dict[str, type[Importer]] = {
    "items": ItemImporter,
    "answers": AnswerImporter,
    "gold": GoldImporter,
    "weak": WeakImporter,
    "follows": FollowsImporter,
    "series": SeriesImporter,
}
