"""small-text's recipe: balanced logistic regression (C = 10) on frozen embeddings, from a random start."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.datasets import Dataset
from learning.arrays import Bools, Floats
from learning.diversity import without
from learning.evaluation import macro_f1
from learning.simulation import BATCH


def peer_curve(
    data: Dataset, embeddings: Floats, budgets: Sequence[int], seed: int, breaking_ties: bool
) -> list[float | None]:
    pool = np.random.default_rng(seed).permutation(np.flatnonzero(~data.is_test))
    labelled, curve = pool[:0], []
    is_multi = data.question.kind == "multi"
    while len(labelled) < max(budgets):
        labelled, pool = np.concatenate([labelled, pool[:BATCH]]), without(pool, pool[:BATCH])
        probabilities = _probabilities(embeddings[labelled], data.chosen[labelled], embeddings, is_multi)
        if len(labelled) in budgets:
            test = probabilities[data.is_test]
            predicted = test >= (0.5 if is_multi else test.max(axis=1, keepdims=True))
            curve.append(macro_f1(data.chosen[data.is_test], predicted))
        if breaking_ties:
            top_two = np.sort(probabilities[pool], axis=1)[:, -2:]
            pool = pool[np.argsort(top_two[:, 1] - top_two[:, 0], kind="stable")]
    return curve


def _probabilities(known: Floats, chosen: Bools, embeddings: Floats, is_multi: bool) -> Floats:
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=1000)
    probabilities = np.zeros((len(embeddings), chosen.shape[1]))
    seen = np.flatnonzero(chosen.any(axis=0))
    if is_multi:
        for column in seen:
            probabilities[:, column] = model.fit(known, chosen[:, column]).predict_proba(embeddings)[:, 1]
    else:
        probabilities[:, seen] = model.fit(known, chosen.argmax(axis=1)).predict_proba(embeddings)
    return probabilities
