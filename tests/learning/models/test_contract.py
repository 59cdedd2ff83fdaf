"""What every model promises, the fast one included."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from learning.decision import decide
from learning.errors import NotEnoughGold
from learning.models import load
from learning.models.names import NAMES
from learning.models.validation import is_held_out
from tests.learning.models.tasks import LABELLED, TEXTS, TOPIC, TRUTH, Cancelled, task_of, unseen_accuracy
from tests.learning.samples import question_of

pytestmark = pytest.mark.parametrize("name", list(NAMES))

SUBJECTS = replace(question_of("a", "b", kind="multi", id=2), name="subjects")
LEVEL = replace(question_of("low", "high", kind="ordinal", id=3, when={1: (101, 102)}), name="level")
THREE_KINDS = (TOPIC, TRUTH), (SUBJECTS, TRUTH[:, :2]), (LEVEL, np.column_stack([TRUTH[:, 0], ~TRUTH[:, 0]]))


def test_learns_every_kind_of_question_and_travels_as_a_zip(name, run, tmp_path):
    stages = []
    trained = run(name, task_of(*THREE_KINDS), lambda *progress: stages.append(progress))
    assert all(0 <= done <= total for _, done, total, _ in stages)
    assert stages[-1][1] == stages[-1][2]
    assert json.loads(json.dumps([trained.settings, trained.epochs]))[0]["seed"] == 0
    assert not list((tmp_path / "run").glob("*"))
    for question, truth in THREE_KINDS:
        probabilities, validation = trained.probabilities[question.id], trained.validation[question.id]
        assert (probabilities.dtype, probabilities.shape) == (np.float32, truth.shape)
        assert question.kind == "multi" or np.allclose(probabilities.sum(axis=1), 1, atol=1e-5)
        assert unseen_accuracy(trained, question, truth) > 0.85
        assert validation.rows.tolist() == LABELLED[is_held_out(TEXTS, LABELLED)].tolist()
        assert trained.held_out[question.id].shape == validation.chosen.shape

    trained.save(tmp_path / "saved")
    files = [path for path in (tmp_path / "saved").rglob("*") if path.is_file()]
    assert {path.suffix for path in files} <= {".json", ".md", ".npz", ".safetensors"}
    assert not any(TEXTS[0].encode() in path.read_bytes() for path in files)
    model = load(shutil.make_archive(tmp_path / "model", "zip", tmp_path, "saved"))
    assert list(model.questions) == [question for question, _ in THREE_KINDS]
    if name != "graph":  # A new text has no neighbours.
        again = model.predict_proba(TEXTS[150:])
        for question, _ in THREE_KINDS:
            np.testing.assert_allclose(
                again[question.name], trained.probabilities[question.id][150:], atol=0.05
            )
    assert model.predict(["goal match striker referee", "bank loan savings wages"]) == [
        {"topic": "0", "subjects": ["a"], "level": "low"},
        {"topic": "2", "subjects": [], "level": None},
    ]
    assert model.predict([]) == []
    assert np.isfinite(model.predict_proba(["", "\ud800", "https://example.org", "疫苗"])["topic"]).all()


def test_held_out_probabilities_do_not_know_their_gold(name, run):
    noise = np.random.default_rng(0).permutation(TRUTH)
    trained = run(name, task_of((TOPIC, noise), rows=range(240)))
    right = (decide(TOPIC, trained.held_out[1]) == trained.validation[1].chosen).all(axis=1)
    assert right.mean() < 0.6
    assert trained.held_out[1].max(axis=1).mean() < 0.6


@pytest.mark.parametrize("rows", [range(0, 90, 3), [*range(0, 90, 3), 1]], ids=["one label", "30, 1 and 0"])
def test_lopsided_gold_trains_and_keeps_its_columns(name, run, rows):
    question, truth = question_of("later", "0", "1", "2", id=1), np.insert(TRUTH, 0, False, axis=1)
    probabilities = run(name, task_of((question, truth), rows=rows)).probabilities[1]
    assert np.isfinite(probabilities).all()
    assert (probabilities[TRUTH[:, 0]].argmax(axis=1) == 1).mean() > 0.8


def test_without_gold_it_predicts_from_the_codebook_or_says_what_is_missing(name, run, tmp_path):
    task = task_of(*THREE_KINDS[:2], rows=range(30))
    partly = run(name, replace(task, gold={1: task.gold[1]}))
    if name == "fast":
        assert run(name, replace(task, gold={})).untrained == partly.untrained == ()
        return
    assert partly.untrained == (2,)
    assert "'subjects' has no gold" in partly.notes[0]
    partly.save(tmp_path / "saved")
    assert load(tmp_path / "saved").predict(TEXTS[:1])[0]["subjects"] is None
    with pytest.raises(NotEnoughGold, match="no gold to train on"):
        run(name, replace(task, gold={}))


def test_the_watcher_can_cancel(name, run):
    def cancel(stage, done, total, epochs):
        if stage.startswith("Training"):
            raise Cancelled

    with pytest.raises(Cancelled):
        run(name, task_of(), cancel)
