"""Scores a model on the test set or, while there is none, on gold that it did not train on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from annotation.codebooks.choices import pack_set
from annotation.loop.learner import Learner
from learning import diagnostics
from learning.arrays import Floats
from learning.codebook import Question
from learning.decision import decide
from learning.gold import Gold

MOST_DOUBTED = 200


class Outcome(NamedTuple):
    """What a model makes of one question."""

    question: Question
    probabilities: Floats
    unseen: Gold
    """Training gold for which `held_out` has probabilities that owe nothing to the row's own label."""
    held_out: Floats


def scored(learner: Learner, outcomes: Sequence[Outcome], fallback: str) -> dict[str, Any]:
    """A model's `results` and `analysis`. `fallback` names the method that stands in for a test set."""
    each = {outcome.question.id: _score(learner, outcome, fallback) for outcome in outcomes}
    return {
        "results": {question: results for question, (results, _) in each.items()},
        "analysis": {question: analysis for question, (_, analysis) in each.items()},
    }


def _score(learner: Learner, outcome: Outcome, fallback: str) -> tuple[dict[str, Any], dict[str, Any]]:
    from learning.evaluation import evaluate

    snapshot, (question, probabilities, unseen, held_out) = learner.snapshot, outcome
    test = snapshot.test[question.id]
    is_tested = len(test.rows) > 0
    truth, guessed = (test, probabilities[test.rows]) if is_tested else (unseen, held_out)
    predicted, on_unseen = decide(question, guessed), decide(question, held_out)
    doubted = diagnostics.doubted(question, unseen.chosen, held_out, on_unseen)[:MOST_DOUBTED]
    ids = np.array([label.id for label in question.labels])
    results = evaluate(question, truth.chosen, predicted, np.random.default_rng(0)) | {
        "method": "test" if is_tested else fallback,
        "scored_items": len(truth.rows),
        "test_items": len(test.rows),
        "training_items": len(snapshot.training[question.id].rows),
        "disputed_test_items": snapshot.disputed_tests[question.id],
        "calibration": diagnostics.reliability(question, truth.chosen, guessed),
        "confusion": None if question.kind == "multi" else diagnostics.confusion(truth.chosen, predicted),
        # (group, the labels that the model would give it)
        "doubted": [(int(unseen.rows[row]), ids[on_unseen[row]].tolist()) for row in doubted],
    }
    groups = truth.rows.tolist()
    lengths = np.array([len(learner.corpus.texts[group]) for group in groups], np.int64)
    analysis = {
        "roc": diagnostics.roc(question, truth.chosen, guessed),
        "length_effect": diagnostics.length_effect(question, lengths, truth.chosen, predicted),
        "guesses": {group: pack_set(ids[row].tolist()) for group, row in zip(groups, predicted, strict=True)},
    }
    return results, analysis
