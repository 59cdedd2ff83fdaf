import numpy as np
import pytest

from annotation.models import Draw
from annotation.progress import silent
from annotation.reports import cross_fitting
from annotation.reports.material import Material
from annotation.rounds import actions as rounds
from learning import encoders
from learning.errors import EncoderUnavailable
from tests.annotation.reports.asking import ask, covers, exactly, section
from tests.study import WORDS, true_label

LAYERED = """
questions:
  - {name: relevant, labels: [yes, no]}
  - {name: topics, kind: multi, when: {relevant: yes}, labels: [cost, risk, never]}
"""


def keys(numbers):
    return [f"p{number}" for number in numbers]


def add_sample(study, numbers):
    study.load([{"id": key, "stance": true_label(key)} for key in keys(numbers)], "gold", random_sample=True)


def label_round(study, size, **plan):
    round = rounds.draw_round(study.operator, rounds.Plan(size, selection="random", **plan))
    study.label_all("ann")
    return round


def weights(study):
    material = Material(study.operator.project, silent)
    return material.design(material.codebook.asked[0]).weights


def test_chosen_gold_gives_no_estimate_but_an_offer_to_draw_a_sample(study):
    study.add_gold(keys(range(0, 30, 3)))
    report = ask(study)
    assert report["questions"]["stance"]["pro"]["value"] is None
    assert "random round" in report["questions"]["stance"]["pro"]["reason"]
    assert section(report, "shares-1")["counts_predictions"]
    assert report["labels_needed"] == 50
    assert "Draw a random round of 50" in study.get("cora", "report", "prevalence").text
    study.post("cora", "report-sample", size=50)
    study.label_all("ann")
    assert ask(study)["questions"]["stance"]["pro"] == exactly(1 / 3)


def test_gold_for_everything_is_exact_and_counts_each_copy(study):
    study.load([{"id": f"copy{number}", "text": study.item("p0").text} for number in range(40)])
    study.add_gold(keys(range(60)))
    assert ask(study)["questions"]["stance"] == {
        "pro": exactly(0.6),
        "anti": exactly(0.2),
        "neutral": exactly(0.2),
    }


@pytest.mark.parametrize("is_sample_first", [False, True])
def test_gold_of_one_label_beside_a_sample_does_not_inflate_it(make_study, is_sample_first):
    study = make_study(items=600)
    steps = [lambda: study.add_gold(keys(range(0, 450, 3))), lambda: add_sample(study, range(0, 600, 7))]
    for step in steps[:: -1 if is_sample_first else 1]:
        step()
    assert all(covers(each, 1 / 3, 0.12) for each in ask(study)["questions"]["stance"].values())


def test_gold_that_is_declared_a_sample_afterwards_is_one(make_study):
    study = make_study(items=300)
    study.add_gold(keys(range(0, 300, 5)))
    add_sample(study, range(0, 300, 5))
    assert weights(study)[::5] == pytest.approx([5] * 60)


def test_a_sample_of_rows_weighs_a_repeated_text_once(make_study):
    study = make_study(items=300)
    study.load([{"id": f"copy{number}", "text": study.item("p0").text} for number in range(300)])
    rows = [{"id": key, "stance": true_label(key)} for key in keys(range(1, 300, 5))]
    study.load(
        rows + [{"id": f"copy{number}", "stance": "pro"} for number in range(60)], "gold", random_sample=True
    )
    assert weights(study)[0] == pytest.approx(1)
    assert covers(ask(study)["questions"]["stance"]["pro"], 2 / 3, 0.07)


def test_a_random_round_stands_only_for_what_a_search_left(make_study):
    study = make_study(items=300)
    rounds.draw_round(study.operator, rounds.Plan(60, selection="search", criteria={"search": "poison"}))
    study.label_all("ann")
    label_round(study, 60)
    found = weights(study)
    assert found.sum() == pytest.approx(300)
    by_strategy = {
        strategy: found[
            list(
                Draw.objects.filter(strategy=strategy, item__reserved=False).values_list(
                    "item__group", flat=True
                )
            )
        ]
        for strategy in ("search", "random")
    }
    assert 0.5 < by_strategy["search"].min() <= by_strategy["search"].max() < 1.1
    assert by_strategy["random"].min() > 3
    assert covers(ask(study)["questions"]["stance"]["anti"], 1 / 3, 0.2)


def test_items_imported_after_the_last_draw_could_be_anything(make_study):
    study = make_study(items=180)
    label_round(study, 45)
    study.load([{"id": f"p{number}", "text": f"unheard of {number}"} for number in range(181, 361, 3)])
    report = ask(study)
    assert report["sample"]["stance"]["unreached"] == 60
    assert covers(report["questions"]["stance"]["anti"], 0.5)
    assert covers(report["questions"]["stance"]["anti"], 0.25)
    label_round(study, 15)
    assert covers(ask(study)["questions"]["stance"]["anti"], 0.5, 0.22)
    study.load([{"text": f"later still {number}"} for number in range(300)])
    assert ask(study)["questions"]["stance"]["anti"]["value"] is None


