"""Learning curves of the loop from label names alone, beside the peer's.

Run: python -m benchmarks.curves DATA_FOLDER
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.curve_figure import curves_svg
from benchmarks.datasets import Dataset, data_parser, print_header, print_row, read_dataset
from benchmarks.peer_recipe import peer_curve
from learning.arrays import Floats
from learning.simulation import simulate

HEADLINE_SETS = ("vaccine_stance", "vaccine_concerns", "banking77", "emotion")
CHECK_SETS = ("climate_stance", "climate_ads", "french_sentiment", "vaccine_concerns_multilabel")
BUDGETS = (50, 100, 200, 400)


def measure(data: Dataset, seeds: int, budgets: Sequence[int] = BUDGETS, strategy: str = "auto") -> Floats:
    """(seeds, budgets, 2): macro-F1 and calibration error."""
    arguments = data.question, data.texts, data.chosen, data.is_test, data.encoder, budgets
    curves = [simulate(*arguments, seed, folder=data.folder, strategy=strategy) for seed in range(seeds)]
    return np.array([[[point["macro_f1"], point["calibration_error"]] for point in each] for each in curves])


def peer_scores(data: Dataset, seeds: int, recorded: Mapping[str, dict[str, dict[str, float]]]) -> Floats:
    """At each budget, the better of the peer's two strategies."""
    if data.name in recorded:
        curves = [[curve[str(budget)] for budget in BUDGETS] for curve in recorded[data.name].values()]
        return np.asarray(np.max(curves, axis=0))
    embeddings = data.corpus().embeddings.astype(np.float32)
    runs = [
        [peer_curve(data, embeddings, BUDGETS, seed, ties) for seed in range(seeds)] for ties in (False, True)
    ]
    return np.asarray(np.array(runs, float).mean(axis=1).max(axis=0))


def print_scores(name: str, scores: Floats, peer: Floats) -> None:
    """The mean over seeds with its standard error, and the peer's score in brackets."""
    f1, calibration = scores[..., 0], scores[:, -1, 1].mean()
    points = zip(f1.mean(axis=0), f1.std(axis=0, ddof=1) / np.sqrt(len(f1)), peer, strict=True)
    cells = [f"{mean:.3f} ± {error:.3f} ({other:.3f})" for mean, error, other in points]
    print_row([name, *cells, f"{calibration:.3f}"])


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sets", nargs="+", help="file names, without .csv")
    parser.add_argument("--seeds", type=int, default=5, help="at least 2")
    parser.add_argument("--figure", type=Path, help="write the curves to this SVG file")
    options = parser.parse_args()
    if options.seeds < 2:
        parser.error("a standard error needs at least 2 seeds")
    recorded = json.loads((options.data / "peer_curves.json").read_text())
    panels = {}
    for names in [options.sets] if options.sets else [HEADLINE_SETS, CHECK_SETS]:
        print_header(["Labels", *BUDGETS, f"Calibration error at {BUDGETS[-1]}"])
        ours, peers = [], []
        for name in names:
            data = read_dataset(options.data, name)
            ours.append(measure(data, options.seeds))
            peers.append(peer_scores(data, options.seeds, recorded))
            print_scores(name, ours[-1], peers[-1])
            panels[name] = ours[-1][..., 0].mean(axis=0), peers[-1]
        print_scores("mean", np.mean(ours, axis=0), np.mean(peers, axis=0))
        print(f"\nMean up to {BUDGETS[2]} labels: {np.array(ours)[..., :3, 0].mean():.3f}")
    if options.figure:
        options.figure.write_text(curves_svg(BUDGETS, panels), encoding="utf-8")


if __name__ == "__main__":
    main()
