"""How deep models are run, stored and taken into use. `tests/learning/models` tests the models themselves."""

import csv
import io
import threading
import time
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score

from annotation.jobs import actions as jobs
from annotation.jobs import queue, runner
from annotation.loop import actions, results, storage
from annotation.loop.applying import apply_model
from annotation.models import Draw, Job, TrainedModel, Worker
from annotation.progress import silent
from learning import models
from learning.models import Epoch, Settings, load
from tests.learning.models.tasks import write_tiny_bert
from tests.study import WORDS, messages_in, true_label

KEYS = [f"p{n}" for n in range(500)]
TRAINING, TESTS, UNLABELLED = KEYS[:330], KEYS[330:400], KEYS[400:]
REAL_TRAIN = models.train


def hidden_label(key):
    """Has nothing to do with the words of the text, so the fast model cannot learn it."""
    return list(WORDS)[np.random.default_rng(int(key[1:])).integers(3)]


@pytest.fixture
def labelled(make_study):
    def make(label_of=true_label, test_label_of=None, name="study"):
        study = make_study(items=len(KEYS), name=name)
        tests = [{"id": key, "stance": (test_label_of or label_of)(key), "split": "test"} for key in TESTS]
        study.load(
            [*({"id": key, "stance": label_of(key), "split": "train"} for key in TRAINING), *tests], "gold"
        )
        study.run_jobs()
        return study

    return make


@pytest.fixture
def oracle(monkeypatch):
    """Makes `bayes` a model that knows `hidden_label`, and that reports two epochs."""

    def train(name, task, settings, folder, watch, warm_start):
        trained = REAL_TRAIN(name, task, settings, folder, watch, warm_start)
        if name != "bayes":
            return trained
        epochs = [Epoch(1, "gold", 1.0, 0.9, 0.5), Epoch(2, "gold", 0.5, 0.6, 0.8)]
        watch("Training", 1, 2, epochs)
        known = np.eye(3, dtype=np.float32)[
            [list(WORDS).index(hidden_label(text.split()[-1])) for text in task.corpus.texts]
        ]
        return replace(
            trained, probabilities={1: known}, held_out={1: known[trained.validation[1].rows]}, epochs=epochs
        )

    monkeypatch.setattr(models, "train", train)


def train(study, model="bayes", **settings):
    job = study.call("cora", "post", "api-models", model=model, **settings)
    study.run_jobs()
    job = study.call("rita", "get", "api-job", job["id"])
    assert job["status"] == "done", job["message"]
    return study.call("rita", "get", "api-one-model", job["result"]["number"])


def predicted(study, **query):
    content = study.call("rita", "get", "api-export", what="predictions", format="csv", exact="true", **query)
    return {row["id"]: row["stance"] for row in csv.DictReader(io.StringIO(content.decode()))}


def test_a_run_records_what_it_stood_on_and_is_scored_on_the_test_set(labelled):
    study = labelled()
    model = train(study, "svm", seed=7)
    newest_gold = study.operator.project.queued_gold
    assert (model["name"], model["seed"], model["device"], model["codebook_version"]) == ("svm", 7, "cpu", 1)
    assert (model["trained_on"], model["gold_snapshot"]["newest_row"]) == (330, newest_gold)
    scores, own = model["questions"]["stance"], predicted(study, model="svm")
    expected = f1_score([true_label(key) for key in TESTS], [own[key] for key in TESTS], average="macro")
    assert (scores["test_items"], scores["macro_f1"]["value"]) == (70, pytest.approx(expected))
    assert scores["roc"][0]["auc"]["value"] == 1
    assert scores["length_effect"]["cut"] == 170
    assert "guesses" not in scores


def test_a_better_model_takes_over_predictions_and_selection(labelled, oracle):
    study = labelled(hidden_label)
    model = train(study)
    assert model["in_use"]
    now = predicted(study)
    assert all(now[key] == hidden_label(key) for key in UNLABELLED)
    round = study.start_round(10, selection="uncertain")
    assert {draw.model.name for draw in round.draws.filter(strategy=Draw.Strategy.UNCERTAIN)} == {"bayes"}
    assert "Loss by epoch" in study.get("rita", "model").text


def test_a_worse_model_changes_nothing_and_does_not_displace_a_better_one(labelled, oracle):
    study = labelled()
    assert not train(study)["in_use"]
    assert study.call("rita", "get", "api-model")["name"] == "fast"

    study = labelled(hidden_label, name="other")
    train(study)
    train(study, "svm")
    assert study.call("rita", "get", "api-model")["name"] == "bayes"


def test_test_gold_has_no_say_in_the_handover(labelled, oracle):
    study = labelled(true_label, test_label_of=hidden_label)
    model = train(study)
    assert model["questions"]["stance"]["accuracy"]["value"] == 1
    assert not model["in_use"]


