import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score

from annotation.jobs.actions import retrain_where_due
from annotation.loop import results
from annotation.models import Job, Project, TrainedModel
from annotation.rounds.actions import Plan, draw_round
from tests.study import messages_in, true_label

TRAINING = [f"p{n}" for n in range(90)]
TESTS = [f"p{n}" for n in range(90, 150)]


def scores(study):
    study.run_jobs()
    return study.get("rita", "api-model").json()["questions"]["stance"]


def test_an_import_retrains_and_the_score_says_it_is_cross_validated(study):
    study.add_gold(TRAINING[:30])
    found = scores(study)
    assert (found["method"], found["test_items"], found["scored_items"]) == ("cross-validated", 0, 30)
    assert "Cross-validated on 30 training items" in study.get("rita", "home").text


def test_test_scores_are_those_of_the_exported_predictions(make_study):
    study = make_study(items=200)
    study.add_gold(TRAINING)
    truth = {key: "pro" if index % 5 == 0 else true_label(key) for index, key in enumerate(TESTS)}
    study.load([{"id": key, "stance": label, "split": "test"} for key, label in truth.items()], "gold")
    found = scores(study)
    predicted = [row["stance"] for row in study.export("predictions") if row["id"] in truth]
    assert (found["test_items"], found["training_items"]) == (60, 90)
    assert found["macro_f1"]["value"] == pytest.approx(
        f1_score(list(truth.values()), predicted, average="macro")
    )
    assert found["accuracy"]["value"] == pytest.approx(accuracy_score(list(truth.values()), predicted))
    assert found["macro_f1"]["low"] < found["macro_f1"]["value"] < found["macro_f1"]["high"] < 1
    assert found["curve"][-1] == {"labels": 90, "macro_f1": pytest.approx(found["macro_f1"], abs=0.05)}
    assert np.trace(found["confusion"]) == round(found["accuracy"]["value"] * 60)


def test_every_n_new_gold_labels_retrain_and_fewer_do_not(study):
    Project.objects.update(retrain_every=5)
    study.start_round(40)
    study.run_jobs()
    for answered in range(1, 6):
        study.answer("ann", study.next("ann")[0], "pro")
        retrain_where_due()
        assert Job.objects.filter(status="queued").count() == (answered == 5)


def test_batches_that_arrive_together_share_one_run_and_nothing_is_redone(study, fake_encoder):
    study.add_gold(TRAINING[:10])
    study.add_gold(TRAINING[10:20])
    study.run_jobs()
    study.post("cora", "retrain")
    study.run_jobs()
    assert [model.trained_on for model in TrainedModel.objects.all()] == [20]
    fake_encoder.encoded.clear()
    added = study.add_items(5)
    study.run_jobs()
    assert [text.split()[-1] for text in fake_encoder.encoded if " about " in text] == added


def test_a_score_says_how_many_test_items_are_disputed(study):
    study.add_gold(TRAINING[:20])
    study.start_round(15, overlap=2)
    study.label_all("ann", "pro")
    study.label_all("bob", "anti")
    assert scores(study)["disputed_test_items"] == 3
    assert "3 more were still disputed" in study.get("rita", "model").text


def test_test_labels_change_no_model_rule_weight_or_selection(make_study):
    outcomes = []
    for name, label_of in (("right", true_label), ("wrong", lambda key: "neutral")):
        study = make_study(items=300, name=name)
        study.load([{"id": key, "stance": label_of(key), "split": "test"} for key in TESTS], "gold")
        study.add_gold(TRAINING)
        accuracy = scores(study)["accuracy"]["value"]
        project = study.operator.project
        arrays = {**results.predictions(project).arrays, **results.weak_labels(project).arrays}
        rounds = [
            draw_round(study.operator, Plan(15, selection=selection), rng=np.random.default_rng(1))
            for selection in ("auto", "weak", "rare", "conflict", "badge")
        ]
        doubted = results.in_use(project).results["1"]["doubted"]
        outcomes.append(
            (
                accuracy,
                arrays,
                doubted,
                [[draw.item.key for draw in each.draws.order_by("id")] for each in rounds],
            )
        )
    right, wrong = outcomes
    assert right[0] > wrong[0]
    np.testing.assert_equal(right[1:], wrong[1:])


def test_a_test_item_pasted_into_the_codebook_does_not_reach_the_model(make_study, fake_encoder):
    study = make_study("questions: [{name: stance, labels: [{name: pro, examples: ['SECRET words']}, anti]}]")
    study.load(
        [{"text": "secret  words", "stance": "pro", "split": "test"}, {"text": "no", "stance": "anti"}],
        "gold",
    )
    study.run_jobs()
    assert "SECRET words" not in fake_encoder.encoded


def test_gold_of_one_label_and_a_label_added_later(study):
    study.add_gold(TRAINING[:30:3])
    assert scores(study)["training_items"] == 10
    study.post(
        "cora",
        "codebook-yaml",
        version=1,
        source="questions: [{name: stance, labels: [mixed, neutral, anti, pro]}]",
    )
    # Until it is retrained, the model's columns are still those of the old codebook.
    assert [row["stance"] for row in study.export("predictions")][:30:3] == ["pro"] * 10
    study.add_gold(TRAINING[:30])
    study.run_jobs()
    assert all(row["stance"] == true_label(row["id"]) for row in study.export("predictions"))


def test_doubted_gold_goes_back_to_review_but_never_a_test_item(make_study):
    study = make_study(items=150)
    rows = [
        {"id": key, "stance": true_label(key), "split": "test" if key in TESTS else "train"}
        for key in TRAINING + TESTS
    ]
    rows[0]["stance"] = rows[90]["stance"] = "anti"
    study.load(rows, "gold")
    study.run_jobs()
    (doubted,) = study.get("cora", "model").context["doubted"]
    assert (doubted.item.key, doubted.predicted_names) == ("p0", ["pro"])
    response = study.post("cora", "send-doubted", question=1, item=[doubted.item.pk, study.item("p90").pk])
    assert "Sent 1 item" in messages_in(response)
    assert response.context["item"].key == "p0"
    study.decide("p0", "anti")
    study.run_jobs()
    assert study.get("cora", "model").context["doubted"] == []


def test_trying_a_text(study):
    study.add_gold(TRAINING[:30])
    study.post("rita", "try", text="I refuse that poison, full stop")
    study.run_jobs()
    (result,) = study.get("rita", "try").context["job"].result
    name, probability, is_chosen = result["labels"][0]
    assert (name, is_chosen) == ("anti", True)
    assert probability > 0.5
    assert study.get("cora", "try").context["job"] is None


def test_stopping_advice_needs_all_three_signs(make_study):
    study = make_study(items=900)
    study.start_round(50)
    study.label_all("ann")
    study.run_jobs()
    assert study.get("rita", "model").context["report"]["signs_met"] == 0
    study.start_round(550)
    study.label_all("ann")
    study.run_jobs()
    assert [sign.is_met for sign in study.get("rita", "model").context["report"]["signs"]] == [
        True,
        True,
        False,
    ]
    Project.objects.update(wanted_margin=0.1)
    assert "You can stop labelling" in study.get("rita", "model").text
