import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from learning.arrays import unit_rows
from learning.gold import Gold
from learning.selection import NEEDS_MODEL, STRATEGIES, Situation, auto
from learning.weak import WeakLabels
from tests.learning.samples import question_of

ROWS = np.arange(2000)
VECTORS = unit_rows(np.random.default_rng(0).normal(size=(len(ROWS), 32)).astype(np.float32))
YES_NO = question_of("yes", "no", id=1)


def weak_of(*columns):
    chosen = np.column_stack(columns)
    return WeakLabels(chosen, chosen.astype(np.float32))


def two_way(first):
    return np.column_stack([first, 1 - first])


def picked(strategy, size, vectors=VECTORS, candidates=ROWS, questions=(YES_NO,), **known):
    situation = Situation(vectors, questions, **known)
    return STRATEGIES[strategy](situation, candidates, size, np.random.default_rng(0))


def seeded(weak, size, vectors=VECTORS):
    return picked("weak", size, vectors, weak=dict(enumerate(weak)))


def uncertain(questions, probabilities, size, strategy="uncertain"):
    by_question = {question.id: matrix for question, matrix in zip(questions, probabilities, strict=True)}
    return picked(strategy, size, questions=questions, probabilities=by_question)


KNOWN = {
    "probabilities": {1: two_way(ROWS / len(ROWS))},
    "weak": {1: weak_of(ROWS < 9, ROWS > 900)},
    "gold": {1: Gold(np.array([0, 2, 4]), np.eye(2, dtype=bool)[[0, 1, 1]])},
}


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("known", [KNOWN, {}], ids=["model", "nothing"])
@pytest.mark.parametrize(
    "vectors", [VECTORS, VECTORS[ROWS % 3], 0 * VECTORS], ids=["apart", "copies", "zero"]
)
def test_contract(strategy, known, vectors):
    for size, count in [(0, 9), (1, 9), (5, 0), (9, 9), (50, 9), (40, 900), (301, 400)]:
        candidates = ROWS[1::2][:count]
        rows = picked(strategy, size, vectors, candidates, **known).tolist()
        assert len(rows) == len(set(rows)) == min(size, count)
        assert set(rows) <= set(candidates)
        assert rows == picked(strategy, size, vectors, candidates, **known).tolist()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_near_duplicates_do_not_crowd_a_batch(strategy):
    is_spam = ROWS < 1500
    vectors = np.where(is_spam[:, None], unit_rows(VECTORS[0] + 0.1 * VECTORS), VECTORS)
    probabilities = {1: two_way(np.where(is_spam, 0.5, 0.7))}
    rows = picked(strategy, 20, vectors, probabilities=probabilities, weak={1: weak_of(is_spam, ~is_spam)})
    assert len(rows) == 20
    assert is_spam[rows].sum() <= 1


@pytest.mark.parametrize(
    ("known", "strategy"),
    [([], "diverse"), (["weak"], "weak"), (["weak", "probabilities"], "weak"), (KNOWN, "uncertain")],
)
def test_auto_follows_the_model_once_there_is_gold(known, strategy):
    assert auto(Situation(VECTORS, [YES_NO], **{name: KNOWN[name] for name in known})) == strategy
    assert (strategy in NEEDS_MODEL) == ("gold" in known)


def test_rare_label_search_takes_the_likeliest_rows_of_the_label_with_least_gold():
    gold = Gold(np.arange(30), np.eye(2, dtype=bool)[[1] * 30])
    rows = picked("rare", 10, probabilities={1: two_way(ROWS / 10_000)}, gold={1: gold})
    assert sorted(rows) == list(range(1990, 2000))


def test_conflict_takes_weak_labels_that_the_model_does_not_believe():
    known = {"probabilities": {1: two_way(np.where(ROWS < 1000, 0.9, 0.5))}}
    assert (picked("conflict", 10, weak={1: weak_of(ROWS >= 50, ROWS < 50)}, **known) < 50).all()


def test_seeding_is_balanced_over_the_labels_of_all_questions():
    rows = seeded([weak_of(ROWS < 20, ROWS >= 100), weak_of((ROWS >= 20) & (ROWS < 100))], 30)
    assert np.histogram(rows, [0, 20, 100, 2000])[0].tolist() == [10, 10, 10]


def test_seeding_takes_all_of_a_rare_label_and_fills_up():
    rows = seeded([weak_of(ROWS < 2, ROWS < 0)], 20)
    assert len(rows) == 20
    assert {0, 1} <= set(rows)


def test_a_label_with_only_a_name_takes_the_rows_that_fit_it_best():
    chosen, scores = np.zeros((2000, 2), bool), np.tile([1.0, 0.0], (2000, 1))
    chosen[:20, 0] = chosen[20:40, 1] = True
    scores[1500:, 1] = 2
    rows = seeded([WeakLabels(chosen, scores, name_only=(1,))], 20)
    assert np.histogram(rows, [0, 20, 1500, 2000])[0].tolist() == [10, 0, 10]


def test_rows_like_the_gold_give_way_to_rows_that_are_as_doubtful_but_new():
    vectors = unit_rows(VECTORS[ROWS % 2] + 0.6 * VECTORS)
    gold = Gold(ROWS[:400:2], np.eye(2, dtype=bool)[ROWS[:200] % 2])
    rows = picked(
        "uncertain", 10, vectors, ROWS[400:], probabilities={1: two_way(0 * ROWS + 0.5)}, gold={1: gold}
    )
    assert (rows % 2 == 1).all()


def test_seeding_covers_every_cluster_within_a_label():
    clusters = np.minimum(ROWS // 100, 4)
    vectors = unit_rows(VECTORS[clusters] + 0.01 * VECTORS)
    assert set(clusters[seeded([weak_of(ROWS >= 0)], 5, vectors)]) == set(range(5))


@pytest.mark.parametrize("strategy", ["uncertain", "entropy", "badge"])
@pytest.mark.parametrize("kind", ["single", "multi"])
def test_doubtful_rows_are_chosen(kind, strategy):
    probabilities = two_way(np.where(ROWS < 100, 0.4, 0.001))
    assert (uncertain([question_of("a", "b", kind=kind)], [probabilities], 10, strategy) < 100).all()


def test_a_conditional_question_counts_only_where_it_will_be_asked():
    questions = [YES_NO, question_of("a", "b", id=2, when={1: (102,)})]
    probabilities = [two_way(np.where(ROWS < 200, 0.05, 0.95)), two_way(np.where(ROWS < 200, 0.7, 0.5))]
    assert (uncertain(questions, probabilities, 10) < 200).all()
    assert (uncertain(questions[1:], probabilities[1:], 10) >= 200).all()


def test_the_web_process_gets_neither_torch_nor_scikit_learn():
    script = (
        "import sys, learning.selection, learning.arrays, learning.errors, learning.simulation;"
        "print(sorted({'torch', 'sklearn', 'django'} & set(sys.modules)))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True)
    assert output.strip() == "[]"