def test_the_deep_model_keeps_its_say_as_gold_and_items_arrive(labelled, oracle):
    study = labelled(hidden_label)
    deep = train(study)
    study.load([{"id": key, "stance": hidden_label(key)} for key in UNLABELLED[:20]], "gold")
    added = study.add_items(5)
    study.run_jobs()
    blend = study.call("rita", "get", "api-model")
    assert (blend["name"], blend["settings"]["deep"]) == ("blend", deep["number"])
    now, fast = predicted(study), predicted(study, model="fast")
    assert all(now[key] == hidden_label(key) for key in UNLABELLED)
    assert [now[key] for key in added] == [fast[key] for key in added]
    assert f"model {deep['number']} (bayes)" in study.get("rita", "model").text

    study.post("rita", "download-model", model="")
    study.post("rita", "try", text="the clinic opens")
    study.run_jobs()
    (study.folder / "blend.zip").write_bytes(study.call("rita", "get", "api-model-file", blend["number"]))
    tried = study.get("rita", "try").context["job"].result[0]["labels"][0]
    assert load(study.folder / "blend.zip").predict_proba(["the clinic opens"])[
        "stance"
    ].max() == pytest.approx(tried[1], abs=0.01)


@pytest.mark.parametrize("change", ["training gold becomes test gold", "a label is added"])
def test_a_deep_model_that_no_longer_fits_is_dropped(labelled, oracle, change):
    study = labelled(hidden_label)
    train(study)
    if change == "a label is added":
        study.call(
            "cora", "put", "api-codebook", yaml="questions: [{name: stance, labels: [pro, anti, neutral, x]}]"
        )
    else:
        study.load([{"id": "p0", "stance": hidden_label("p0"), "split": "test"}], "gold")
    study.run_jobs()
    assert study.call("rita", "get", "api-model")["name"] == "fast"


def run_learning():
    for job in Job.objects.filter(status="queued", kind="learn"):
        runner.run(job.pk)


def test_batches_that_arrive_meanwhile_share_one_run_of_the_follower(labelled):
    study = labelled()
    study.call("cora", "put", "api-follower", model="svm")
    for start in (0, 10, 20):
        study.add_gold(UNLABELLED[start : start + 10])
        run_learning()
    assert results.newest_fast(study.project).trained_on == 360
    assert Job.objects.filter(kind="train").count() == 1
    study.run_jobs()
    study.post("cora", "retrain")
    study.run_jobs()
    assert [model.trained_on for model in TrainedModel.objects.filter(name="svm")] == [360]

    study.post("cora", "stop-following")
    study.add_gold(UNLABELLED[30:40])
    study.run_jobs()
    assert TrainedModel.objects.filter(name="svm").count() == 1


def test_a_following_transformer_goes_on_from_its_last_run(labelled, tmp_path_factory):
    study, base = labelled(), str(write_tiny_bert(tmp_path_factory.mktemp("base")))
    first = train(study, "transformer", base=base, epochs=1)
    study.call("cora", "put", "api-follower", model="transformer", base=base, epochs=1)
    study.add_gold(UNLABELLED[:10])
    study.post("cora", "retrain")
    study.run_jobs()
    cold, warm = TrainedModel.objects.filter(name="transformer").order_by("number")
    assert "warm_start" not in cold.settings
    assert (warm.settings["warm_start"], warm.trained_on) == (first["number"], 340)


def test_the_transformer_follows_by_default_only_where_there_is_a_gpu(labelled):
    Worker.objects.create(name="cpu", seen_at=time.time() + 999)
    study = labelled()
    assert not Job.objects.filter(kind="train").exists()
    Worker.objects.create(name="gpu", has_gpu=True, seen_at=time.time() + 999)
    study.post("cora", "retrain")
    run_learning()
    job = Job.objects.get(kind="train")
    assert (job.arguments["model"], queue.lane_of(job)) == ("transformer", queue.GPU)
    Worker.objects.filter(name="gpu").update(seen_at=0)
    assert queue.lane_of(job) == queue.LONG
    assert queue.lane_of(Job.objects.filter(kind="learn").first()) == queue.QUICK


def test_the_fast_model_retrains_in_the_middle_of_a_long_run(labelled, monkeypatch):
    study = labelled()

    def slow_train(*arguments):
        study.add_gold(UNLABELLED[:10])
        # Were a lock in the way, this would wait for the run that it is part of.
        watchdog = threading.Timer(60, pytest.exit, ["The fast model waited for the deep one"])
        watchdog.start()
        run_learning()
        watchdog.cancel()
        assert results.in_use(study.project).trained_on == 340
        return REAL_TRAIN(*arguments)

    monkeypatch.setattr(models, "train", slow_train)
    assert train(study, "svm")["trained_on"] == 330


def test_a_killed_run_resumes_in_its_folder_on_its_gold(labelled, monkeypatch):
    study, folders = labelled(), []

    def killed_once(name, task, settings, folder, *rest):
        folders.append((folder, (folder / "checkpoint").exists(), len(task.gold[1].rows)))
        if len(folders) == 1:
            (folder / "checkpoint").touch()
            raise SystemExit
        return REAL_TRAIN(name, task, settings, folder, *rest)

    monkeypatch.setattr(models, "train", killed_once)
    job = study.call("cora", "post", "api-models", model="svm")
    with pytest.raises(SystemExit):
        runner.run(job["id"])
    study.decide(UNLABELLED[0], "pro")
    Job.objects.filter(pk=job["id"]).update(leased_until=0)
    jobs.resend_lost_jobs()
    study.run_jobs()
    assert folders[1] == (folders[0][0], True, 330)
    assert not folders[0][0].exists()
    assert Job.objects.get(pk=job["id"]).status == "done"


