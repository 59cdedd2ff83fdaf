import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from annotation.errors import Refused
from annotation.files import replacing
from annotation.wording import count, listing
from goldloop.commands.common import Commands, Options, command, operator, progress_bar, tell

if TYPE_CHECKING:
    from annotation.exports.table import Export

TABLES = ("jsonl", "csv", "parquet", "xlsx")


def add_commands(commands: Commands) -> None:
    parser = command(commands, "export", export, project=True)
    parser.add_argument("--what", default="gold", choices=("gold", "answers", "items", "weak", "predictions"))
    add_output_options(parser, (*TABLES, "datasets", "label-studio"))
    parser.add_argument("--pseudonymise", action="store_true", help="replace people's names")
    parser.add_argument("--no-texts", action="store_true", help="give each item's id alone")
    parser.add_argument("--model", default="", help="whose predictions: a number or a name (default: in use)")


def add_output_options(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    parser.add_argument("--format", choices=formats, help="default: by the file's ending, or jsonl")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--exact", action="store_true", help="in CSV, leave cells that look like formulas as they are"
    )


def _format_of(options: Options) -> str:
    ending = options.output.suffix.lower().lstrip(".") if options.output else ""
    if not options.format and ending in ("xls", "ods", "tsv", "gz", "zip"):
        raise Refused(f"Tables are written as {listing(TABLES)}, not {ending}. Name one with --format.")
    form: str = options.format or (ending if ending in TABLES else "jsonl")
    if not options.output and (form == "datasets" or (form in ("parquet", "xlsx") and sys.stdout.isatty())):
        raise Refused(f"The format {form} needs a place to go. Name one with -o.")
    return form


def write_bytes(pieces: Iterable[bytes], output: Path | None) -> None:
    """A file is replaced only by a whole one."""
    if output is None:
        sys.stdout.buffer.writelines(pieces)
    elif output.exists() and not output.is_file():  # a pipe or a device
        with output.open("wb") as file:
            file.writelines(pieces)
    else:
        with replacing(output.resolve()) as file:
            file.writelines(pieces)


def _sum_up(size: int | None, notes: list[str]) -> None:
    tell(" ".join(["Exported." if size is None else f"Exported {count(size, 'row')}.", *notes]))


def write_out(table: "Export", options: Options) -> None:
    from annotation.exports.formats import pieces_of

    write_bytes(pieces_of(table, _format_of(options), options.exact), options.output)
    _sum_up(table.size, table.notes)


def export(options: Options) -> None:
    """Write gold with its provenance, or answers, items, weak labels or predictions."""
    from annotation.exports import dataset, downloads, queries

    actor, form = operator(options), _format_of(options)
    sharing = queries.Sharing(options.pseudonymise, not options.no_texts)
    if options.what in ("weak", "predictions"):
        from annotation.loop.actions import bring_up_to_date

        with progress_bar() as report:
            bring_up_to_date(actor, report, with_model=options.what == "predictions")
    if form == downloads.DATASETS and options.output.suffix.lower() != ".zip":
        table = queries.export(actor, options.what, sharing, options.model)
        dataset.write_dataset(table, actor.project.title, options.output)
        _sum_up(table.size, table.notes)
    else:
        found = downloads.download(actor, options.what, form, sharing, options.exact, options.model)
        write_bytes(found.pieces, options.output)
        _sum_up(found.size, found.notes)
