"""Learning curves of the loop from label names alone, beside the peer's.

Run: python -m benchmarks.curves DATA_FOLDER
"""

import argparse
import csv
import json
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from learning.arrays import Bools
from learning.codebook import Label, Question
from learning.encoders import default_encoder, load_encoder
from learning.simulation import simulate

HEADLINE_SETS = ("vaccine_stance", "vaccine_concerns", "banking77", "emotion")
LANGUAGES = {"french_sentiment": "fr"}
BUDGETS = (50, 100, 200, 400)


@dataclass(frozen=True)
class Dataset:
    question: Question
    texts: list[str]
    chosen: Bools
    is_test: Bools


def read_dataset(path: Path) -> Dataset:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    answers = [row["label"].split("|") for row in rows]
    names = sorted({name for answer in answers for name in answer})
    labels = tuple(Label(name, id=number) for number, name in enumerate(names, 1))
    return Dataset(
        Question("label", labels, "multi" if max(map(len, answers)) > 1 else "single"),
        [row["text"] for row in rows],
        np.array([[name in answer for name in names] for answer in answers]),
        np.array([row["split"] == "test" for row in rows]),
    )


def measure(path: Path, seeds: int, scratch: Path) -> np.ndarray:
    """(seeds, budgets) macro-F1."""
    data = read_dataset(path)
    encoder = load_encoder(default_encoder(LANGUAGES.get(path.stem, "en")))
    arguments = data.question, data.texts, data.chosen, data.is_test, encoder, BUDGETS
    curves = [simulate(*arguments, seed, folder=scratch / path.stem) for seed in range(seeds)]
    return np.array([[point["macro_f1"] for point in curve] for curve in curves])


def print_row(name: str, cells: Iterable[object]) -> None:
    print(f"| {name} | {' | '.join(map(str, cells))} |", flush=True)


def print_scores(name: str, scores: np.ndarray, peer: np.ndarray | None) -> None:
    """The mean over seeds with its standard error, and the peer's score in brackets."""
    errors = scores.std(axis=0, ddof=1) / np.sqrt(len(scores))
    cells = [f"{mean:.3f} ± {error:.3f}" for mean, error in zip(scores.mean(axis=0), errors, strict=True)]
    if peer is not None:
        cells = [f"{cell} ({score:.3f})" for cell, score in zip(cells, peer, strict=True)]
    print_row(name, cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder with the labelled CSV files and peer_curves.json")
    parser.add_argument("--sets", nargs="+", default=HEADLINE_SETS, help="file names, without .csv")
    parser.add_argument("--seeds", type=int, default=5, help="at least 2")
    parser.add_argument("--scratch", type=Path, default=Path(tempfile.gettempdir()) / "goldloop-curves")
    options = parser.parse_args()
    if options.seeds < 2:
        parser.error("a standard error needs at least 2 seeds")
    # At each point, the better of the peer's strategies.
    peers = {
        name: np.array([max(curve[str(budget)] for curve in curves.values()) for budget in BUDGETS])
        for name, curves in json.loads((options.data / "peer_curves.json").read_text()).items()
    }

    print_row("Labels", BUDGETS)
    print_row("---", ["---"] * len(BUDGETS))
    scores = {}
    for name in options.sets:
        scores[name] = measure(options.data / f"{name}.csv", options.seeds, options.scratch)
        print_scores(name, scores[name], peers.get(name))
    peer_mean = np.mean([peers[name] for name in scores], axis=0) if scores.keys() <= peers.keys() else None
    print_scores("mean", np.mean(list(scores.values()), axis=0), peer_mean)


if __name__ == "__main__":
    main()
