"""Each text model at its defaults, beside the fast model and blended with it.

Run: python -m benchmarks.deep.quality DATA_FOLDER emotion [--labels 300] [--models transformer cnn]
"""

import numpy as np

from benchmarks.datasets import Dataset, data_parser, print_header, print_row, read_dataset
from benchmarks.deep.runs import difference, drawn, mean_f1, predicted, task_of, timed_run
from learning.arrays import Bools
from learning.decision import decide
from learning.diagnostics import reliability
from learning.models import Trained
from learning.models.comparison import blend, blend_weight
from learning.models.names import NAMES

TEXT_MODELS = [name for name in NAMES if name not in ("fast", "graph")]


def blended(data: Dataset, fast: Trained, deep: Trained) -> Bools:
    question, key = data.question, data.question.id
    weight = blend_weight(question, deep.validation[key].chosen, fast.held_out[key], deep.held_out[key])
    return decide(question, blend(fast.probabilities[key], deep.probabilities[key], weight)[data.is_test])


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("set", help="a file name, without .csv")
    parser.add_argument("--models", nargs="+", choices=TEXT_MODELS, default=TEXT_MODELS)
    parser.add_argument("--labels", type=int, help="drawn at random; by default all")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--base", help="another encoder for transformer and multitask")
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--study", action="store_true", help="the published settings")
    options = parser.parse_args()
    data = read_dataset(options.data, options.set)
    question, truth = data.question, data.chosen[data.is_test]
    tasks = [task_of(data, drawn(data, options.labels, seed)) for seed in range(options.seeds)]
    fast = [timed_run("fast", task) for task in tasks]
    baseline = [predicted(data, run.trained) for run in fast]
    print_header(
        ["Model", "Macro-F1", "Less the fast model's", "Blend", "Calibration error", "Epochs", "CPU s"]
    )
    for name in ["fast", *options.models]:
        runs = fast
        if name != "fast":
            settings = {"base": options.base, "epochs": options.epochs, "study": options.study}
            runs = [timed_run(name, task, seed=seed, **settings) for seed, task in enumerate(tasks)]
        ours = [predicted(data, run.trained) for run in runs]
        blends = [blended(data, one.trained, other.trained) for one, other in zip(fast, runs, strict=True)]
        on_test = [run.trained.probabilities[question.id][data.is_test] for run in runs]
        print_row(
            [
                name,
                mean_f1(truth, ours),
                *(
                    ["", ""]
                    if runs is fast
                    else [difference(question, truth, ours, baseline), mean_f1(truth, blends)]
                ),
                f"{np.mean([reliability(question, truth, each)['error'] for each in on_test]):.3f}",
                round(np.mean([len(run.trained.epochs) for run in runs])) or "",
                round(np.mean([run.seconds for run in runs])),
            ]
        )


if __name__ == "__main__":
    main()
