"""A run that starts from the last one, beside one from scratch, as gold grows.

It is scored on training rows that are never drawn, since it decides a default.

Run: python -m benchmarks.deep.warm_start DATA_FOLDER emotion
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.datasets import data_parser, print_header, print_row, read_dataset
from benchmarks.deep.runs import difference, drawn, mean_f1, predicted, task_of, timed_run
from learning.models.names import NEURAL

SCORED_ROWS = 1500


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("set", help="a file name, without .csv")
    parser.add_argument(
        "--model", choices=[name for name in NEURAL if name != "graph"], default="transformer"
    )
    parser.add_argument("--labels", type=int, nargs="+", default=[200, 400, 600, 800])
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    whole = read_dataset(options.data, options.set)
    kept = drawn(whole, SCORED_ROWS + options.labels[-1] + 500, 0)
    data = replace(whole.only(kept), is_test=np.arange(len(kept)) < SCORED_ROWS)
    warm, cold = [], []
    for seed in range(options.seeds):
        with tempfile.TemporaryDirectory() as folder:
            earlier = None
            for labels in options.labels:
                task = task_of(data, drawn(data, labels, seed))
                run = timed_run(options.model, task, earlier, seed=seed)
                earlier = Path(folder, str(labels))
                run.trained.save(earlier)
        warm.append(run)
        cold.append(timed_run(options.model, task, seed=seed))
    truth = data.chosen[data.is_test]
    warm_labels, cold_labels = ([predicted(data, run.trained) for run in runs] for runs in (warm, cold))
    print_header(["Warm", "From scratch", "Difference", "CPU s, warm", "CPU s, from scratch"])
    scores = mean_f1(truth, warm_labels), mean_f1(truth, cold_labels)
    seconds = (round(np.mean([run.seconds for run in runs])) for runs in (warm, cold))
    print_row([*scores, difference(data.question, truth, warm_labels, cold_labels), *seconds])


if __name__ == "__main__":
    main()
