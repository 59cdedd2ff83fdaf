"""Coverage of the prevalence intervals on generated corpora, under the designs that are hard to get right.

Run: python -m benchmarks.prevalence_designs
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from analysis.arrays import Bools, Floats, Ints
from analysis.design import Design, Wave, size_classes, weigh
from analysis.prevalence import Evidence, shares
from benchmarks.datasets import print_header, print_row
from learning.sampling import draw_at_random, group_inclusion

NONE = np.empty(0, np.int64)


@dataclass(frozen=True)
class Case:
    share: float = 0.3
    skill: float = 2.0
    """How far apart the model puts the two classes, in standard deviations."""
    sample: int = 200
    texts: int = 3000
    design: str = "tests"
    repeats: str = ""
    applies: float = 1
    part: float = 1
    """The share of the corpus that the estimate is for. The model errs more there."""
    disputed: float = 0
    """The share of sampled cases of the label that are left in dispute."""


CASES = {
    "Test draws": Case(),
    "A useless model": Case(skill=0),
    "A nearly perfect model": Case(skill=5),
    "A label of 2%": Case(share=0.02),
    "A label of 0.5%, nearly perfect model": Case(share=0.005, skill=5),
    "A sample of 30": Case(sample=30),
    "Half of the corpus sampled": Case(texts=400, design="rounds"),
    "A search for the label between two random rounds": Case(share=0.1, design="rounds"),
    "An import of other texts between two random rounds": Case(design="import"),
    "The label's texts repeated 5 times": Case(repeats="fivefold"),
    "20 of its texts repeated 100 times": Case(repeats="viral"),
    "Repeats by a power law": Case(repeats="zipf"),
    "The same, in an imported sample of rows": Case(repeats="zipf", design="rows"),
    "A twentieth of the corpus, where the model errs more": Case(part=0.05),
    "A question that applies to 30%": Case(applies=0.3),
    "A quarter of the label's cases disputed": Case(disputed=0.25),
}


def scores_for(labels: Bools, skill: float, rng: np.random.Generator) -> Floats:
    """A model that overrates the label, as one tuned for macro-F1 does."""
    prior = logit(np.clip(labels.mean(), 0.001, 0.999)) + 0.7
    return np.asarray(expit(prior + skill * (skill * (labels - 0.5) + rng.normal(size=len(labels)))))


def simple_design(texts: int, size: int, rng: np.random.Generator) -> tuple[Design, Ints]:
    drawn, ones = np.sort(rng.choice(texts, size, replace=False)), np.ones(texts, np.int64)
    wave = Wave(drawn, np.ones(size), texts, ones > 0, NONE, NONE)
    return weigh([wave], ones, 0 * ones, np.isin(np.arange(texts), drawn)), drawn


def _waves(case: Case, labels: Bools, sizes: Ints, rng: np.random.Generator) -> tuple[list[Wave], Bools]:
    everything, reserved = np.ones(case.texts, bool), rng.random(case.texts) < 0.2
    observed, waves = ~everything, []
    if case.design == "rows":
        drawn = np.unique(rng.choice(np.repeat(np.arange(case.texts), sizes), case.sample, replace=False))
        chances = np.array([group_inclusion(size, case.sample, sizes.sum()) for size in sizes[drawn]])
        observed[drawn] = True
        return [Wave(drawn, chances, case.texts, everything, NONE, NONE)], observed
    stages = {"tests": [case.texts], "rounds": [case.texts] * 2, "import": [case.texts // 2, case.texts]}[
        case.design
    ]
    for number, size in enumerate(stages):
        for is_test, share in ((True, 1),) if case.design == "tests" else ((True, 0.2), (False, 0.8)):
            side = reserved == is_test
            earlier, pool = np.flatnonzero(side & observed), np.flatnonzero((side & ~observed)[:size])
            wanted = round(share * case.sample / len(stages))
            drawn, chances = draw_at_random(pool, earlier, stages[:number], wanted, rng)
            taken = (everything, earlier, NONE) if is_test else (side, NONE, earlier)
            waves.append(Wave(drawn, chances, size, *taken))
            observed[drawn] = True
        if case.design == "rounds" and not number:
            observed |= labels & ~reserved & (rng.random(case.texts) < 0.7)
    return waves, observed


def simulate(case: Case, runs: int, seed: int = 0) -> tuple[float, float, float]:
    """Coverage, mean width and bias, on one corpus with a new reserve and new draws each time."""
    rng = np.random.default_rng(seed)
    is_later = (np.arange(case.texts) >= case.texts // 2) & (case.design == "import")
    asked = rng.random(case.texts) < case.applies
    labels = asked & (rng.random(case.texts) < np.where(is_later, 2, 1) * case.share)
    sizes = np.ones(case.texts, np.int64)
    if case.repeats == "zipf":
        sizes = np.minimum(rng.zipf(np.where(labels, 2.0, 2.6)), 300)
    elif case.repeats:
        sizes[np.flatnonzero(labels)[: 20 if case.repeats == "viral" else None]] = (
            100 if case.repeats == "viral" else 5
        )
    applies = scores_for(asked, case.skill, rng) if case.applies < 1 else np.ones(case.texts)
    predicted = np.column_stack([scores_for(labels, case.skill, rng) * applies, applies])
    mass = sizes * (np.arange(case.texts) < case.part * case.texts)
    if case.part < 1:
        predicted[(mass > 0) & (rng.random(case.texts) < 0.25), 0] = 0.9
    known, truth, found = np.column_stack([labels, asked]) * 1.0, mass @ labels / (mass @ asked), []
    for _ in range(runs):
        waves, observed = _waves(case, labels, sizes, rng)
        design = weigh(
            waves, sizes, size_classes(sizes, sizes, sum(len(wave.drawn) for wave in waves)), observed
        )
        gold, least, most = (known[observed] for _ in range(3))
        is_open = labels[observed] & (rng.random(observed.sum()) < case.disputed)
        gold[is_open, 0], least[is_open, 0] = 0.5, 0
        evidence = Evidence(design, predicted, np.flatnonzero(observed), gold, least, most).tuned(sizes)
        found.append([each[0, 0] for each in shares(evidence, csr_array(mass[None] * 1.0))[:3]])
    value, low, high = np.array(found).T
    return (
        float(np.mean((low <= truth + 1e-12) & (truth <= high + 1e-12))),
        float(np.mean(high - low)),
        float(value.mean() - truth),
    )


def main() -> None:
    print_header(["Case", "Coverage", "Width (points)", "Bias (points)"])
    for name, case in CASES.items():
        coverage, width, bias = np.mean([simulate(case, 100, seed) for seed in range(10)], axis=0)
        print_row([name, f"{coverage:.1%}", f"{100 * width:.1f}", f"{100 * bias:+.1f}"])


if __name__ == "__main__":
    main()
