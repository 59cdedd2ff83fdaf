import argparse
from pathlib import Path

from goldloop.commands.common import Commands, Options, command, operator, progress_bar, tell


def add_commands(commands: Commands) -> None:
    parser = command(commands, "import", import_file, project=True)
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV or JSONL")
    parser.add_argument(
        "--as",
        dest="kind",
        default="items",
        choices=("items", "answers", "gold", "weak", "follows", "series"),
    )
    parser.add_argument(
        "--source", default="", metavar="NAME", help="of weak labels (default: the file's name)"
    )
    parser.add_argument(
        "--random-sample", action="store_true", help="this gold is a uniform sample of the corpus"
    )
    parser.add_argument(
        "--column",
        type=_rename,
        action="append",
        default=[],
        metavar="OURS=THEIRS",
        help="such as text=tweet",
    )
    parser.add_argument("--date-order", choices=("dmy", "mdy"), help="what 03/04/2021 means")
    parser.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark in a series")
    parser.add_argument("--skip-empty", action="store_true", help="leave out items that have no text")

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
    """Import items, answers, gold or weak labels: all of the file, or none of it."""
    from annotation.columns import column_key
    from annotation.corpus import actions
    from annotation.corpus.importers import Options as ImportOptions

    columns = {column_key(ours): theirs for ours, theirs in options.column}
    chosen = ImportOptions(
        options.kind,
        options.random_sample,
        options.skip_empty,
        options.date_order,
        columns,
        options.source,
        options.decimal,
    )
    with progress_bar() as report:
        summary = actions.import_file(operator(options), options.file, chosen, report=report)
    print(summary)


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
