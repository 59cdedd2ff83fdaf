"""Coverage and width of the prevalence intervals on real sets, beside the usual shortcuts.

Run: python -m benchmarks.prevalence DATA_FOLDER
"""

from collections import defaultdict
from unittest.mock import patch

import numpy as np
from ppi_py import ppi_mean_ci
from scipy.sparse import csr_array

from analysis.design import Wave, size_classes, weigh
from analysis.prevalence import Evidence, shares
from analysis.proportion import wilson_bounds
from annotation.reports.cross_fitting import FOLDS, cross_fit
from benchmarks.datasets import Dataset, data_parser, print_header, print_row, read_dataset
from learning import classifier
from learning.arrays import Floats, Rows, evenly
from learning.corpus import Corpus, build_corpus
from learning.decision import decide
from learning.gold import Gold
from learning.selection import STRATEGIES, Situation
from learning.weak import weak_labels

SETS = ("vaccine_stance", "vaccine_concerns", "emotion")
CORPUS_SIZE = 3000
ACTIVE_ROUNDS, BATCH = 4, 50
SAMPLES_PER_HISTORY = 25
TEST_SHARE = 0.2
COMMON = 0.1
NONE = np.empty(0, np.int64)


class Stored:
    """Serves the set's cached embeddings, so that a part of it need not be encoded again."""

    def __init__(self, data: Dataset) -> None:
        self.real, self.name, self.device = data.encoder, data.encoder.name, "cpu"
        self.known = dict(zip(data.texts, data.corpus().embeddings.astype(np.float32), strict=True))

    def encode(self, texts, progress=None):
        return (
            np.array([self.known[text] for text in texts])
            if texts[0] in self.known
            else self.real.encode(texts)
        )


class Simulation:
    def __init__(self, data: Dataset, size: int) -> None:
        rows = evenly(np.arange(len(data.texts)), size)
        self.question, self.chosen, self.encoder = data.question, data.chosen[rows], data.encoder
        self.corpus: Corpus = build_corpus([data.texts[row] for row in rows], Stored(data))
        self.weak = weak_labels(self.question, self.corpus, self.encoder)
        self.truth, self.rng = self.chosen.mean(axis=0), np.random.default_rng(0)

    def fit(self, rows: Rows) -> Floats:
        gold = Gold(rows, self.chosen[rows])
        return classifier.fit(self.question, self.corpus, self.encoder, gold, self.weak).probabilities

    def history(self) -> tuple[Rows, Rows, Floats]:
        """A new reserve, the gold that the product's own selection picks outside it, and the model."""
        reserved = self.rng.random(len(self.chosen)) < TEST_SHARE
        active, probabilities = NONE, {}
        for number in range(ACTIVE_ROUNDS):
            gold = {self.question.id: Gold(active, self.chosen[active])}
            situation = Situation(self.corpus.vectors, [self.question], probabilities, gold=gold)
            pool = np.setdiff1d(np.flatnonzero(~reserved), active)
            picked = STRATEGIES["uncertain" if number else "diverse"](situation, pool, BATCH, self.rng)
            active = np.concatenate([active, picked])
            probabilities = {self.question.id: self.fit(active)}
        return reserved, active, probabilities[self.question.id]

    def draw(self, reserved: Rows, active: Rows, size: int, is_random_round: bool) -> list[Wave]:
        """Test draws alone, as active rounds leave them, or a random round after the active ones."""
        texts = len(reserved)
        tests = round(size * TEST_SHARE) if is_random_round else size
        drawn = self.rng.choice(np.flatnonzero(reserved), tests, replace=False)
        waves = [Wave(drawn, np.ones(tests), texts, np.ones(texts, bool), NONE, NONE)]
        if is_random_round:
            pool = np.setdiff1d(np.flatnonzero(~reserved), active)
            drawn = self.rng.choice(pool, size - tests, replace=False)
            waves.append(Wave(drawn, np.ones(len(drawn)), texts, ~reserved, NONE, active))
        return waves

    def intervals(self, waves: list[Wave], active: Rows, counted: Floats) -> dict[str, tuple[Floats, Floats]]:
        sample, sizes = np.concatenate([wave.drawn for wave in waves]), np.ones(len(self.chosen), np.int64)
        rows = np.union1d(sample, active)
        design = weigh(
            waves, sizes, size_classes(sizes, sizes, len(sample)), np.isin(np.arange(len(sizes)), rows)
        )
        folds = self.rng.integers(FOLDS, size=len(sizes))
        gold = Gold(rows, self.chosen[rows])
        predicted = cross_fit(
            self.question, self.corpus, self.encoder, gold, self.weak, folds, lambda *_: None
        )

        def estimate(predicted: Floats) -> tuple[Floats, Floats]:
            known = np.column_stack([self.chosen[rows], np.ones(len(rows))])
            evidence = Evidence(design, np.column_stack([predicted, sizes]), rows, known, known, known)
            found = shares(evidence.tuned(sizes), csr_array(sizes[None] * 1.0))
            return found.low[0], found.high[0]

        def wilson(labels: Floats) -> tuple[Floats, Floats]:
            return wilson_bounds(labels.mean(axis=0), np.full(labels.shape[1], len(labels)))

        rest = np.delete(predicted, sample, axis=0)
        others = [
            ppi_mean_ci(self.chosen[sample, j] * 1.0, predicted[sample, j], rest[:, j], alpha=0.05)
            for j in range(len(self.truth))
        ]
        return {
            "Goldloop": estimate(predicted),
            "Goldloop with no model": estimate(np.zeros(predicted.shape)),
            "Random sample alone (Wilson)": wilson(self.chosen[sample]),
            "ppi-python": tuple(np.array(others)[..., 0].T),
            "Counting gold": wilson(self.chosen[rows]),
            "Counting predictions": wilson(decide(self.question, counted)),
        }