def test_losses_show_while_it_trains_and_it_can_be_cancelled(labelled, monkeypatch):
    study, pages = labelled(), []

    def endless(name, task, settings, folder, watch, warm_start):
        watch("Epoch 1", 1, 9, [Epoch(1, "gold", 1.0, 0.9, 0.5)])
        pages.append(study.get("cora", "runs").text)
        study.post("cora", "cancel-job", Job.objects.get(kind="train").pk)
        watch("Epoch 2", 2, 9, [])

    monkeypatch.setattr(models, "train", endless)
    study.post("cora", "train", model="cnn", regime="hybrid", layer="gcn", epochs=9)
    study.run_jobs()
    assert "Training the cnn model" in pages[0]
    assert "Loss by epoch" in pages[0]
    assert Job.objects.get(kind="train").status == "cancelled"
    assert not TrainedModel.objects.filter(name="cnn").exists()


def test_runs_compare_item_by_item_and_seeds_are_pooled(labelled, oracle):
    study = labelled(hidden_label)
    study.post("cora", "train", model="bayes", seeds=3)
    study.run_jobs()
    numbers = list(
        TrainedModel.objects.filter(name="bayes").order_by("number").values_list("number", flat=True)
    )
    found = study.call("rita", "get", "api-compare", models=",".join(map(str, [1, *numbers])))
    assert found["sides"] == [{"name": "fast", "numbers": [1]}, {"name": "bayes", "numbers": numbers}]
    fast, deep = found["questions"]["stance"]["scores"]
    assert found["questions"]["stance"]["items"] == 70
    assert deep["difference"]["accuracy"]["value"] == pytest.approx(1 - fast["accuracy"]["value"])
    assert deep["difference"]["macro_f1"]["p_value"] < 0.01
    assert "better, p" in study.get("rita", "compare", model=[1, *numbers]).text


@pytest.mark.parametrize("name", ["fast", "svm"])
def test_a_downloaded_model_labels_a_new_file(labelled, name):
    study = labelled()
    train(study, "svm")
    job = study.call("rita", "post", "api-save-model", model=name)
    study.run_jobs()
    content = study.call(
        "rita", "get", "api-model-file", study.call("rita", "get", "api-job", job["id"])["result"]["number"]
    )
    assert "README.md" in zipfile.ZipFile(io.BytesIO(content)).namelist()
    (study.folder / "model.zip").write_bytes(content)
    (study.folder / "new.csv").write_text("ID,Text,stance\n007,I refuse that poison,old\n008,,old\n")
    table = apply_model(study.folder / "model.zip", study.folder / "new.csv", "", silent)
    assert list(table.columns) == ["ID", "Text", "original_stance", "stance", "stance_probability"]
    first, second = table.rows
    assert first[:4] == ("007", "I refuse that poison", "old", "anti")
    assert second == ("008", None, "old", None, None)


def test_a_coordinator_who_could_still_label_gets_no_model(labelled):
    study = labelled()
    number = train(study, "svm")["number"]
    study.start_round(5)
    assert "blind" in study.call("cora", "get", "api-model-file", number, status=400)["detail"]
    assert "blind" in messages_in(study.post("cora", "download-model", model=number))


def test_old_files_are_pruned_and_scores_stay(labelled, monkeypatch):
    monkeypatch.setattr(storage, "DEEP_RUNS_KEPT", 1)
    study = labelled()
    first, second, third = (
        actions.train(study.operator, silent, name, Settings(seed=1)) for name in ("bayes", "svm", "svm")
    )
    assert {path.name for path in study.project.folder.glob("models/*")} == {first.saved[7:], third.saved[7:]}
    assert not second.path.exists()
    assert (
        study.call("rita", "get", "api-one-model", second.number)["questions"]["stance"]["test_items"] == 70
    )
    refusal = study.call("rita", "get", "api-export", what="predictions", model=second.number, status=400)
    assert "no longer kept" in refusal["detail"]


def test_what_is_missing_is_named(study):
    assert "no gold" in study.call("cora", "post", "api-models", model="svm", status=400)["detail"]
    study.add_gold(KEYS[:30])
    assert (
        "not for 'svm'"
        in study.call("cora", "post", "api-models", model="svm", regime="hybrid", status=400)["detail"]
    )
    study.call("cora", "post", "api-models", model="graph")
    study.run_jobs()
    assert "Import follows" in study.get("cora", "runs").text


def test_validation_gold_that_becomes_test_gold_is_not_compared_on(make_study):
    study = make_study(items=200)
    study.add_gold(KEYS[:200])
    train(study, "svm")
    study.add_gold(KEYS[:100], split="test")
    study.run_jobs()
    assert study.call("rita", "get", "api-compare", models="fast,svm")["questions"]["stance"]["items"] == 0
