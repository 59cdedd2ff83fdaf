from dataclasses import replace

import numpy as np
import pytest
import torch

from learning.errors import LearningError
from learning.models.names import NEURAL, REGIMES
from learning.models.neural import loop
from learning.models.neural.regimes import Stage
from learning.models.neural.transformer import Transformer
from learning.models.validation import is_held_out
from learning.weak import WeakLabels
from tests.learning.models.tasks import TEXTS, TOPIC, TRUTH, Cancelled, task_of, unseen_accuracy

WRONG = np.roll(TRUTH, 1, axis=1)


def with_weak(chosen=TRUTH, rows=(0, 3, 6, 9), **more):
    """The gold is all of the first label, so only weak labels can teach the others."""
    return task_of(rows=rows, weak={1: WeakLabels(chosen, chosen.astype(np.float32))}, **more)


def cancel_after(count):
    def watch(stage, done, total, epochs):
        if len(epochs) >= count:
            raise Cancelled

    return watch


@pytest.mark.parametrize("regime", REGIMES[1:])
@pytest.mark.parametrize("name", NEURAL)
def test_weak_labels_teach_what_gold_lacks(run, name, regime):
    trained = run(name, with_weak(rows=[*range(0, 150, 3), 1, 2, 4, 5]), regime=regime, epochs=3)
    assert unseen_accuracy(trained) > 0.8
    assert len({epoch.stage for epoch in trained.epochs}) == (1 if regime == "hybrid" else 2)


def test_weak_labels_alone_are_enough_and_the_gold_regime_ignores_them(run):
    assert unseen_accuracy(run("graph", with_weak(rows=[]), regime="hybrid")) > 0.9
    ignored = run("graph", with_weak(WRONG, rows=range(30))).probabilities[1]
    np.testing.assert_array_equal(ignored, run("graph", task_of(rows=range(30))).probabilities[1])
    with pytest.raises(LearningError, match="hybrid regime needs weak labels"):
        run("graph", task_of(), regime="hybrid")


def test_reserved_and_held_out_rows_lend_no_weak_label(run):
    trainable = np.arange(240) < 180
    lends = trainable & ~is_held_out(TEXTS, np.arange(240))
    first, second = (
        run("graph", with_weak(chosen, trainable=trainable), regime="two-stage", epochs=1).probabilities[1]
        for chosen in (TRUTH, np.where(lends[:, None], TRUTH, WRONG))
    )
    np.testing.assert_array_equal(first, second)


def test_the_second_stage_trains_only_the_heads(run, monkeypatch):
    snapshots, weights = [], loop.Loop.weights
    monkeypatch.setattr(loop.Loop, "weights", lambda self: snapshots.append(weights(self)) or snapshots[-1])
    run("bilstm", with_weak(), regime="two-stage", epochs=1)
    before, after = snapshots
    assert {name.split(".")[0] for name in before if not before[name].equal(after[name])} == {"heads"}


def test_each_hybrid_batch_mixes_gold_and_weak_labels_of_like_length():
    rng = np.random.default_rng(0)
    lengths = rng.integers(5, 200, 5000)
    batches = Stage("", np.arange(400), np.arange(400, 5000)).batches(lengths, 32, rng)
    assert all(0 < (batch < 400).sum() < len(batch) for batch in batches)
    assert np.sort(np.concatenate(batches))[:400].tolist() == list(range(400))
    assert (
        sum(len(batch) * lengths[batch].max() for batch in batches) < 1.35 * lengths[np.hstack(batches)].sum()
    )


