"""Agreement: reference values, cost beside krippendorff, and simulated coverage of the intervals.

Run as `python -m benchmarks.agreement DATA_FOLDER`.
"""

import argparse
import csv
import time
import tracemalloc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import krippendorff
import numpy as np

from analysis.agreement import agreement, label_agreement, pair_agreement
from analysis.arrays import Floats, Ints
from analysis.estimate import Estimate
from analysis.votes import Kind, Votes

MEASURES = ("aoa", "cohen", "fleiss", "krippendorff", "gwet")
POPULATION_UNITS = 400_000


@dataclass(frozen=True)
class Design:
    """A simulated study. People differ in skill and in the labels that they guess; units in difficulty."""

    name: str
    people: int
    overlap: int
    shares: tuple[float, ...]
    kind: Kind = "single"
    skill: float = 0.75
    gaps: float = 0.0
    # A new team takes over after this many units.
    batch: int = POPULATION_UNITS

    def draw(self, unit_count: int, rng: np.random.Generator) -> tuple[Votes, Ints]:
        """The answers, and the true choice of each unit."""
        teams = rng.random((unit_count, self.people), dtype=np.float32).argpartition(self.overlap - 1)
        kept = rng.random(unit_count * self.overlap) >= self.gaps
        people = teams[:, : self.overlap].ravel()[kept]
        units = np.repeat(np.arange(unit_count), self.overlap)[kept]
        knows = np.linspace(0.75, 1.25, self.people)[people] * rng.uniform(0.25, 1.75, unit_count)[units]
        knows = 1 - (1 - self.skill) * knows
        people += self.people * (units // self.batch)
        count = len(self.shares)
        if self.kind == "multi":
            true_sets = rng.random((unit_count, count)) < self.shares
            guesses = rng.random((len(units), count)) < self.shares
            given = np.where(rng.random(guesses.shape) < knows[:, None], true_sets[units], guesses)
            codes = np.concatenate([true_sets, given]) @ (1 << np.arange(count))
            distinct, choices = np.unique(codes, return_inverse=True)
            sets = [tuple(label for label in range(count) if code >> label & 1) for code in distinct.tolist()]
            return Votes(units, people, choices[unit_count:], sets, count, "multi"), choices[:unit_count]
        truth = rng.choice(count, unit_count, p=self.shares)
        if self.kind == "ordinal":
            slips = rng.normal(0.5 * (people % 2), 1.5, len(units))
            guessed = np.clip(np.rint(truth[units] + slips), 0, count - 1).astype(np.int64)
        else:
            habit = rng.random(len(units)) < 0.1
            guessed = np.where(habit, people % count, rng.choice(count, len(units), p=self.shares))
        choices = np.where(rng.random(len(units)) < knows, truth[units], guessed)
        return Votes(units, people, choices, [(label,) for label in range(count)], count, self.kind), truth


EVEN = (0.4, 0.35, 0.25)
SCALE = (0.1, 0.2, 0.35, 0.25, 0.1)
TOPICS = (0.4, 0.3, 0.2, 0.2)
DESIGNS = (
    Design("2 people", 2, 2, EVEN),
    Design("2 people, low agreement", 2, 2, EVEN, skill=0.55),
    Design("2 people, high agreement", 2, 2, EVEN, skill=0.93),
    Design("2 people, skewed", 2, 2, (0.9, 0.1)),
    Design("5 people, gaps", 5, 5, EVEN, gaps=0.35),
    Design("5 people, gaps, skewed", 5, 5, (0.8, 0.12, 0.08), gaps=0.35),
    Design("8 people", 8, 8, EVEN),
    Design("teams of 8, 40 units each", 8, 8, EVEN, batch=40),
    Design("3 of 20 people", 20, 3, EVEN),
    Design("2 people, ordinal", 2, 2, SCALE, "ordinal", skill=0.55),
    Design("5 people, gaps, ordinal", 5, 5, SCALE, "ordinal", skill=0.55, gaps=0.35),
    Design("2 people, multi", 2, 2, TOPICS, "multi"),
    Design("5 people, gaps, multi", 5, 5, TOPICS, "multi", gaps=0.35),
)


def read_answers(path: Path, labels: Sequence[str], kind: Kind = "single") -> tuple[Votes, dict[str, int]]:
    """The votes in a table of answers, and the unit of each item id."""
    units: dict[str, int] = {}
    people: dict[str, int] = {}
    with path.open(newline="", encoding="utf-8") as file:
        answers = [
            (
                units.setdefault(row["item_id"], len(units)),
                people.setdefault(row["annotator"], len(people)),
                (labels.index(row["label"]),),
            )
            for row in csv.DictReader(file)
        ]
    return Votes.from_answers(answers, len(labels), kind), units


def question_estimates(votes: Votes) -> dict[str, Estimate]:
    return {name: value for name, value in vars(agreement(votes)).items() if isinstance(value, Estimate)}


def rarest_label_estimates(votes: Votes) -> dict[str, Estimate]:
    rarest = label_agreement(votes)[-1]
    return {name: getattr(rarest, name) for name in (*MEASURES, "specific")}


def coverage(
    design: Design,
    sizes: Sequence[int],
    repeats: int,
    measure: Callable[[Votes], dict[str, Estimate]] = question_estimates,
    population: int = POPULATION_UNITS,
) -> dict[int, dict[str, float]]:
    """By size and measure, the share of intervals that hold the value of a very large study."""
    rng = np.random.default_rng(list(design.name.encode()))
    truth = measure(replace(design, batch=population).draw(population, rng)[0])
    shares = {}
    for size in sizes:
        studies = [measure(design.draw(size, rng)[0]) for _ in range(repeats)]
        shares[size] = {
            name: _share_holding([study[name] for study in studies], true) for name, true in truth.items()
        }
    return shares


def _share_holding(estimates: list[Estimate], true: Estimate) -> float:
    bounds = np.array([(each.low, each.high) for each in estimates if each.low is not None])
    return float(np.mean((bounds[:, 0] <= true.value) & (true.value <= bounds[:, 1])))


def as_matrix(votes: Votes) -> Floats:
    """People by units, with NaN for a gap, as krippendorff takes it."""
    matrix = np.full((votes.people.max() + 1, votes.units.max() + 1), np.nan)
    matrix[votes.people, votes.units] = votes.choices
    return matrix


def report_references(data: Path) -> None:
    path, labels = data / "climate_stance_answers.csv", ("disagrees", "neutral", "agrees")
    nominal, ordinal = (agreement(read_answers(path, labels, kind)[0]) for kind in ("single", "ordinal"))
    print(f"Climate stance: {nominal.unanimous} of {nominal.items} items unanimous")
    figures = {name: getattr(nominal, name) for name in MEASURES} | {"ordinal alpha": ordinal.krippendorff}
    for name, estimate in figures.items():
        print(f"  {name:14} {estimate.value:.6f}  [{estimate.low:.3f}, {estimate.high:.3f}]")


def _report_cost(name: str, work: Callable[[], object]) -> None:
    seconds = []
    for _ in range(3):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    # Tracing slows the work down, so memory has its own run.
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"  {name:44} {np.median(seconds):6.2f} CPU-s {peak / 1e6:6.0f} MB")


