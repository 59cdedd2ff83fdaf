"""Accuracy and calibration of majority vote and Dawid-Skene, on crowd data and small simulated teams.

Run as `python -m benchmarks.aggregation DATA_FOLDER`.
"""

import argparse
import csv
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analysis.aggregation import Consensus, dawid_skene, majority
from analysis.arrays import Bools, Floats
from analysis.votes import Votes
from benchmarks.agreement import EVEN, SCALE, TOPICS, Design, read_answers

# A study's votes, and the true labels of its units.
Study = tuple[Votes, dict[int, tuple[int, ...]]]

# The better of majority vote and plain Dawid-Skene.
REFERENCE_ACCURACY = {"rte": 0.928, "web": 0.825, "weather_amt": 0.847}
SMALL_TEAMS = (
    Design("2 people", 2, 2, EVEN, skill=0.65),
    Design("3 people", 3, 3, EVEN, skill=0.65),
    Design("2 of 5 people", 5, 2, EVEN, skill=0.65),
    Design("3 people, skewed", 3, 3, (0.9, 0.1), skill=0.65),
    Design("3 people, 15 labels", 3, 3, (1 / 15,) * 15, skill=0.65),
    Design("3 people, ordinal", 3, 3, SCALE, "ordinal", skill=0.55),
    Design("3 people, multi", 3, 3, TOPICS, "multi", skill=0.65),
)


@dataclass(frozen=True)
class Outcome:
    confidence: Floats
    right: Bools

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())

    @property
    def calibration_error(self) -> float:
        """The mean gap between confidence and accuracy, over ten bins of equal width."""
        bins = np.minimum(self.confidence * 10, 9).astype(np.int64)
        return float(np.abs(np.bincount(bins, self.confidence - self.right)).sum() / len(bins))


def score(method: Callable[[Votes], Consensus], studies: Sequence[Study]) -> Outcome:
    confidence, right = [], []
    for votes, truth in studies:
        consensus = method(votes)
        for row, unit in enumerate(consensus.units.tolist()):
            if unit in truth:
                confidence.append(consensus.confidence[row])
                right.append(consensus.labels[row] == truth[unit])
    return Outcome(np.array(confidence), np.array(right))


def simulate(design: Design, repeats: int) -> list[Study]:
    rng = np.random.default_rng(0)
    draws = (design.draw(100, rng) for _ in range(repeats))
    return [(votes, dict(enumerate(votes.sets[choice] for choice in truth))) for votes, truth in draws]


def read_crowd(folder: Path, name: str) -> Study:
    with (folder / f"{name}_truth.csv").open(newline="", encoding="utf-8") as file:
        truth = {row["item_id"]: row["label"] for row in csv.DictReader(file)}
    labels = sorted(set(truth.values()))
    votes, units = read_answers(folder / f"{name}_answers.csv", labels)
    return votes, {units[item]: (labels.index(label),) for item, label in truth.items()}


def report(name: str, studies: Sequence[Study]) -> None:
    print(name)
    for method in (majority, dawid_skene):
        outcome = score(method, studies)
        sure = outcome.confidence >= 0.95
        right_when_sure = f"{outcome.right[sure].mean():.3f}" if sure.any() else "none"
        print(
            f"  {method.__name__:12} accuracy {outcome.accuracy:.4f}"
            f"  calibration error {outcome.calibration_error:.3f}"
            f"  confidence 0.95 or more: {sure.mean():.0%} of units, accuracy {right_when_sure}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds crowd/")
    data = parser.parse_args().data
    for name, reference in REFERENCE_ACCURACY.items():
        report(f"{name} (reference {reference})", [read_crowd(data / "crowd", name)])
    for design in SMALL_TEAMS:
        report(f"{design.name}: 100 studies of 100 units", simulate(design, 100))
    votes, _ = Design("large", 200, 3, (1 / 15,) * 15).draw(100_000, np.random.default_rng(0))
    for method in (majority, dawid_skene):
        start = time.process_time()
        method(votes)
        seconds = time.process_time() - start
        print(f"{method.__name__} on 100,000 items, 200 people, 15 labels: {seconds:.2f} CPU-s")


if __name__ == "__main__":
    main()
