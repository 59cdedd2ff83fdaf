from dataclasses import replace

import numpy as np
import pytest

from learning import ridge
from learning.classifier import fit
from learning.decision import decide
from learning.errors import NotEnoughGold
from learning.gold import Gold
from learning.weak import weak_labels
from tests.learning.fake_encoder import FakeEncoder
from tests.learning.samples import FILLER, TOPICS, corpus_of, question_of, topic_texts

TEXTS, TRUTH = topic_texts(300)
CORPUS = corpus_of(TEXTS)
NAMED = question_of(*TOPICS)
NUMBERED = question_of("0", "1", "2")


def trained(question, rows, truth=TRUTH, corpus=CORPUS):
    rows = np.array(rows, int)
    model = fit(question, corpus, FakeEncoder(), Gold(rows, truth[rows]))
    for matrix, count in ((model.probabilities, len(corpus)), (model.held_out, len(rows))):
        assert (matrix.dtype, matrix.shape) == (np.float32, (count, len(question.labels)))
        assert ((matrix >= 0) & (matrix <= 1)).all()
        if question.kind != "multi":
            np.testing.assert_allclose(matrix.sum(axis=1), 1, atol=1e-5)
    return model


def share_right(question, probabilities, truth=TRUTH):
    return (decide(question, probabilities) == truth).all(axis=1).mean()


def test_no_labels_says_what_is_missing():
    with pytest.raises(NotEnoughGold, match="'q' has no labels"):
        trained(question_of(), [])


@pytest.mark.parametrize("kind", ["single", "multi", "ordinal"])
def test_without_gold_the_codebook_predicts(kind):
    probabilities = trained(question_of(*TOPICS, kind=kind), []).probabilities
    assert share_right(NAMED, probabilities) > 0.8


def test_new_texts_are_scored_like_corpus_rows():
    model = trained(NAMED, range(30))
    np.testing.assert_allclose(
        model.predict(TEXTS[50:90], FakeEncoder()), model.probabilities[50:90], atol=0.02
    )
    assert model.predict(["garlic and butter", "the bank's loan"], FakeEncoder()).argmax(axis=1).tolist() == [
        1,
        2,
    ]


def test_gold_of_one_label_trains_and_still_finds_the_others():
    assert share_right(NAMED, trained(NAMED, range(0, 30, 3)).probabilities) > 0.8


def test_labels_with_30_1_and_0_examples():
    predicted = decide(NAMED, trained(NAMED, [*range(0, 90, 3), 1]).probabilities)
    assert ((predicted & TRUTH).sum(axis=0) / TRUTH.sum(axis=0)).min() > 0.8


@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_label_added_later_leaves_the_others_their_columns(place):
    names = ["0", "1", "2"]
    names.insert(place, "later")
    question, truth = question_of(*names), np.insert(TRUTH, place, False, axis=1)
    assert share_right(question, trained(question, range(30), truth).probabilities, truth) > 0.95


@pytest.mark.parametrize("question", [NUMBERED, question_of("1", "2", "3", kind="ordinal")])
def test_names_that_say_nothing(question):
    assert share_right(question, trained(question, range(12)).probabilities) > 0.95


def test_gold_overrules_misleading_names():
    question = question_of("money", "sport", "cooking")
    assert share_right(question, trained(question, range(12)).probabilities) > 0.95


@pytest.mark.parametrize("field", ["definition", "examples", "phrases"])
def test_the_codebook_speaks_for_labels_without_gold(field):
    texts = {name: text if field == "definition" else (text,) for name, text in TOPICS.items()}
    question = question_of(*({"name": str(n), field: text} for n, text in enumerate(texts.values())))
    assert share_right(question, trained(question, [0]).probabilities) > 0.9


@pytest.mark.parametrize("texts", [["alpha", "beta", "gamma"], ["alpha"], ["", "?", "https://example.org"]])
@pytest.mark.parametrize("kind", ["single", "multi"])
def test_tiny_corpora_learn_their_gold(texts, kind):
    question = question_of("0", "1", "2", kind=kind)
    model = trained(question, [0], corpus=corpus_of(texts))
    assert model.probabilities[0].argmax() == 0


def test_multi_label_with_both_and_none():
    texts = [*TEXTS, *(f"{TEXTS[row]} {TEXTS[row + 1]}" for row in range(0, 300, 3))]
    truth = np.vstack([TRUTH[:, :2], np.ones((100, 2), bool)])
    question = question_of("sport", "cooking", kind="multi")
    model = trained(question, range(0, 400, 5), truth, corpus_of(texts))
    assert share_right(question, model.probabilities, truth) > 0.9


def test_one_label_that_applies_or_not():
    question, truth = question_of("sport", kind="multi"), TRUTH[:, :1]
    assert share_right(question, trained(question, range(30), truth).probabilities, truth) > 0.95
    nothing = np.zeros_like(truth)
    assert not decide(question, trained(question, range(30), nothing).probabilities).any()


