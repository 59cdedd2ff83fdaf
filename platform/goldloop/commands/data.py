import argparse
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from annotation.corpus.import_options import KINDS
from annotation.corpus.import_options import Options as ImportOptions
from goldloop.commands.common import (
    Commands,
    Options,
    command,
    names,
    operator,
    print_table,
    progress_bar,
    tell,
)
from goldloop.commands.file_options import add_file_options, file_options

if TYPE_CHECKING:
    from annotation.access import Actor


def add_commands(commands: Commands) -> None:
    parser = command(commands, "import", import_file, project=True)
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="CSV, TSV, XLSX, JSON, JSONL, Parquet or text, also gzipped"
    )
    parser.add_argument("--as", dest="kind", default="items", choices=KINDS)
    parser.add_argument("--preview", action="store_true", help="show how the file reads, and import nothing")
    parser.add_argument("--skip-empty", action="store_true", help="leave out items that have no text")
    parser.add_argument(
        "--keywords", type=names, default=[], metavar="A,B", help="keep only items with one of these"
    )
    parser.add_argument(
        "--languages", type=names, default=[], metavar="xx,yy", help="keep only items in one of these"
    )
    parser.add_argument("--question", default="", help="for answers that do not name theirs")
    parser.add_argument("--users", type=Path, metavar="FILE", help="Label Studio's users: id and email")
    parser.add_argument(
        "--random-sample", action="store_true", help="this gold is a uniform sample of the corpus"
    )
    parser.add_argument(
        "--source", default="", metavar="NAME", help="of weak labels (default: the file's name)"
    )
    parser.add_argument("--date-order", choices=("dmy", "mdy"), help="what 03/04/2021 means")
    parser.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark in a series")
    add_file_options(parser)

    parser = command(commands, "dictionary", dictionary, project=True)
    parser.add_argument("file", type=Path, metavar="FILE", help="in LIWC's .dic format")
    parser.add_argument(
        "--map",
        type=_rename,
        action="append",
        default=[],
        metavar="CATEGORY=LABEL",
        help="default: by their names",
    )


def _rename(text: str) -> tuple[str, str]:
    ours, _, theirs = text.partition("=")
    if not (ours and theirs):
        raise argparse.ArgumentTypeError("write it as two names joined by =")
    return ours, theirs


def import_file(options: Options) -> None:
    """Import items, answers, gold, weak labels, follows or series: all of the file, or none of it."""
    from annotation.corpus import actions
    from annotation.labelstudio.tasks import read_users

    same = (
        "random_sample",
        "skip_empty",
        "date_order",
        "source",
        "decimal",
        "question",
        "keywords",
        "languages",
    )
    chosen = ImportOptions(
        options.kind,
        users=read_users(options.users) if options.users else {},
        **{name: getattr(options, name) for name in same},
        **file_options(options),
    )
    actor = operator(options)
    with _readable_twice(options.file) as path:
        if options.preview:
            _preview(actor, path, options.file.name, chosen)
            return
        with progress_bar() as report:
            summary = actions.import_file(actor, path, chosen, options.file.name, report)
    print(summary)


@contextmanager
def _readable_twice(path: Path) -> Iterator[Path]:
    if not path.is_fifo():
        yield path
        return
    with tempfile.TemporaryDirectory() as folder, path.open("rb") as pipe:
        copy = Path(folder) / "copy"
        with copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy


def _preview(actor: "Actor", path: Path, name: str, chosen: ImportOptions) -> None:
    from annotation.columns import column_key
    from annotation.corpus.preview import preview

    found = preview(actor, path, name, chosen)
    print(f"Read as {found.layout.describe()}.\n")
    print_table([[" ".join(cell.split())[:40] for cell in row] for row in (found.columns, *found.rows)])
    renamed = [
        f"--column={ours}={theirs}"
        for ours, theirs in found.proposed.items()
        if theirs and column_key(theirs) != ours
    ]
    if proposed := renamed + [f"--annotators={','.join(found.annotators)}"] * bool(found.annotators):
        print(f"\nProposed options: {shlex.join(proposed)}")
    for note in filter(None, [*found.notes, found.faults]):
        tell(note)


def dictionary(options: Options) -> None:
    """Add a LIWC dictionary's terms to the keywords of labels."""
    from annotation.codebooks.queries import codebook_of
    from annotation.weak import actions, dictionaries
    from annotation.wording import count, listing

    actor = operator(options)
    codebook = codebook_of(actor.project)
    with options.file.open("rb") as file:
        terms = dictionaries.terms_of(dictionaries.text_of(file))
    named = dictionaries.named_labels(codebook, terms, dict(options.map))
    labels = named or dictionaries.proposed_labels(codebook, terms)
    added = actions.add_dictionary(actor, terms, labels)
    pairs = listing(f"{category} to {codebook.labels[label].name}" for category, label in labels.items())
    print(f"Added {count(added, 'keyword')}: {pairs}.")
    if unused := [category for category in terms if category not in labels]:
        tell(f"Left out, as they have no label: {listing(unused)}. Give them one with --map.")