@pytest.mark.parametrize("state", ["disputed", "skipped"])
def test_a_label_that_is_always_left_open_is_not_lost(make_study, state):
    study = make_study(items=150)
    study.start_round(36, overlap=2)
    for person, other in (("ann", "anti"), ("bob", "neutral")):
        while held := study.next(person):
            for each in held:
                label = true_label(each["item"]["id"])
                if label == "anti" and state == "skipped":
                    study.answer(person, each, {}, skipped=True)
                else:
                    study.answer(person, each, other if label == "anti" else label)
    report = ask(study)
    assert report["sample"]["stance"][state] == sum(
        true_label(each.item.key) == "anti" for each in Draw.objects.all()
    )
    assert covers(report["questions"]["stance"]["anti"], 1 / 3)
    assert covers(report["questions"]["stance"]["pro"], 1 / 3, 0.3 if state == "disputed" else 1)


def test_the_answered_part_of_an_open_round_is_a_sample(make_study):
    study = make_study(items=300)
    study.start_round(100, quota=30)
    study.label_all("ann")
    report = ask(study)
    assert (report["sample"]["stance"]["items"], report["labels_waiting"]) == (30, 70)
    assert covers(report["questions"]["stance"]["pro"], 1 / 3, 0.35)


def test_a_conditional_question_has_shares_among_its_items_and_of_all(make_study):
    study = make_study(LAYERED)
    topics = ["cost", "cost|risk", "[]", *[""] * 4]
    rows = [
        {
            "id": f"p{n}",
            "text": f"{topics[n % 7].replace('|', ' ') or 'football'} {n}",
            "topics": topics[n % 7],
        }
        | {"relevant": "yes" if topics[n % 7] else "no"}
        for n in range(700)
    ]
    study.load([{"id": row["id"], "text": row["text"]} for row in rows])
    study.load(rows[::4], "gold", random_sample=True)
    report = ask(study)
    for label, share in (("cost", 2 / 3), ("risk", 1 / 3), ("never", 0)):
        assert covers(report["questions"]["topics"][label], share, 0.2)
        assert covers(report["of_corpus"]["topics"][label], share * 3 / 7, 0.1)


def test_no_model_predicts_an_item_that_it_trained_on(make_study, monkeypatch):
    study = make_study(items=90, groups_duplicates=False)
    study.load([{"id": f"p{number + 90}", "text": study.item(f"p{number}").text} for number in range(90)])
    add_sample(study, range(0, 180, 4))
    real = cross_fitting.fit

    def telltale(question, corpus, encoder, gold, weak):
        fitted, learnt = real(question, corpus, encoder, gold, weak), {corpus.texts[row] for row in gold.rows}
        fitted.probabilities[[text in learnt for text in corpus.texts]] = np.nan
        return fitted

    monkeypatch.setattr(cross_fitting, "fit", telltale)
    assert covers(ask(study)["questions"]["stance"]["pro"], 1 / 3, 0.3)


def test_without_an_encoder_the_sample_speaks_alone(study, monkeypatch):
    def unavailable(name):
        raise EncoderUnavailable("No encoder.")

    monkeypatch.setattr(encoders, "load_encoder", unavailable)
    add_sample(study, range(0, 60, 2))
    report = ask(study)
    assert report["questions"]["stance"]["pro"]["value"] == pytest.approx(1 / 3)
    assert "No model was used. No encoder." in report["basis"]


def test_shares_by_column_and_period_stand_beside_a_survey(make_study):
    study = make_study()
    labels = ["pro" if number % 10 < (8 if number < 200 else 3) else "anti" for number in range(400)]
    rows = [
        {
            "id": f"i{n}",
            "text": f"{WORDS[label]} {n}",
            "Site": " AB"[1 + n // 200],
            "sent": f"2021-0{1 + n // 200}-15",
        }
        for n, label in enumerate(labels)
    ]
    study.load(rows)
    study.load([{"id": f"i{n}", "stance": labels[n]} for n in range(0, 400, 3)], "gold", random_sample=True)
    study.load("date,pro\n2021-01-10,60\n2021-01-20,70\n", "series")
    report = ask(study, by="site", period="month")
    assert covers(report["by"]["stance"]["A"]["pro"], 0.8, 0.15)
    assert covers(report["periods"]["stance"]["2021-02-01"]["pro"], 0.3, 0.15)
    survey = section(report, "periods-1")["charts"][0]["series"][-1]
    assert (survey["x"], survey["value"]) == (["2021-01-01"], [pytest.approx(0.65)])


def test_a_sample_that_lacks_a_question_leaves_no_gap_in_a_later_one(make_study):
    study = make_study(
        "questions: [{name: stance, labels: [pro, anti, neutral]}, {name: tone, labels: [a, b]}]", items=200
    )
    add_sample(study, range(0, 200, 4))
    assert ask(study)["questions"]["tone"]["a"]["value"] is None
    study.start_round(30)
    study.label_all("ann", lambda item: {"stance": [true_label(item["id"])], "tone": ["a"]})
    assert covers(ask(study)["questions"]["tone"]["a"], 1, 0.12)


def test_actively_chosen_items_whose_gold_comes_from_a_file_are_not_counted_twice(make_study):
    study = make_study(items=300)
    for selection in ("diverse", "uncertain"):
        round = rounds.draw_round(study.operator, rounds.Plan(50, selection=selection))
        study.add_gold(round.draws.values_list("item__key", flat=True))
        rounds.close_round(study.operator, round)
    tests = list(Draw.objects.filter(strategy="test").values_list("item__group", flat=True))
    assert weights(study)[tests] == pytest.approx([300 / 20] * 20)
