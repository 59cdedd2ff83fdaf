import sys
from pathlib import Path

from annotation.errors import Refused
from goldloop.commands.common import Commands, Options, command, operator, progress_bar, tell

FORMATS = ("jsonl", "csv")


def add_commands(commands: Commands) -> None:
    parser = command(commands, "export", export, project=True)
    parser.add_argument("--what", default="gold", choices=("gold", "answers", "items", "weak", "predictions"))
    parser.add_argument("--format", choices=FORMATS, help="default: by the file's ending, or jsonl")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--exact", action="store_true", help="in CSV, leave cells that look like formulas as they are"
    )


def export(options: Options) -> None:
    """Write gold with its provenance, or answers, items, weak labels or predictions."""
    from annotation.exports import formats, queries
    from annotation.loop import actions as loop
    from annotation.wording import count

    actor, output = operator(options), options.output
    ending = output.suffix.lower().lstrip(".") if output else ""
    if not options.format and ending in ("xlsx", "xls", "parquet", "tsv"):
        raise Refused(f"Exports are written as {' or '.join(FORMATS)}, not {ending}.")
    write, _ = formats.FORMATS[options.format or (ending if ending in FORMATS else "jsonl")]
    if options.what in ("weak", "predictions"):
        with progress_bar() as report:
            loop.bring_up_to_date(actor, report, with_model=options.what == "predictions")
    found = queries.export(actor, options.what)
    if output:
        with output.open("w", encoding="utf-8", newline="") as file:
            file.writelines(write(found, options.exact))
    else:
        sys.stdout.writelines(write(found, options.exact))
    tell(" ".join([f"Exported {count(found.size, 'row')}.", *found.notes]))
