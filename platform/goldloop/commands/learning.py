from functools import partial
from pathlib import Path

from goldloop.commands.common import (
    STRATEGIES,
    Commands,
    Options,
    command,
    names,
    print_json,
    print_table,
    progress_bar,
)


def add_commands(commands: Commands) -> None:
    parser = command(commands, "simulate", simulate, database=False)
    parser.add_argument("file", type=Path, metavar="FILE", help="with the columns text, label and split")
    parser.add_argument("--codebook", metavar="FILE_OR_PRESET", help="default: the file's label names alone")
    parser.add_argument("--question", default="", help="the codebook's question, or the file's column")
    parser.add_argument("--budgets", type=budgets, default=[50, 100, 200, 400], metavar="50,100")
    parser.add_argument("--select", default="auto", choices=("auto", *STRATEGIES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--language", default="", metavar="xx", help="default: the codebook's, or en")
    parser.add_argument("--encoder", default="", metavar="NAME")
    parser.add_argument("--json", action="store_true")


def budgets(text: str) -> list[int]:
    return list(map(int, names(text)))


def simulate(options: Options) -> None:
    """Replay weak labels, selection and retraining on a labelled file."""
    from annotation.codebooks import yaml_format
    from annotation.loop.labelled_file import read_labelled
    from learning import encoders, simulation

    codebook = yaml_format.load(options.codebook) if options.codebook else None
    question, texts, chosen, is_test = read_labelled(options.file, codebook, options.question)
    language = options.language or (codebook.language if codebook else "") or "en"
    encoder = encoders.load_encoder(options.encoder or encoders.default_encoder(language))
    with progress_bar() as report:
        progress = partial(report, "Simulating")
        curve = simulation.simulate(
            question,
            texts,
            chosen,
            is_test,
            encoder,
            options.budgets,
            abs(options.seed),
            progress,
            strategy=options.select,
        )
    if options.json:
        print_json({"curve": curve})
        return
    rows = [
        (f"{p['labels']:,}", f"{p['macro_f1'] or 0:.3f}", f"{p['accuracy']:.3f}", f"{p['seconds']:.1f}")
        for p in curve
    ]
    print_table([("Labels", "Macro-F1", "Accuracy", "Seconds"), *rows])