def measure(data: Dataset, samples: int, size: int, corpus_size: int) -> None:
    simulation, bounds = Simulation(data, corpus_size), defaultdict(list)
    # The priors come from the codebook and the corpus, not from gold, so one fit serves every sample.
    fit_priors, fitted = classifier.fit_priors, []

    def once(*arguments):
        fitted[:] = fitted or [fit_priors(*arguments)]
        return fitted[0]

    with patch.object(classifier, "fit_priors", once):
        for number in range(samples):
            if number % SAMPLES_PER_HISTORY == 0:
                reserved, active, counted = simulation.history()
            waves = simulation.draw(reserved, active, size, is_random_round=number % 2 == 1)
            for method, found in simulation.intervals(waves, active, counted).items():
                bounds[method].append(found)
    truth = simulation.truth
    for method, found in bounds.items():
        low, high = np.moveaxis(np.array(found), 1, 0)
        covered = (low <= truth) & (truth <= high)
        coverages = covered.mean(), covered[::2].mean(), covered[1::2].mean(), covered.mean(axis=0).min()
        print_row(
            [data.name, method, *(f"{each:.1%}" for each in coverages), f"{100 * (high - low).mean():.2f}"]
        )
    gaps = np.abs(np.array(bounds["Goldloop"]) - np.array(bounds["ppi-python"]))[::2, :, truth >= COMMON]
    print_row([data.name, f"Mean gap to ppi-python's bounds, common labels: {100 * gaps.mean():.2f} points"])


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--size", type=int, default=200, help="of each random sample")
    parser.add_argument("--corpus", type=int, default=CORPUS_SIZE, help="texts taken from each set")
    options = parser.parse_args()
    print_header(["Set", "Method", "Coverage", "Test draws", "Random round", "Worst label", "Width (points)"])
    for name in options.sets:
        measure(read_dataset(options.data, name), options.samples, options.size, options.corpus)


if __name__ == "__main__":
    main()
