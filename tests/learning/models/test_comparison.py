import json

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score, roc_auc_score
from statsmodels.stats.contingency_tables import Table2x2, mcnemar

from learning.arrays import softmax
from learning.decision import decide
from learning.diagnostics import length_effect, roc
from learning.models.comparison import blend, blend_weight, paired_test
from tests.learning.samples import question_of

QUESTION = question_of("a", "b", "c")
ONE_HOT = np.eye(3, dtype=bool)


def truth_and_models(rng, items, *skills):
    """Calibrated models whose errors are independent."""
    truth = ONE_HOT[rng.integers(3, size=items)]
    return truth, *(softmax(skill * (skill * truth + rng.normal(size=truth.shape))) for skill in skills)


def truth_and_labels(rng, items, *skills):
    truth, *models = truth_and_models(rng, items, *skills)
    return truth, *(decide(QUESTION, model) for model in models)


def f1(truth, predicted):
    return f1_score(truth, predicted, average="macro")


def test_the_weight_follows_the_evidence():
    truth, poor, good, as_good = truth_and_models(np.random.default_rng(0), 300, 0.3, 2, 2)
    assert blend_weight(QUESTION, truth, poor, good) >= 0.9
    assert blend_weight(QUESTION, truth, good, poor) == 0
    assert 0.3 <= blend_weight(QUESTION, truth, good, as_good) <= 0.7
    assert blend_weight(QUESTION, truth, good, good) == 0
    assert blend_weight(QUESTION, truth[:5], poor[:5], good[:5]) == 0
    assert blend_weight(QUESTION, truth[:0], poor[:0], good[:0]) == 0


@pytest.mark.parametrize("deep_skill", [0.5, 1.2, 2.0])
def test_a_blend_chosen_on_50_rows_is_seldom_worse_than_the_better_model(deep_skill):
    rng, worse = np.random.default_rng(0), 0
    for _ in range(100):
        truth, fast, deep = truth_and_models(rng, 2000, 1.2, deep_skill)
        blended = blend(fast, deep, blend_weight(QUESTION, truth[:50], fast[:50], deep[:50]))
        ours, *others = ((decide(QUESTION, each) & truth).sum() / 2000 for each in (blended, fast, deep))
        worse += ours < max(others) - 0.02
    assert worse <= 10


def test_one_run_a_side_agrees_with_the_libraries():
    truth, a, b = truth_and_labels(np.random.default_rng(1), 200, 1.5, 1.2)
    result = paired_test(QUESTION, truth, a, b, np.random.default_rng(0))
    right_a, right_b = ((each == truth).all(axis=1) for each in (a, b))
    table = stats.contingency.crosstab(right_a, right_b).count
    assert result["accuracy"]["p_value"] == pytest.approx(mcnemar(table, exact=True).pvalue)
    assert result["accuracy"]["value"] == pytest.approx(right_a.mean() - right_b.mean())
    assert result["macro_f1"]["value"] == pytest.approx(f1(truth, a) - f1(truth, b))
    gaps = right_a.astype(float) - right_b
    interval = stats.bootstrap((gaps,), np.mean, method="percentile", rng=0).confidence_interval
    assert (result["accuracy"]["low"], result["accuracy"]["high"]) == pytest.approx(interval, abs=0.011)

    def gap(first, second):
        return np.subtract(
            *(
                np.mean(2 * (ONE_HOT[each] & truth).sum(0) / (ONE_HOT[each].sum(0) + truth.sum(0)))
                for each in (first, second)
            )
        )

    reference = stats.permutation_test(
        (a.argmax(axis=1), b.argmax(axis=1)), gap, permutation_type="samples", n_resamples=3000, rng=0
    )
    assert result["macro_f1"]["p_value"] == pytest.approx(reference.pvalue, abs=0.04)


def test_seeds_that_disagree_leave_doubt():
    truth, poor, fair, good, also_good = truth_and_labels(np.random.default_rng(0), 600, 0.5, 1.2, 2, 2)
    steady = paired_test(QUESTION, truth, [good, also_good], fair, np.random.default_rng(0))["macro_f1"]
    shaky = paired_test(QUESTION, truth, [good, also_good, poor], [fair], np.random.default_rng(0))[
        "macro_f1"
    ]
    assert steady["value"] == pytest.approx((f1(truth, good) + f1(truth, also_good)) / 2 - f1(truth, fair))
    assert steady["p_value"] < 0.01 < 0.2 < shaky["p_value"]
    assert shaky["low"] < 0 < steady["low"]


def test_equal_runs_and_no_items():
    truth, a = truth_and_labels(np.random.default_rng(0), 20, 1)
    same = paired_test(QUESTION, truth, a, a, np.random.default_rng(0))
    assert same["macro_f1"] == same["accuracy"] == {"value": 0, "low": 0, "high": 0, "p_value": 1}
    assert (
        paired_test(QUESTION, truth[:0], a[:0], a[:0], np.random.default_rng(0))["macro_f1"]["value"] is None
    )


def test_roc_is_thinned_but_its_area_is_exact():
    truth, model = truth_and_models(np.random.default_rng(0), 2000, 1)
    truth[:, 2] = False
    first, _, absent = roc(QUESTION, truth, model)
    assert first["auc"]["value"] == pytest.approx(roc_auc_score(truth[:, 0], model[:, 0]))
    assert (first["points"][0], first["points"][-1], len(first["points"])) == ([0, 0], [1, 1], 100)
    assert absent["auc"]["value"] is None


def test_length_effect_agrees_with_the_libraries():
    rng = np.random.default_rng(0)
    truth, poor, good = truth_and_labels(rng, 400, 0.5, 2)
    lengths = rng.integers(20, 280, 400)
    above = lengths > 170
    predicted = np.where(above[:, None], good, poor)
    right = (predicted == truth).all(axis=1)
    effect = length_effect(QUESTION, lengths, truth, predicted)
    table = Table2x2(stats.contingency.crosstab(above, right).count)
    assert list(effect["odds_ratio"].values()) == pytest.approx([table.oddsratio, *table.oddsratio_confint()])
    assert effect["mann_whitney"]["value"] == (np.sign(lengths[right, None] - lengths[~right]) + 1).sum() / 2
    assert effect["mann_whitney"]["p_value"] < 0.001
    assert effect["above"]["macro_f1"]["value"] == pytest.approx(f1(truth[above], good[above]))


@pytest.mark.parametrize("items", [0, 1, 30])
def test_an_undefined_length_effect_says_why(items):
    truth = ONE_HOT[np.arange(items) % 3]
    effect = json.loads(
        json.dumps(length_effect(QUESTION, np.full(items, 50), truth, truth), allow_nan=False)
    )
    for undefined in (effect["mann_whitney"], effect["odds_ratio"], effect["above"]["accuracy"]):
        assert undefined["value"] is None
        assert undefined["reason"]