@pytest.mark.parametrize(
    ("name", "settings", "epochs_done"),
    [
        ("transformer", {}, 2),
        ("graph", {"regime": "two-stage-hybrid"}, 3),
        ("multitask", {"regime": "two-stage"}, 4),
        ("cnn", {"study": True}, 4),
    ],
)
def test_a_stopped_run_resumes_to_the_very_same_model(run, name, settings, epochs_done):
    task, settings = with_weak(rows=range(90)), settings | {"epochs": 3}
    unbroken = run(name, task, **settings)
    with pytest.raises(Cancelled):
        run(name, task, cancel_after(epochs_done), **settings)
    known = []

    def watch(stage, done, total, epochs):
        known.extend([len(epochs)] * stage.startswith("Training"))

    resumed = run(name, task, watch, **settings)
    assert known[0] == epochs_done
    assert resumed.stopped == unbroken.stopped
    # `multitask` embeds its texts again in other batches, which moves their last bits.
    rounding = 1e-3 if name == "multitask" else 0
    for again, first in zip(resumed.epochs, unbroken.epochs, strict=True):
        assert (again[:2], again[2:]) == (first[:2], pytest.approx(first[2:], rel=0, abs=rounding))
    np.testing.assert_allclose(resumed.probabilities[1], unbroken.probabilities[1], atol=rounding or 1e-6)


def test_the_checkpoint_of_other_gold_is_not_resumed(run):
    with pytest.raises(Cancelled):
        run("graph", task_of((TOPIC, WRONG)), cancel_after(4))
    assert run("graph", task_of()).epochs == run("graph", task_of()).epochs


def test_other_threads_random_numbers_change_nothing_but_the_seed_does(run):
    first = run("transformer", task_of(), epochs=1)
    disturbed = run("transformer", task_of(), lambda *progress: torch.rand(3), epochs=1)
    assert first.epochs == disturbed.epochs != run("transformer", task_of(), epochs=1, seed=1).epochs


def test_it_stops_early_on_noise_and_keeps_the_best_epoch(run):
    trained = run("graph", task_of((TOPIC, np.random.default_rng(0).permutation(TRUTH))), epochs=100)
    best = min(trained.epochs, key=lambda epoch: epoch.validation_loss)
    assert len(trained.epochs) < 50
    assert "had not improved" in trained.stopped
    assert f"Epoch {best.number} was kept" in trained.stopped


def test_a_warm_start_goes_on_from_the_earlier_model_unless_the_labels_differ(run, tmp_path):
    run("bilstm", task_of()).save(tmp_path / "earlier")
    frozen = {"warm_start": tmp_path / "earlier", "epochs": 1, "learning_rate": 1e-9}
    warm = run("bilstm", task_of((replace(TOPIC, name="renamed"), TRUTH)), **frozen)
    assert (warm.warm_started, warm.notes) == (True, ())
    assert unseen_accuracy(warm) > 0.9
    cold = run("bilstm", task_of((replace(TOPIC, labels=TOPIC.labels[::-1]), TRUTH[:, ::-1])), **frozen)
    assert not cold.warm_started
    assert "another set of labels" in cold.notes[0]
    assert "another model" in run("graph", task_of(), **frozen).notes[0]
    assert "files are gone" in run("graph", task_of(), warm_start=tmp_path / "gone", epochs=1).notes[0]


def memory_for(monkeypatch, rows, only_in_training=False):
    forward, refused = Transformer.forward, []

    def limited(self, ids, mask):
        if len(ids) > rows and (torch.is_grad_enabled() or not only_in_training):
            refused.append(len(ids))
            raise torch.OutOfMemoryError
        return forward(self, ids, mask)

    monkeypatch.setattr(Transformer, "forward", limited)
    return refused


@pytest.mark.parametrize("only_in_training", [False, True])
def test_out_of_memory_it_goes_on_with_smaller_batches(run, monkeypatch, only_in_training):
    refused = memory_for(monkeypatch, 9, only_in_training)
    assert unseen_accuracy(run("transformer", task_of())) > 0.85
    assert 0 < len(refused) < 8


def test_a_model_that_cannot_fit_says_so(run, monkeypatch):
    memory_for(monkeypatch, 0)
    with pytest.raises(LearningError, match="does not fit in memory"):
        run("transformer", task_of())


def test_divergence_is_a_plain_error(run, monkeypatch):
    monkeypatch.setattr(loop, "summed_loss", lambda questions, logits, *labels: logits.sum() * torch.nan)
    with pytest.raises(LearningError, match="Lower the learning rate"):
        run("graph", task_of())