def report_speed() -> None:
    rng = np.random.default_rng(0)
    for overlap in (3, 10):
        votes, _ = Design("large", 200, overlap, (1 / 15,) * 15).draw(100_000, rng)
        print(f"100,000 items, 200 people, 15 labels, {overlap} answers an item")
        reference = partial(krippendorff.alpha, as_matrix(votes), level_of_measurement="nominal")
        _report_cost("krippendorff.alpha, no interval", reference)
        _report_cost("agreement", partial(agreement, votes))
        _report_cost("label_agreement", partial(label_agreement, votes))
        _report_cost("pair_agreement", partial(pair_agreement, votes))
    votes, _ = Design("sets", 200, 3, (0.2,) * 15, "multi").draw(100_000, rng)
    print(f"100,000 items, 200 people, {len(np.unique(votes.choices)):,} distinct label sets")
    _report_cost("agreement", partial(agreement, votes))
    print("200 items, each answered by 400 people")
    _report_cost("pair_agreement", partial(pair_agreement, Design("all", 400, 400, EVEN).draw(200, rng)[0]))


def report_coverage(repeats: int, measure: Callable[[Votes], dict[str, Estimate]]) -> None:
    print(f"Coverage in percent, {repeats:,} studies a row")
    cells = []
    for design in DESIGNS:
        for size, shares in coverage(design, (50, 150, 500), repeats, measure).items():
            figures = "  ".join(f"{name} {100 * share:.1f}" for name, share in shares.items())
            print(f"  {design.name:25} {size:4}  {figures}", flush=True)
            cells += shares.values()
    below, above = sum(cell < 0.93 for cell in cells), sum(cell > 0.97 for cell in cells)
    print(f"  {len(cells)} cells: mean {np.mean(cells):.1%}, from {min(cells):.1%} to {max(cells):.1%}")
    print(f"  {below} below 93%, {above} above 97%")


def main() -> None:
    parts = ["references", "speed", "coverage", "label-coverage"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds climate_stance_answers.csv")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--repeats", type=int, default=2000, help="simulated studies per design and size")
    options = parser.parse_args()
    if "references" in options.parts:
        report_references(options.data)
    if "speed" in options.parts:
        report_speed()
    if "coverage" in options.parts:
        report_coverage(options.repeats, question_estimates)
    if "label-coverage" in options.parts:
        report_coverage(options.repeats, rarest_label_estimates)


if __name__ == "__main__":
    main()
