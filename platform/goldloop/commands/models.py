from dataclasses import fields
from pathlib import Path

from goldloop.commands.common import (
    Commands,
    Options,
    command,
    estimate,
    operator,
    print_json,
    print_table,
    progress_bar,
    tell,
)
from goldloop.commands.exports import add_output_options, write_out
from learning.models.names import GRAPH_LAYERS, HISTORIES, NAMES, NEURAL, REGIMES

METHODS = {
    "test": "on {} test items",
    "cross-validated": "cross-validated on {} items, as there is no test gold yet",
    "validation": "on {} validation items, as there is no test gold yet",
}


def add_commands(commands: Commands) -> None:
    parser = command(commands, "train", train, project=True)
    parser.add_argument("--model", default="fast", choices=NAMES)
    parser.add_argument("--epochs", type=int, metavar="N", help="the most; training may stop sooner")
    parser.add_argument(
        "--regime", choices=REGIMES, help="how weak labels are used (default: gold, not at all)"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--base", metavar="NAME", help="the encoder to build on (default: the project's)")
    parser.add_argument("--learning-rate", type=float, metavar="X")
    parser.add_argument("--batch-size", type=int, metavar="N")
    parser.add_argument("--layer", choices=GRAPH_LAYERS, help="of the graph model")
    parser.add_argument("--history", choices=HISTORIES, help="how the graph model weighs earlier posts")
    parser.add_argument("--study", action="store_true", help="use the published study's settings")
    parser.add_argument(
        "--follow", action="store_true", help="have the worker retrain it after each gold batch"
    )
    parser.add_argument("--json", action="store_true")

    parser = command(commands, "models", list_models, project=True)
    parser.add_argument("--json", action="store_true")

    parser = command(commands, "compare", compare, project=True)
    parser.add_argument("models", nargs="+", metavar="MODEL", help="numbers, or names for the newest of each")
    parser.add_argument("--json", action="store_true")

    parser = command(commands, "download", download, project=True)
    parser.add_argument("--model", default="", help="a number or a name (default: the one in use)")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="PATH", help="a .zip, or a new folder"
    )

    parser = command(commands, "predict", predict, database=False)
    parser.add_argument("model", type=Path, metavar="MODEL", help="a downloaded model's zip file or folder")
    parser.add_argument("file", type=Path, metavar="FILE", help="with a text column")
    parser.add_argument("--text-column", default="", metavar="NAME", help="if it is not named text")
    add_output_options(parser, ("jsonl", "csv", "parquet", "xlsx"))


def train(options: Options) -> None:
    """Train a model on the gold, evaluate it, and score the corpus."""
    from annotation.loop import actions, results
    from annotation.wording import count
    from learning.models import Settings

    actor = operator(options)
    if options.base and Path(options.base).expanduser().is_dir():
        options.base = str(Path(options.base).expanduser().resolve())  # the worker has another working folder
    chosen = {field.name: getattr(options, field.name) for field in fields(Settings)}
    if options.epochs is not None and options.model not in NEURAL:
        tell(f"The {options.model} model has no epochs.")
        del chosen["epochs"]
    with progress_bar() as report:
        model = actions.train(actor, report, options.model, Settings(**chosen))
    if options.follow:
        actions.set_follower(actor, options.model, Settings(**chosen))
    if model.is_deep:
        tell(f"{model.stopped} Predictions now come from {str(results.in_use(actor.project)).lower()}.")
    result = results.model_as_json(model)
    if options.json:
        print_json(result)
        return
    print(f"{model}, trained on {count(model.trained_on, 'item')}")
    for name, scores in result["questions"].items():
        disputed = scores["disputed_test_items"]
        waiting = f"; {disputed:,} more wait in review" if disputed else ""
        print(f"{name}: {METHODS[scores['method']].format(format(scores['scored_items'], ','))}{waiting}")
        print_table([("Macro-F1", estimate(scores["macro_f1"])), ("Accuracy", estimate(scores["accuracy"]))])


def list_models(options: Options) -> None:
    """List a project's models with their scores."""
    from annotation.loop import results

    found = list(map(results.model_summary, results.models_of(operator(options).project).order_by("number")))
    if options.json:
        print_json({"models": found})
        return
    rows = [
        (
            *(
                str(model["number"]),
                model["name"],
                model["settings"].get("regime", ""),
                f"{model['trained_on']:,}",
            ),
            *(
                question,
                estimate(scores["macro_f1"], explain=False),
                f"{scores['scored_items']:,} {scores['method']}",
            ),
            "in use" * model["in_use"],
        )
        for model in found
        for question, scores in model["questions"].items()
    ]
    print_table([("No.", "Model", "Regime", "Gold", "Question", "Macro-F1", "Scored on", ""), *rows])


def compare(options: Options) -> None:
    """Test models against the first one named. Runs that differ only in their seed are pooled."""
    from annotation.loop import comparison, results

    project = operator(options).project
    found = comparison.compare(project, [results.model_named(project, name) for name in options.models])
    if options.json:
        print_json(found)
        return
    for question, each in found["questions"].items():
        print(f"{question}: on {each['items']:,} {each['method']} items")
        rows = [("Model", "Macro-F1", "Against the first", "p")]
        for side, scores in zip(found["sides"], each["scores"], strict=True):
            gain = scores["difference"] and scores["difference"]["macro_f1"]
            test = (estimate(gain), f"{gain['p_value']:.3f}") if gain and each["items"] else ("", "")
            name = f"{','.join(map(str, side['numbers']))} {side['name']}"
            rows.append((name, estimate(scores["macro_f1"], explain=False), *test))
        print_table(rows)


def download(options: Options) -> None:
    """Save a model, for `goldloop predict` or for Python."""
    from annotation.loop import portable

    with progress_bar() as report:
        model = portable.saved_model(operator(options).project, options.model, report)
    portable.copy_to(model, options.output)
    tell(f"Saved {str(model).lower()} as {options.output}.")


def predict(options: Options) -> None:
    """Label a file with a downloaded model. It needs no project."""
    from annotation.loop.applying import apply_model

    with progress_bar() as report:
        write_out(apply_model(options.model, options.file, options.text_column, report), options)
