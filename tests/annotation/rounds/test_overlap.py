import random
from collections import Counter

import pytest

from annotation.models import Answer
from tests.study import true_label


def keys(assignments):
    return [assignment["item"]["id"] for assignment in assignments]


def test_a_finishes_everything_and_b_still_gets_every_item_blind(study):
    round = study.start_round(20, overlap=2)
    first = study.label_all("ann")
    second = study.label_all("bob")
    assert len(first) == 20
    assert sorted(keys(first)) == sorted(keys(second))
    assert all(set(each) == {"id", "round", "kind", "item"} for each in second)
    assert all(set(each["item"]) == {"id", "text"} for each in second)
    round.refresh_from_db()
    assert round.status == "closed"
    assert study.gold() == {key: (true_label(key), "unanimous") for key in keys(first)}


def test_asking_again_returns_the_same_leases(study):
    study.start_round(20)
    held = study.next("ann")
    assert 1 < len(held) <= 5
    assert study.next("ann") == held
    assert not set(keys(held)) & set(keys(study.next("bob")))


def test_a_leaves_b_goes_on_and_a_returns(study):
    study.start_round(8)
    left = study.next("ann")
    assert len(study.label_all("bob")) == 8 - len(left)
    study.lapse_leases()
    assert sorted(keys(study.label_all("bob"))) == sorted(keys(left))
    gold = study.gold()

    wrong = "pro" if true_label(left[0]["item"]["id"]) != "pro" else "anti"
    assert study.answer("ann", left[0], wrong)["extra"] is True
    assert study.gold() == gold
    assert [(row["annotator"], row["label"]) for row in study.export("answers") if row["extra"]] == [
        ("ann", wrong)
    ]
    assert study.next("ann") == []


def test_a_late_answer_counts_while_the_item_is_not_full(study):
    study.start_round(1)
    (late,) = study.next("ann")
    study.lapse_leases()
    (taken,) = study.next("bob")
    assert study.answer("ann", late, "pro")["extra"] is False
    assert study.next("bob") == []
    assert study.answer("bob", taken, "anti")["extra"] is True
    assert list(study.gold().values()) == [("pro", "single")]


def test_a_person_gets_their_own_lapsed_lease_back(study):
    study.start_round(3)
    held = study.next("ann")
    study.lapse_leases()
    assert study.next("ann") == held


def test_overlap_on_a_share(study):
    study.start_round(50, overlap=2, overlap_share=0.2)
    done = study.label_all("ann") + study.label_all("bob")
    assert Counter(Counter(keys(done)).values()) == {1: 40, 2: 10}
    assert Counter(source for _, source in study.gold().values()) == {"single": 40, "unanimous": 10}


def test_chosen_people_and_quotas(study):
    study.invite("cy")
    study.start_round(20, people={"ann": 7, "bob": None})
    assert study.next("cy") == study.next("cora") == []
    assert len(study.label_all("ann")) == 7
    assert len(study.label_all("bob")) == 13


def test_disagreement_asks_one_more_person_and_still_goes_to_review(study):
    study.invite("cy")
    study.invite("dee")
    study.start_round(2, overlap=2, extra_opinion=True)
    study.label_all("ann", "pro")
    agreed, differing = study.next("bob")
    study.answer("bob", agreed, "pro")
    study.answer("bob", differing, "anti")
    assert keys(study.label_all("cy", "pro")) == keys([differing])
    assert study.next("dee") == []
    assert study.gold() == {agreed["item"]["id"]: ("pro", "unanimous")}
    assert study.counts()["disputed"] == 1


def test_too_few_people_for_the_overlap(study):
    round = study.start_round(4, overlap=3)
    assert "4 items cannot get enough answers from the 2 people" in study.get("cora", "home").text
    study.label_all("ann")
    study.label_all("bob")
    study.post("cora", "control-round", 1, "close")
    round.refresh_from_db()
    assert round.status == "closed"
    assert (study.gold(), study.counts()["disputed"]) == ({}, 4)


