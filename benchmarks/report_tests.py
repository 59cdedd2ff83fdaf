"""How often each of the reports' tests raises an alarm on noise, and finds a planted effect.

Run: python -m benchmarks.report_tests
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.signal import lfilter

from analysis import attitude_change, trends
from analysis.association import associate
from analysis.contrasts import Comparer
from analysis.granger import granger
from analysis.prevalence import Evidence
from benchmarks.datasets import print_header, print_row
from benchmarks.prevalence_designs import scores_for, simple_design

Trial = Callable[[np.random.Generator, bool], float]
"""Gives a p-value, on noise or with the effect planted."""
TEXTS, SAMPLE = 3000, 400


def _evidence(labels, errs_more, rng, is_corrected=True) -> Evidence:
    """The classifier adds false cases where it `errs_more`."""
    scores = scores_for(labels, 2, rng)
    scores = np.where(rng.random(len(labels)) < 0.25 * errs_more, 0.9, scores)
    if not is_corrected:
        return Evidence.at_face_value(np.column_stack([scores > 0.5, np.ones(len(labels))]))
    design, rows = simple_design(len(labels), SAMPLE, rng)
    gold = np.column_stack([labels, np.ones(len(labels))])[rows]
    predicted = np.column_stack([scores, np.ones(len(labels))])
    return Evidence(design, predicted, rows, gold, gold, gold).tuned(np.ones(len(labels), np.int64))


def groups(rng, planted, share=0.3, funders=TEXTS, smaller=0.5, is_corrected=True) -> float:
    clusters = np.arange(TEXTS) % funders
    is_first = clusters < smaller * funders
    own = rng.beta(8 * share, 8 * (1 - share), funders)[clusters]
    labels = rng.random(TEXTS) < own + 0.2 * planted * is_first
    comparer = Comparer(_evidence(labels, is_first, rng, is_corrected), np.arange(TEXTS), clusters)
    contrast = comparer.compare(is_first * 1.0, ~is_first * 1.0)
    return float(contrast.p[0]) if contrast else 1.0


def audiences(rng, planted) -> float:
    clusters, labels = np.arange(TEXTS) % 100, rng.random(TEXTS) < 0.3
    women = np.clip(rng.beta(4, 4, TEXTS) + 0.1 * planted * labels, 0, 1)
    impressions = rng.lognormal(0, 1, TEXTS)
    comparer = Comparer(_evidence(labels, women, rng), np.arange(TEXTS), clusters)
    contrast = comparer.compare(impressions * women, impressions * (1 - women))
    return float(contrast.p[0]) if contrast else 1.0


def chi_square(rng, planted, labels=(4, 3), funders=SAMPLE) -> float:
    clusters, both = np.arange(SAMPLE) % funders, []
    for count in labels:
        tastes = rng.dirichlet(10 / np.arange(1, count + 1), funders)[clusters]
        both.append((tastes.cumsum(axis=1) < rng.random((SAMPLE, 1))).sum(axis=1))
    both[1] = np.where(planted & (rng.random(SAMPLE) < 0.3), both[0] % labels[1], both[1])
    found = associate(both[0], both[1], rng.choice([1.0, 1.0, 3.0], SAMPLE), clusters)
    return found.p if found else 1.0


def peaks(rng, planted) -> float:
    weeks = np.arange(TEXTS) % 12
    labels = rng.random(TEXTS) < 0.3 + 0.35 * planted * (weeks == 3)
    evidence = _evidence(labels, weeks == 7, rng)
    hits = np.bincount(weeks, evidence.predicted[:, 0] > 0.4)
    comparer = Comparer(evidence, np.arange(TEXTS), np.arange(TEXTS))
    own = (weeks == each.period for each in trends.extremes(hits, np.bincount(weeks) * 1.0, 1))
    contrasts = (comparer.compare(each * 1.0, ~each * 1.0) for each in own)
    return min((12 * float(contrast.p[0]) for contrast in contrasts if contrast), default=1.0)


def series(rng, planted, memory=0.6, rhythm=0.0, is_corrected=False) -> float:
    days = np.arange(300)
    outside, own = (
        lfilter([1], [1, -memory], rng.normal(size=len(days))) + rhythm * (days % 7 < 2) for _ in "ab"
    )
    own += planted * 0.5 * np.roll(outside, 2)
    if is_corrected:
        on = np.arange(TEXTS) % len(days)
        labels = rng.random(TEXTS) < 0.3 + planted * 0.2 * np.roll(outside, 2)[on]
        evidence = _evidence(labels, 2.0 * (np.roll(outside, 2)[on] > 0), rng)
        own = np.bincount(on, evidence.corrected[:, 0])
    found = granger(own, outside, 7, days % 7)
    return min(test.adjusted_p for test in found.forward + found.backward) if found else 1.0


def spikes(rng, planted) -> float:
    """A few large ads, in the months when the outside series swings most."""
    is_wild = np.arange(300) >= 240
    own = rng.lognormal(0, 1, 300) * (rng.random(300) < np.where(is_wild, 0.5, 0.1))
    outside = rng.normal(size=300) * np.where(is_wild, 5, 1) + planted * 5 * np.roll(own, 2)
    found = granger(own, outside, 7)
    return min(test.adjusted_p for test in found.forward + found.backward) if found else 1.0


def mean_change(rng, planted) -> float:
    leaning = rng.beta(2, 2, 150)
    before, after = (
        rng.binomial(5, np.minimum(leaning + shift, 1)) / 2.5 - 1 for shift in (0, 0.1 * planted)
    )
    return attitude_change.mean_change(before, after)[1] or 1.0


def models(rng, planted) -> float:
    features = rng.poisson(2, (120, 5)) * 1.0
    moves = np.digitize(rng.normal(size=120) + planted * (features[:, 0] - 2), [-0.3, 0.3])
    return min(score.adjusted_p or 1.0 for score in attitude_change.compare_models(features, moves)[1:])


TRIALS: dict[str, tuple[Trial, int]] = {
    "Two groups, counting predictions": (partial(groups, is_corrected=False), 200),
    "Two groups": (groups, 1000),
    "Two groups of 10 funders": (partial(groups, funders=20), 1000),
    "A label of 4%, in a tenth of the items": (partial(groups, share=0.04, smaller=0.1), 1000),
    "Audiences, by impressions": (audiences, 1000),
    "Chi-square, 4 by 3 labels": (chi_square, 1000),
    "Chi-square, 15 by 7 labels, 25 funders": (partial(chi_square, labels=(15, 7), funders=25), 1000),
    "Peaks and troughs": (peaks, 500),
    "Granger": (series, 300),
    "Granger, random walks with a weekly rhythm": (partial(series, memory=1, rhythm=3), 300),
    "Granger, sparse and spiky series": (spikes, 300),
    "Granger, corrected series": (partial(series, is_corrected=True), 300),
    "Mean change of attitude": (mean_change, 1000),
    "Best model against the baseline": (models, 30),
}


def alarm_rate(trial: Trial, runs: int, planted: bool) -> float:
    rng = np.random.default_rng(0)
    return float(np.mean([trial(rng, planted) < 0.05 for _ in range(runs)]))


def main() -> None:
    print_header(["Test", "Runs", "False alarms", "Planted effect found"])
    for name, (trial, runs) in TRIALS.items():
        print_row(
            [name, runs, f"{alarm_rate(trial, runs, False):.1%}", f"{alarm_rate(trial, runs // 5, True):.0%}"]
        )


if __name__ == "__main__":
    main()
