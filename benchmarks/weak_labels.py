"""Weak labels from a written codebook, and what the codebook adds to gold. An unlabelled item is wrong.

Run: python -m benchmarks.weak_labels DATA_FOLDER
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.datasets import CODEBOOKS, data_parser, print_header, print_row, read_dataset
from learning.arrays import Bools
from learning.classifier import fit
from learning.decision import decide
from learning.evaluation import accuracy, macro_f1
from learning.gold import Gold
from learning.weak import weak_labels

GOLD_ROWS = 167
"""30% of the Ads study's 557."""
OUTSIDE_NOISE = 0.3
SEEDS = 5


def labellings(folder: Path, name: str) -> Iterator[tuple[str, Bools, Bools]]:
    """Each method's name, the truth and its labels on the test split. With gold, once for each seed."""
    bare = read_dataset(folder, name)
    data, corpus = bare.with_codebook(), bare.corpus()
    question, test, truth = data.question, data.is_test, data.chosen[data.is_test]
    weak = weak_labels(question, corpus, data.encoder)
    yield "Nearest phrase", truth, weak.sources["phrases"][test]
    yield "Keywords", truth, weak.sources["keywords"][test]
    yield "Weak labels", truth, weak.chosen[test]
    model = fit(question, corpus, data.encoder, Gold.empty(len(question.labels)), weak, ~test)
    yield "Model, no gold", truth, decide(question, model.probabilities[test])
    for seed in range(SEEDS):
        rng = np.random.default_rng(seed)
        rows = rng.choice(np.flatnonzero(~test), GOLD_ROWS, replace=False)
        noisy = np.where(
            rng.random((len(corpus), 1)) < OUTSIDE_NOISE, rng.permutation(data.chosen), data.chosen
        )
        helped = weak_labels(question, corpus, data.encoder, outside={"outside": noisy})
        for method, known, labels in (
            ("names only", bare, None),
            ("codebook", data, weak),
            ("codebook and outside labels", data, helped),
        ):
            model = fit(known.question, corpus, data.encoder, Gold(rows, known.chosen[rows]), labels, ~test)
            predicted = decide(known.question, model.probabilities[test])
            yield f"Model, {GOLD_ROWS} gold, {method}", known.chosen[test], predicted


def main() -> None:
    options = data_parser(__doc__).parse_args()
    names = sorted(path.stem for path in CODEBOOKS.glob("*.yaml"))
    scores: dict[str, dict[str, list[tuple[float, float | None]]]] = defaultdict(lambda: defaultdict(list))
    for name in names:
        for method, truth, predicted in labellings(options.data, name):
            scores[method][name].append((accuracy(truth, predicted), macro_f1(truth, predicted)))
    print_header(["Accuracy / macro-F1", *names])
    for method, by_set in scores.items():
        print_row(
            [method, *("{:.3f} / {:.3f}".format(*np.array(by_set[name]).mean(axis=0)) for name in names)]
        )


if __name__ == "__main__":
    main()