def test_an_item_that_everyone_skips(study):
    study.start_round(1)
    study.label_all("ann", None, skipped=True)
    assert study.get("cora", "api-round", 1).json()["obstacles"] == []
    assert len(study.label_all("bob", None, skipped=True)) == 1
    assert "1 item cannot be finished because of skips" in study.get("cora", "round", 1).text
    study.post("cora", "control-round", 1, "close")
    assert "Skipped by all who saw it" in study.get("cora", "review").text
    assert study.export("answers") == []


def test_pause_stops_offers_but_not_saving(study):
    study.start_round(10)
    held = study.next("ann")
    study.post("cora", "control-round", 1, "pause")
    assert study.next("ann") == []
    study.answer("ann", held[0], "pro")
    study.post("cora", "control-round", 1, "resume")
    assert len(study.label_all("ann")) == 9


def test_closing_frees_untouched_items_and_keeps_late_answers(study):
    study.start_round(60)
    held = study.next("ann")
    study.post("cora", "control-round", 1, "close")
    study.answer("ann", held[0], "pro")
    assert study.gold() == {held[0]["item"]["id"]: ("pro", "single")}
    assert study.start_round(60).size == 59


def test_removing_one_of_two_annotators(study):
    study.start_round(20, overlap=2)
    study.label_all("ann")
    for assignment in study.next("bob")[:4]:
        study.answer("bob", assignment, "pro")
    held, before = study.next("bob"), study.agreement()

    study.post("cora", "person", study.project.members.get(name="bob").pk, remove="")
    assert study.client("bob").post(study.url("api-next")).status_code == 404
    assert study.put("bob", held[0], "pro").status_code == 404
    assert study.agreement() == before
    assert Answer.objects.filter(member__name="bob").count() == 4
    study.invite("cy")
    assert set(keys(held)) <= set(keys(study.label_all("cy")))
    assert study.project.rounds.get().status == "closed"


@pytest.mark.parametrize("overlap", [1, 2])
def test_fetch_and_answer_stay_within_twelve_queries(study, overlap, client, django_assert_max_num_queries):
    from annotation.accounts.actions import create_token

    study.start_round(40, overlap=overlap)
    if overlap == 2:
        study.label_all("bob")
    headers = {"Authorization": f"Token {create_token(study.invite('ann').user)}"}
    savepoints = 4  # stand for BEGIN and COMMIT inside a test
    for _ in range(10):
        with django_assert_max_num_queries(12 + savepoints):
            held = client.post(study.url("api-next"), headers=headers).json()["assignments"]
            url = f"/api/v1/assignments/{held[0]['id']}/answer"
            assert (
                client.put(
                    url, {"labels": {"stance": ["pro"]}}, "application/json", headers=headers
                ).status_code
                == 200
            )


@pytest.mark.parametrize("seed", range(6))
def test_lapses_skips_and_late_answers_never_overfill_an_item_or_strand_a_place(study, seed):
    rng = random.Random(seed)
    round = study.start_round(30, overlap=1 + seed % 2, extra_opinion=seed > 2)
    seen = {name: [] for name in ("ann", "bob", "cora")}
    for _ in range(150):
        (person,) = rng.choices(list(seen), [5, 1, 1])
        held = study.next(person)
        seen[person] += held
        if rng.random() < 0.05:
            study.lapse_leases()
        if seen[person]:
            turn = held[0] if held and rng.random() < 0.85 else rng.choice(seen[person])
            study.answer(person, turn, rng.choice(["pro", "anti"]), skipped=rng.random() < 0.2)
    study.lapse_leases()
    for person in [*seen, *seen]:
        study.label_all(person, "pro")
    for draw in round.draws.all():
        states = Counter(draw.assignments.values_list("state", flat=True))
        assert states["answered"] <= draw.wanted
        if draw.waiting:
            assert states["answered"] < draw.wanted
            assert states.total() - states["open"] == len(seen)
