import numpy as np
import pytest

from learning import simulation
from learning.errors import LearningError
from learning.selection import STRATEGIES
from tests.learning.fake_encoder import FakeEncoder
from tests.learning.samples import TOPICS, question_of, topic_texts

TEXTS, TRUTH = topic_texts(200)
IS_TEST = np.arange(200) % 5 == 0


def simulated(budgets, truth=TRUTH, is_test=IS_TEST, **options):
    question = question_of(*TOPICS)
    return simulation.simulate(question, TEXTS, truth, is_test, FakeEncoder(), budgets, 0, **options)


@pytest.fixture
def fits(monkeypatch):
    """The gold rows and the probabilities of every model fitted."""
    seen, fit = [], simulation.fit

    def recording_fit(question, corpus, encoder, gold, *rest):
        model = fit(question, corpus, encoder, gold, *rest)
        seen.append((gold.rows.tolist(), model.probabilities.tolist()))
        return model

    monkeypatch.setattr(simulation, "fit", recording_fit)
    return seen


def test_batches_of_fifty_stop_at_each_budget_and_at_the_end_of_the_pool(fits):
    reports = []
    curve = simulated([80, 10, 500, 900], progress=lambda done, total: reports.append(done / total))
    assert [point["labels"] for point in curve] == [10, 80, 160]
    assert [len(rows) for rows, _ in fits] == [10, 60, 80, 130, 160]
    assert sorted(fits[-1][0]) == np.flatnonzero(~IS_TEST).tolist()
    assert min(curve[-1]["macro_f1"], curve[-1]["accuracy"]) > 0.95
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_test_labels_change_no_model_and_no_selection(fits):
    honest = simulated([100])
    scrambled = simulated([100], np.where(IS_TEST[:, None], np.roll(TRUTH, 1, axis=1), TRUTH))
    assert fits[:2] == fits[2:]
    assert scrambled[0]["accuracy"] < 0.1 < honest[0]["accuracy"]


@pytest.mark.parametrize(
    ("budgets", "is_test", "message"),
    [([5], IS_TEST | True, "training rows"), ([5], IS_TEST & False, "test rows"), ([0], IS_TEST, "budgets")],
)
def test_bad_input_is_a_plain_error(budgets, is_test, message):
    with pytest.raises(LearningError, match=message):
        simulated(budgets, is_test=is_test)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_learns(strategy):
    assert simulated([60], strategy=strategy)[0]["accuracy"] > 0.9


def test_an_unknown_strategy_lists_the_known_ones():
    with pytest.raises(LearningError, match=r"no strategy 'best'\. Choose from auto, weak"):
        simulated([10], strategy="best")
