import json

import pytest
from sklearn.metrics import cohen_kappa_score

from tests.study import true_label

SCALE = "questions: [{name: score, kind: ordinal, labels: [1, 2, 3, 4]}]"


def load(study, **by_person):
    rows = [
        {"item_id": f"p{index}", "annotator": person, "label": label}
        for person, labels in by_person.items()
        for index, label in enumerate(labels)
    ]
    study.load(rows, "answers")


def test_everyone_used_one_label(study):
    load(study, a=["pro"] * 5, b=["pro"] * 5)
    figures = study.agreement()
    assert figures["aoa"]["value"] == 1
    for measure in ("cohen", "fleiss", "krippendorff"):
        assert figures[measure]["value"] is None
        assert figures[measure]["reason"] in study.get("rita", "agreement").text.replace("&#x27;", "'")
    json.dumps(figures, allow_nan=False)


def test_skips_are_missing_answers(make_study):
    study = make_study(SCALE, items=3)
    study.invite("cy")
    study.start_round(3, overlap=3)
    for person, labels in {"ann": "112", "bob": "11-", "cy": "-12"}.items():
        for turn in study.next(person):
            label = labels[int(turn["item"]["id"][1:])]
            study.answer(person, turn, {"score": [label]}, skipped=label == "-")
    assert study.agreement("score")["krippendorff"]["value"] == 1


def test_weighted_kappa_uses_the_whole_declared_scale(make_study):
    study = make_study(SCALE, items=6)
    load(study, a="124421", b="144222")
    assert study.agreement("score")["weighted_cohen"]["value"] == pytest.approx(0.471, abs=5e-4)


def test_rounds_pairs_people_and_the_cells_of_the_matrix(make_study):
    study = make_study(items=200)
    bob = lambda item: {"stance": ["pro" if item["id"].endswith("1") else true_label(item["id"])]}  # noqa: E731
    keys = []
    for selection in ("random", "uncertain"):
        study.start_round(50, overlap=2, selection=selection)
        study.label_all("ann", seconds=4)
        keys.append([each["item"]["id"] for each in study.label_all("bob", bob, seconds=6)])

    def kappa(keys):
        return pytest.approx(
            cohen_kappa_score([*map(true_label, keys)], [bob({"id": key})["stance"][0] for key in keys])
        )

    page = study.get("rita", "agreement").context
    assert [point["cohen"]["value"] for point in page["trend"]] == [kappa(keys[0]), kappa(keys[1])]
    assert study.agreement(round=2)["cohen"]["value"] == kappa(keys[1])
    assert page["pairs"]["rows"][0][1][1].cohen.value == kappa(keys[0] + keys[1])
    assert (page["figures"]["random"]["items"], page["figures"]["uncertain"]["items"]) == (60, 40)
    assert [person["seconds"] for person in page["people"]] == [4, 6]
    cell = study.get("rita", "confused", study.label_id("anti"), study.label_id("pro")).context["rows"]
    expected = {key for key in keys[0] + keys[1] if key.endswith("1") and true_label(key) == "anti"}
    assert {row["item"].key for row in cell} == expected
