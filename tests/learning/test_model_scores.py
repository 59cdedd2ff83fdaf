import json

import numpy as np
import pytest
from sklearn import metrics

from learning.evaluation import evaluate, macro_f1
from tests.learning.samples import question_of

QUESTION = question_of("a", "b", "c", "d")
ONE_HOT = np.eye(4, dtype=bool)


def scored(truth, predicted, question=QUESTION):
    return json.loads(
        json.dumps(evaluate(question, truth, predicted, np.random.default_rng(0)), allow_nan=False)
    )


@pytest.mark.parametrize("seed", range(5))
def test_single_label_equals_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth, predicted = rng.integers(2, size=30), rng.integers(3, size=30)
    scores = scored(ONE_HOT[truth], ONE_HOT[predicted])
    assert scores["macro_f1"]["value"] == pytest.approx(metrics.f1_score(truth, predicted, average="macro"))
    assert scores["accuracy"]["value"] == pytest.approx(metrics.accuracy_score(truth, predicted))
    expected = metrics.precision_recall_fscore_support(truth, predicted, labels=[0, 1])
    for key, values in zip(("precision", "recall", "f1", "support"), expected, strict=True):
        assert [label[key] for label in scores["labels"][:2]] == pytest.approx(values)
    assert scores["labels"][2:] == [
        {"support": 0, "precision": 0, "recall": None, "f1": 0},
        {"support": 0, "precision": None, "recall": None, "f1": None},
    ]


def test_multi_label_equals_scikit_learn():
    truth, predicted = np.random.default_rng(0).random((2, 60, 4)) < 0.3
    scores = scored(truth, predicted, question_of("a", "b", "c", "d", kind="multi"))
    assert scores["macro_f1"]["value"] == pytest.approx(metrics.f1_score(truth, predicted, average="macro"))
    assert scores["accuracy"]["value"] == pytest.approx(metrics.accuracy_score(truth, predicted))


@pytest.mark.parametrize("measure", ["macro_f1", "accuracy"])
@pytest.mark.parametrize("labels", [1, 2])
def test_twenty_right_or_twenty_wrong_leave_doubt(measure, labels):
    truth = np.arange(20) % labels
    perfect = scored(ONE_HOT[truth], ONE_HOT[truth])[measure]
    assert 0.7 < perfect["low"] < 0.9 < perfect["value"] == perfect["high"] == 1
    hopeless = scored(ONE_HOT[truth], ONE_HOT[1 - truth])[measure]
    assert 0 == hopeless["low"] == hopeless["value"] < 0.1 < hopeless["high"]


def test_undefined_scores_give_a_reason():
    empty, none_apply = scored(ONE_HOT[:0], ONE_HOT[:0]), scored(*np.zeros((2, 5, 4), bool))
    for estimate in (empty["macro_f1"], empty["accuracy"], none_apply["macro_f1"]):
        assert estimate.pop("reason")
        assert estimate == {"value": None, "low": None, "high": None}
    assert none_apply["accuracy"]["value"] == 1


@pytest.mark.parametrize("skill", [0.5, 0.9])
def test_the_interval_covers_the_true_macro_f1_on_twenty_items(skill):
    rng = np.random.default_rng(0)

    def sample(count):
        truth, guess = rng.choice(4, (2, count), p=[0.5, 0.3, 0.15, 0.05])
        return ONE_HOT[truth], ONE_HOT[np.where(rng.random(count) < skill, truth, guess)]

    true = macro_f1(*sample(100_000))
    estimates = [scored(*sample(20))["macro_f1"] for _ in range(200)]
    assert np.mean([each["low"] <= true <= each["high"] for each in estimates]) >= 0.92
