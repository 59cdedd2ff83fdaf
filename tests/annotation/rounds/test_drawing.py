from collections import Counter

import pytest

from annotation.models import Draw, Item
from learning import encoders
from learning.errors import EncoderUnavailable
from learning.selection import NEEDS_MODEL, STRATEGIES
from tests.study import true_label


@pytest.fixture
def large(make_study):
    return make_study(items=400)


def strategies(round):
    return Counter(round.draws.values_list("strategy", flat=True))


def test_the_first_round_is_balanced_over_weak_labels_apart_from_its_test_share(make_study):
    study = make_study()
    common = [{"id": f"c{n}", "text": f"the clinic opens in town{n}"} for n in range(300)]
    rare = [
        {"id": f"{word}{n}", "text": f"{word} said user{n} {word}{n}"}
        for word in ("grateful", "refuse")
        for n in range(25)
    ]
    study.load(common + rare)
    round = study.start_round(30, selection="auto")
    assert strategies(round) == {"weak": 24, "test": 6}
    seeded = round.draws.filter(strategy="weak")
    assert Counter(draw.item.key[0] for draw in seeded) == {"c": 8, "g": 8, "r": 8}
    assert all(draw.weak_labelling and not draw.item.reserved for draw in seeded)


def test_a_random_draw_records_its_probability_and_the_corpus(large):
    round = large.start_round(50)
    reserve = Item.objects.filter(reserved=True).count()
    assert 55 < reserve < 105
    assert strategies(round) == {"random": 40, "test": 10}
    for draw in round.draws.all():
        assert draw.item.reserved == (draw.strategy == "test")
        assert draw.probability == pytest.approx(10 / reserve if draw.item.reserved else 40 / (400 - reserve))
        assert (draw.corpus_items, draw.corpus_groups) == (400, 400)


def test_after_an_import_the_sample_is_topped_up_from_the_new_rows(large):
    large.start_round(100)
    added = set(large.add_items(400))
    assert {draw.item.key for draw in large.start_round(40).draws.all()} <= added


def test_the_next_round_is_drawn_by_the_model_that_a_closed_round_trained(large):
    first = large.start_round(50, selection="auto")
    large.label_all("ann")
    large.run_jobs()
    second = large.start_round(50, selection="auto")
    assert strategies(second) == {"uncertain": 40, "test": 10}
    chosen = second.draws.filter(strategy="uncertain")
    assert {(draw.model.number, draw.item.reserved) for draw in chosen} == {(1, False)}
    assert not first.draws.filter(item__in=second.draws.values("item")).exists()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_fills_a_round_and_leaves_the_reserve_alone(large, strategy):
    large.add_gold([f"p{n}" for n in range(30)])
    round = large.start_round(20, selection=strategy)
    assert strategies(round) == {strategy: 16, "test": 4}
    for draw in round.draws.filter(strategy=strategy):
        assert not draw.item.reserved
        assert int(draw.item.key[1:]) >= 30
        assert (draw.model is not None) == (strategy in NEEDS_MODEL)


def test_a_round_as_large_as_the_corpus_takes_all_of_it(study):
    assert study.start_round(60, selection="auto").draws.filter(waiting=True).count() == 60
    response = study.client("cora").post(
        study.url("api-rounds"), {"size": 5, "selection": "random"}, "application/json"
    )
    assert "Every item is labelled or in a round" in response.json()["detail"]
    assert study.project.rounds.count() == 1


def test_test_items_left_unanswered_come_first_in_the_next_round(large):
    first = large.start_round(50)
    large.post("cora", "control-round", 1, "close")
    second = large.start_round(75)
    assert strategies(second) == {"carried": 10, "test": 5, "random": 60}
    carried = set(second.draws.filter(strategy="carried").values_list("item"))
    assert carried == set(first.draws.filter(strategy="test").values_list("item"))


def test_without_an_encoder_rounds_are_drawn_at_random_and_say_so(study, monkeypatch):
    def unavailable(name):
        raise EncoderUnavailable("The encoder could not be downloaded.")

    monkeypatch.setattr(encoders, "load_encoder", unavailable)
    round = study.start_round(10, selection="auto")
    assert strategies(round) == {"random": 8, "test": 2}
    assert "could not be downloaded" in round.note
    assert "could not be downloaded" in study.get("cora", "home").text
    assert len(study.label_all("ann")) == 10


def test_a_strategy_that_needs_a_model_says_so(study):
    study.client("cora").post(study.url("api-rounds"), {"size": 5, "selection": "badge"}, "application/json")
    study.run_jobs()
    assert "There is no model yet" in study.get("cora", "rounds").text
    assert not study.project.rounds.exists()


def test_selection_by_search(large):
    round = large.start_round(25, selection="search", search="poison")
    assert strategies(round) == {"search": 20, "test": 5}
    assert {true_label(draw.item.key) for draw in round.draws.filter(strategy="search")} == {"anti"}


def test_reserve_items_labelled_by_a_search_are_neither_trained_on_nor_tested_on(large):
    large.start_round(100, selection="search", search="poison")
    large.label_all("ann")
    large.run_jobs()
    scores = large.get("rita", "api-model").json()["questions"]["stance"]
    searched = Draw.objects.filter(strategy="search")
    assert searched.filter(item__reserved=True).exists()
    assert scores["training_items"] == searched.filter(item__reserved=False).count()
    assert scores["test_items"] == 20


def test_share_coverage_stops_when_every_author_is_covered(make_study):
    study = make_study(test_share=0)
    shares = {"viral": "abcd", "popular": "abc", "niche": "ef", "lonely": "a"}
    rows = [{"text": text, "author": author} for text, authors in shares.items() for author in authors]
    study.load(
        [
            *rows,
            {"id": "own", "text": "original", "author": "e"},
            {"text": "RT original", "author": "g", "retweet_of": "own"},
        ]
    )
    round = study.start_round(10, selection="coverage")
    assert {draw.item.text for draw in round.draws.all()} == {"viral", "niche", "original"}


def test_equal_texts_are_labelled_once_and_exported_for_each_row(make_study):
    study = make_study()
    study.load(
        [
            {"id": "a", "text": "Get  it"},
            {"id": "b", "text": "get it"},
            {"id": "c", "text": "get it", "context": "Flu shot?"},
        ]
    )
    study.start_round(10)
    done = study.label_all("ann", "pro")
    assert sorted((each["item"]["id"], each["item"].get("context")) for each in done) == [
        ("a", None),
        ("c", "Flu shot?"),
    ]
    assert set(study.gold()) == {"a", "b", "c"}
