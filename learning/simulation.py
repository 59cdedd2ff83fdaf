"""Replays the loop on a labelled file, with the file's labels as the annotators' answers."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from learning.arrays import Bools, Rows
from learning.classifier import fit
from learning.codebook import Question
from learning.corpus import build_corpus
from learning.decision import decide
from learning.diagnostics import reliability
from learning.diversity import without
from learning.encoders import Encoder
from learning.errors import LearningError
from learning.evaluation import accuracy, macro_f1
from learning.gold import Gold
from learning.progress import Progress, report_part
from learning.selection import NEEDS_MODEL, STRATEGIES, Situation, auto
from learning.weak import weak_labels

BATCH = 50


def simulate(
    question: Question,
    texts: Sequence[str],
    chosen: Bools,
    is_test: Bools,
    encoder: Encoder,
    budgets: Sequence[int],
    seed: int,
    progress: Progress | None = None,
    folder: Path | None = None,
    strategy: str = "auto",
) -> list[dict[str, Any]]:
    """One point for each distinct budget, in rising order. `seconds` is the total so far, with encoding."""
    pool: Rows = np.flatnonzero(~is_test)
    if not len(pool) or not is_test.any():
        raise LearningError("A simulation needs both training rows to draw from and test rows to score on.")
    if not budgets or min(budgets) < 1:
        raise LearningError("Give one or more budgets, each of at least one label.")
    if strategy != "auto" and strategy not in STRATEGIES:
        raise LearningError(f"There is no strategy '{strategy}'. Choose from auto, {', '.join(STRATEGIES)}.")
    stops = sorted({min(int(budget), len(pool)) for budget in budgets})
    steps = len(texts) + stops[-1]
    started = time.perf_counter()
    corpus = build_corpus(texts, encoder, folder, report_part(progress, 0, len(texts), steps))
    report = report_part(progress, len(texts), stops[-1], steps)
    rng = np.random.default_rng(seed)

    weak = weak_labels(question, corpus, encoder)
    labelled = pool[:0]
    situation = Situation(corpus.vectors, [question], weak={question.id: weak})
    curve = []
    for stop in stops:
        while len(labelled) < stop:
            is_auto = strategy == "auto" or (strategy in NEEDS_MODEL and not len(labelled))
            select = STRATEGIES[auto(situation) if is_auto else strategy]
            batch = select(situation, pool, min(BATCH, stop - len(labelled)), rng)
            labelled, pool = np.concatenate([labelled, batch]), without(pool, batch)
            gold = Gold(labelled, chosen[labelled])
            probabilities = fit(question, corpus, encoder, gold, weak, ~is_test).probabilities
            situation = replace(
                situation, probabilities={question.id: probabilities}, gold={question.id: gold}
            )
            report(len(labelled), stops[-1])
        on_test = situation.probabilities[question.id][is_test]
        predicted = decide(question, on_test)
        curve.append(
            {
                "labels": len(labelled),
                "macro_f1": macro_f1(chosen[is_test], predicted),
                "accuracy": accuracy(chosen[is_test], predicted),
                "calibration_error": reliability(question, chosen[is_test], on_test)["error"],
                "seconds": round(time.perf_counter() - started, 3),
            }
        )
    return curve
