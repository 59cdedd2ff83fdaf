import argparse
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

from annotation.progress import Report, silent

if TYPE_CHECKING:
    from annotation.access import Actor

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Options = argparse.Namespace
# The keys of learning.selection.STRATEGIES, which takes too long to import for `--help`.
STRATEGIES = ("weak", "diverse", "uncertain", "entropy", "badge", "rare", "conflict", "random")


def command(
    commands: Commands,
    name: str,
    run: Callable[[Options], None],
    *,
    project: bool = False,
    database: bool = True,
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run, needs_database=database)
    if project:
        parser.add_argument("project", metavar="PROJECT")
    return parser


def operator(options: Options) -> "Actor":
    from annotation.access import Actor

    return Actor.operator_of(options.project)


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_json(result: Any) -> None:
    print(json.dumps(result, indent=2, ensure_ascii=False, allow_nan=False))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def estimate(figures: Mapping[str, Any], explain: bool = True) -> str:
    if figures["value"] is None:
        return f"undefined: {figures['reason']}" if explain else "-"
    interval = "" if figures["low"] is None else f" ({figures['low']:.3f} to {figures['high']:.3f})"
    return f"{figures['value']:.3f}{interval}"


@contextmanager
def progress_bar() -> Iterator[Report]:
    if not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    with tqdm(leave=False, unit="", delay=0.3) as bar:

        def report(stage: str, done: int, total: int) -> None:
            if stage != bar.desc:
                bar.set_description_str(stage, refresh=False)
                bar.bar_format = None if total else "{desc} ..."
                bar.reset(total)
            bar.total = total
            bar.update(done - bar.n)

        yield report
