"""Work that is split between workers gives what one worker would."""

import time

import numpy as np
import pytest

from annotation.jobs import runner
from annotation.loop import actions, shards
from annotation.models import Job, Worker
from annotation.progress import silent
from learning import embeddings
from learning.arrays import load_arrays
from learning.models import Settings


@pytest.fixture
def two_workers(db, monkeypatch):
    """The other one does all that it can, just as the first is about to begin."""
    for module in (shards, embeddings):
        monkeypatch.setattr(module, "SHARD_ROWS", 16)
    for name in ("one", "two"):
        Worker.objects.create(name=name, seen_at=time.time() + 999)
    take_free = shards._take_free

    def beside_the_other(*arguments):
        if not Job.objects.filter(kind="shards", status="running").exists():
            runner.run(Job.objects.filter(kind="shards", status="queued").first().pk)
        return take_free(*arguments)

    monkeypatch.setattr(shards, "_take_free", beside_the_other)


def test_each_text_is_encoded_once(two_workers, study, fake_encoder):
    study.run_jobs()
    assert sorted(text.split()[-1] for text in fake_encoder.encoded if " about " in text) == sorted(
        f"p{n}" for n in range(60)
    )
    assert list(Job.objects.filter(kind="shards").order_by("id").values_list("status", "attempts")) == [
        ("done", 1),
        ("done", 0),
    ]


def test_a_shard_that_another_worker_holds_is_left_for_last(study):
    done = []
    with study.project.lock("shards/Scoring-1"):
        assert shards._take_free(study.project, "Scoring", range(3), done.append, silent) == [1]
    assert done == [0, 2]


def test_shared_scoring_gives_the_same_probabilities(two_workers, study):
    study.add_gold([f"p{n}" for n in range(45)])
    shared = actions.train(study.operator, silent, "cnn", Settings(epochs=1))
    assert Job.objects.filter(kind="shards", arguments__stage="Scoring", status="done", attempts=1).exists()
    Worker.objects.all().delete()
    alone = actions.train(study.operator, silent, "cnn", Settings(epochs=1))
    np.testing.assert_allclose(
        *(load_arrays(model.path)["1.probabilities"] for model in (shared, alone)), atol=0.02
    )
