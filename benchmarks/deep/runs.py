"""Training a model and scoring it on a test split, as all the deep benchmarks do."""

import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.datasets import Dataset
from learning.arrays import Bools, Rows
from learning.codebook import Question
from learning.decision import decide
from learning.evaluation import macro_f1
from learning.gold import Gold
from learning.models import Settings, Task, Trained, train
from learning.models.comparison import paired_test


class Timed(NamedTuple):
    trained: Trained
    seconds: float
    """CPU seconds, with loading the base and scoring the corpus."""


def timed_run(name: str, task: Task, warm_start: Path | None = None, **settings: Any) -> Timed:
    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        trained = train(name, task, Settings(**settings), Path(folder), warm_start=warm_start)
    return Timed(trained, time.process_time() - started)


def drawn(data: Dataset, labels: int | None, seed: int) -> Rows:
    """Training rows at random. With one seed, a larger draw holds the smaller ones."""
    return np.random.default_rng(seed).permutation(np.flatnonzero(~data.is_test))[:labels]


def task_of(data: Dataset, rows: Rows, **more: Any) -> Task:
    gold = {data.question.id: Gold(rows, data.chosen[rows])}
    return Task([data.question], data.corpus(), data.encoder, gold, trainable=~data.is_test, **more)


def predicted(data: Dataset, trained: Trained) -> Bools:
    return decide(data.question, trained.probabilities[data.question.id][data.is_test])


def mean_f1(truth: Bools, runs: Sequence[Bools]) -> str:
    """With the range over seeds, where there are several."""
    scores = np.array([macro_f1(truth, each) for each in runs], float)
    return f"{scores.mean():.3f}" + (f" ({scores.min():.3f} to {scores.max():.3f})" if len(runs) > 1 else "")


def difference(question: Question, truth: Bools, runs: Sequence[Bools], baseline: Sequence[Bools]) -> str:
    test: Mapping[str, float] = paired_test(question, truth, runs, baseline, np.random.default_rng(0))[
        "macro_f1"
    ]
    return f"{test['value']:+.3f} ({test['low']:+.3f} to {test['high']:+.3f}), p = {test['p_value']:.2g}"