@pytest.mark.parametrize("part_rows", [1000, 50])
def test_random_gold_earns_no_confidence_and_no_held_out_score(monkeypatch, part_rows):
    monkeypatch.setattr(ridge, "PART_ROWS", part_rows)
    noise = np.random.default_rng(0).permutation(TRUTH)
    model = trained(NUMBERED, range(200), noise)
    assert share_right(NUMBERED, model.held_out, noise[:200]) < 0.45
    assert model.probabilities[200:].max(axis=1).mean() < 0.45


def test_much_gold_is_fitted_in_parts(monkeypatch):
    monkeypatch.setattr(ridge, "PART_ROWS", 40)
    model = trained(NUMBERED, range(150))
    assert share_right(NUMBERED, model.probabilities) > 0.98
    assert share_right(NUMBERED, model.held_out, TRUTH[:150]) > 0.98


def test_closed_form_equals_really_leaving_a_row_out():
    rows, targets, weights = np.arange(20), TRUTH[:20] - 1 / 3, np.linspace(0.5, 2, 20)
    none, first = np.empty((20, 3, 0)), CORPUS.features(rows[:1])
    whole = ridge.fit_ridge(CORPUS.features(rows), targets, weights, none, np.empty(0))
    rest = ridge.fit_ridge(CORPUS.features(rows[1:]), targets[1:], weights[1:], none[1:], np.empty(0))
    held_out = whole.scores(first, none[:1]) - whole.optimism[0]
    np.testing.assert_allclose(held_out, rest.scores(first, none[:1]), atol=1e-4)


def test_confidence_matches_the_noise_in_the_labels():
    texts, truth = topic_texts(1500)
    rng = np.random.default_rng(1)
    noisy = np.where(rng.random((1500, 1)) < 0.3, np.roll(truth, 1, axis=1), truth)
    unseen = trained(NUMBERED, range(500), noisy, corpus_of(texts)).probabilities[500:]
    assert unseen.max(axis=1).mean() == pytest.approx(share_right(NUMBERED, unseen, noisy[500:]), abs=0.06)


def with_outside(votes, rows=(), trainable=None):
    weak = weak_labels(NUMBERED, CORPUS, FakeEncoder(), outside={"llm": votes})
    rows = np.array(rows, int)
    return fit(NUMBERED, CORPUS, FakeEncoder(), Gold(rows, TRUTH[rows]), weak, trainable).probabilities


def test_outside_labels_train_a_model_that_reaches_the_rows_they_skip():
    assert share_right(NUMBERED, with_outside(TRUTH & (np.arange(300) < 90)[:, None])) > 0.95


def test_gold_overrules_wrong_outside_labels():
    assert share_right(NUMBERED, with_outside(np.roll(TRUTH, 1, axis=1), range(15))) > 0.95


def test_weak_labels_of_the_test_reserve_change_no_model():
    trainable = np.arange(300) < 240
    changed = np.where(trainable[:, None], TRUTH, np.roll(TRUTH, 1, axis=1))
    np.testing.assert_array_equal(
        with_outside(TRUTH, range(9), trainable), with_outside(changed, range(9), trainable)
    )
    assert not np.array_equal(with_outside(TRUTH, range(9)), with_outside(changed, range(9)))


def test_the_test_reserve_lends_no_pseudo_labels():
    trainable, gold = np.arange(300) < 240, Gold(np.arange(9), TRUTH[:9])
    other = replace(CORPUS, vectors=np.where(trainable[:, None], CORPUS.vectors, CORPUS.vectors[0]))
    first, second = (fit(NAMED, corpus, FakeEncoder(), gold, None, trainable) for corpus in (CORPUS, other))
    np.testing.assert_allclose(first.probabilities[:240], second.probabilities[:240], atol=1e-6)


def test_a_corpus_that_is_all_reserve_says_so():
    with pytest.raises(NotEnoughGold, match="outside the test reserve"):
        with_outside(TRUTH, trainable=np.zeros(300, bool))


def test_keywords_speak_for_labels_without_gold_also_in_new_texts():
    question = question_of(*({"name": str(n), "keywords": (name,)} for n, name in enumerate(TOPICS)))
    model = trained(question, [])
    assert share_right(question, model.probabilities) > 0.8
    assert model.predict(["money", "sport"], FakeEncoder()).argmax(axis=1).tolist() == [2, 0]
    assert model.predict([], FakeEncoder()).shape == (0, 3)


def test_the_order_of_an_ordinal_scale_brings_predictions_closer():
    rng = np.random.default_rng(0)
    levels = rng.integers(7, size=700)
    moods = [rng.choice(["good", "bad"], 12, p=[level / 6, 1 - level / 6]) for level in levels]
    corpus = corpus_of([" ".join([*mood, *rng.choice(FILLER, 12)]) for mood in moods])
    errors = {}
    for kind in ("single", "ordinal"):
        model = trained(question_of(*"1234567", kind=kind), range(50), np.eye(7, dtype=bool)[levels], corpus)
        errors[kind] = np.abs(model.probabilities.argmax(axis=1) - levels)[50:].mean()
    assert errors["ordinal"] < 0.95 * errors["single"]
