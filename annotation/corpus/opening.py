"""Opens a file as the table that a project's import reads."""

from pathlib import Path

from annotation.codebooks.queries import codebook_of
from annotation.columns import column_key
from annotation.corpus import column_names
from annotation.corpus.import_options import Options
from annotation.corpus.platforms import Platform
from annotation.corpus.platforms.meta_ads import MetaAds
from annotation.corpus.platforms.tweets import Tweets
from annotation.corpus.tables import Table
from annotation.labelstudio.queries import vocabulary_of
from annotation.labelstudio.tasks import Tasks
from annotation.models import Project


def open_table(
    project: Project, path: Path, name: str, options: Options, *, as_written: bool = False
) -> Table:
    """`as_written` renames no column, for a person who has yet to say which is which."""
    platforms: list[Platform] = []
    if options.kind not in ("follows", "series"):
        platforms.append(Tasks(options.kind, vocabulary_of(project), options.users))
    if options.kind in ("items", "gold", "weak"):
        platforms += [MetaAds(), Tweets()]
    questions = [question.name for question in codebook_of(project).asked]
    landmarks = column_names.landmarks(options.kind, questions)
    if as_written:
        landmarks += [*column_names.HINTS, *(column_key(name) for name in options.columns.values() if name)]
    return Table(path, landmarks, name, {} if as_written else options.columns, options, platforms)
