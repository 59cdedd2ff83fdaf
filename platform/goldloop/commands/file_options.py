"""The options that say how a file is written, for the commands that read one."""

import argparse
from typing import Any

from annotation.corpus.import_options import NO_PLATFORM, PLATFORMS, TEXT_FORMATS, read_renames
from goldloop.commands.common import Options, names


def add_file_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how the file is written", "All are found from the file if left out.")
    group.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="OURS=THEIRS",
        help="such as text=tweet; with id= the file's id column is not the id",
    )
    group.add_argument(
        "--annotators",
        type=names,
        default=[],
        metavar="A,B",
        help="columns that each hold one person's answers",
    )
    group.add_argument("--format", default="", choices=TEXT_FORMATS, help="text: one item on each line")
    group.add_argument("--encoding", default="", metavar="NAME", help="such as utf-8 or cp1252")
    group.add_argument("--separator", default="", help="a character, or comma, semicolon, tab or bar")
    group.add_argument("--header-row", type=int, metavar="N", help="from 1; 0 if there is no header")
    group.add_argument("--sheet", default="", metavar="NAME", help="of an XLSX file")
    group.add_argument(
        "--platform", default="", choices=(*PLATFORMS, NO_PLATFORM), help="where the file is from"
    )


def file_options(options: Options) -> dict[str, Any]:
    same = ("annotators", "format", "encoding", "separator", "header_row", "sheet", "platform")
    return {"columns": read_renames(options.column), **{name: getattr(options, name) for name in same}}
