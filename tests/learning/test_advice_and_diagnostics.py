import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, confusion_matrix

from learning import advice, diagnostics
from learning.codebook import Label, Question

QUESTION = Question("q", (Label("a"), Label("b"), Label("c")))
ONE_HOT = np.eye(3, dtype=bool)


def test_stability_is_the_lowest_kappa_between_successive_models():
    rng = np.random.default_rng(0)
    first = rng.integers(3, size=200)
    second = np.where(rng.random(200) < 0.2, 0, first)
    third = np.where(rng.random(200) < 0.05, 1, second)
    expected = min(cohen_kappa_score(first, second), cohen_kappa_score(second, third))
    assert advice.stability([ONE_HOT[each] for each in (first, second, third)]) == pytest.approx(expected)


def test_models_that_predict_one_label_are_not_stable():
    assert advice.stability([ONE_HOT[[0] * 10]] * 3) == 0


def test_the_forecast_continues_the_gain_per_doubling():
    truth = np.arange(300) % 3
    # Right on 50%, 60% and 70% of each label: a tenth for each doubling.
    predictions = [
        ONE_HOT[np.where(np.arange(300) < right, truth, (truth + 1) % 3)] for right in (150, 180, 210)
    ]
    gain = advice.forecast([25, 50, 100], ONE_HOT[truth], predictions, 100, np.random.default_rng(0))
    assert gain["value"] == pytest.approx(0.1)
    assert 0.05 < gain["low"] < 0.1 < gain["high"] < 0.15
    assert (
        advice.forecast([50, 100], ONE_HOT[truth], predictions[1:], 100, np.random.default_rng(0))["value"]
        is None
    )


def test_confusion_matches_scikit_learn():
    truth, predicted = np.random.default_rng(0).integers(3, size=(2, 50))
    assert (
        diagnostics.confusion(ONE_HOT[truth], ONE_HOT[predicted])
        == confusion_matrix(truth, predicted).tolist()
    )


def test_calibration_error_on_paper():
    probabilities = np.array([[0.95, 0.05, 0]] * 2 + [[0.55, 0.45, 0]] * 2)
    found = diagnostics.reliability(QUESTION, ONE_HOT[[0, 0, 0, 1]], probabilities)
    assert [(each["right"], each["items"]) for each in found["bins"]] == [(1, 2), (2, 2)]
    assert found["error"] == pytest.approx(0.05)


def test_only_unlikely_gold_of_a_label_with_enough_examples_is_doubted():
    chosen = ONE_HOT[[0] * 6 + [2]]
    held_out = np.array([[0.9, 0.1, 0]] * 3 + [[0.4, 0.6, 0], [0.05, 0.95, 0], [0.01, 0.99, 0], [1, 0, 0]])
    assert diagnostics.doubted(QUESTION, chosen, held_out, ONE_HOT[held_out.argmax(axis=1)]).tolist() == [
        5,
        4,
    ]
