"""What each part of the loop adds: mean macro-F1 at 50, 100 and 200 labels with that part taken out.

Run: python -m benchmarks.ablation DATA_FOLDER
"""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.curves import BUDGETS, HEADLINE_SETS, measure
from benchmarks.datasets import data_parser, print_header, print_row, read_dataset
from learning.arrays import unit_rows
from learning.corpus import Corpus, build_corpus
from learning.prior.combined import Priors


def unblended(*arguments: Any) -> Corpus:
    corpus = build_corpus(*arguments)
    return replace(corpus, vectors=unit_rows(corpus.embeddings - corpus.centre))


def no_priors(*arguments: Any) -> Priors:
    return Priors(
        lambda features, keywords: np.empty((*keywords.shape, 0), np.float32), np.empty(0, np.float32)
    )


def no_scores(labels: int) -> Any:
    return lambda rows: np.zeros((rows.shape[0], labels), np.float32)


REMOVALS: dict[str, AbstractContextManager[Any]] = {
    "Nothing removed": nullcontext(),
    "No priors from label names": patch("learning.classifier.fit_priors", no_priors),
    "No related words": patch(
        "learning.prior.combined.word_scorer", lambda question, *rest: no_scores(len(question.labels))
    ),
    "No self-training": patch(
        "learning.prior.combined.self_trained", lambda sample, scores: no_scores(scores.shape[1])
    ),
    "No TF-IDF kernel": patch("learning.ridge.TFIDF_WEIGHT", 0.0),
    "No neighbour blending": patch("learning.simulation.build_corpus", unblended),
    "No adjustment of label shares": patch("learning.classifier.fit_adjustment", lambda *known: np.asarray),
}
STRATEGIES = ("badge", "entropy", "random")


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    sets = [read_dataset(options.data, name) for name in HEADLINE_SETS]

    def print_variant(name: str, strategy: str = "auto") -> None:
        scores = [measure(data, options.seeds, BUDGETS[:3], strategy)[..., 0].mean() for data in sets]
        print_row([name, *(f"{score:.3f}" for score in [*scores, np.mean(scores)])])

    print_header(["Variant", *HEADLINE_SETS, "Mean"])
    for name, removal in REMOVALS.items():
        with removal:
            print_variant(name)
    for strategy in STRATEGIES:
        print_variant(f"Selection by `{strategy}`", strategy)


if __name__ == "__main__":
    main()
