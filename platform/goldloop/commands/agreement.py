from pathlib import Path
from typing import Any

from annotation.corpus.import_options import Options as ImportOptions
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import count, listing
from goldloop import home
from goldloop.commands.common import (
    Commands,
    Options,
    command,
    estimate,
    names,
    print_json,
    print_table,
    tell,
)
from goldloop.commands.file_options import add_file_options, file_options


def add_commands(commands: Commands) -> None:
    parser = command(commands, "agreement", agreement, database=False)
    parser.add_argument(
        "source",
        metavar="FILE_OR_PROJECT",
        help="a file has the columns item_id, annotator, label, or one for each annotator",
    )
    parser.add_argument(
        "--order", type=names, default=[], metavar="a,b,c", help="treat the labels as this ordered scale"
    )
    parser.add_argument("--question", default="", help="only this question")
    parser.add_argument("--round", type=int, help="only this round of a project")
    parser.add_argument("--json", action="store_true")
    add_file_options(parser)


def agreement(options: Options) -> None:
    """Measure agreement, with 95 percent intervals, on a file of answers or a project."""
    if len(set(map(fold, options.order))) < len(options.order):
        raise Refused("--order names a label twice.")
    if Path(options.source).is_file():
        from annotation.agreement.files import agreement_of_file

        if options.round is not None:
            raise Refused("--round needs a project, not a file.")
        written = ImportOptions("answers", **file_options(options))
        result = agreement_of_file(Path(options.source), options.order, options.question, written)
        if "annotators" in result:
            tell(f"Read one column for each annotator: {listing(result['annotators'], 20)}.")
    else:
        result = _of_project(options)
    if options.json:
        print_json(result)
        return
    for name, figures in result["questions"].items():
        _print(name, figures)
        if "validation" in figures:
            _print(f"{name}, validation agreement (earlier label in view)", figures["validation"])


def _of_project(options: Options) -> dict[str, Any]:
    home.start_django()
    from annotation.access import Actor
    from annotation.agreement.queries import AgreementView

    try:
        actor = Actor.operator_of(options.source)
    except Refused as refusal:
        raise Refused(f"There is no file {options.source}. {refusal}") from refusal
    return AgreementView(actor, options.round).as_json(options.order, options.question)


def _print(name: str, figures: dict[str, Any]) -> None:
    from annotation.agreement.figures import MEASURES

    print(f"{name}: {count(figures['items'], 'item')} with 2+ answers, {figures['unanimous']:,} unanimous")
    print_table([(title, estimate(figures[key])) for key, (title, _) in MEASURES.items() if figures.get(key)])
    if figures["items"]:
        keys = {
            "specific": "Specific agreement",
            "cohen": "Cohen's kappa",
            "krippendorff": "Krippendorff's alpha",
        }
        rows = [
            (label, f"{each['answers']:,}", *(estimate(each[key], explain=False) for key in keys))
            for label, each in figures["labels"].items()
        ]
        print()
        print_table([("Label", "Answers", *keys.values()), *rows])
    print()
