"""Weighting rows by one over `inclusion_probability` must give back the corpus."""

import pytest


def total_weight(rows):
    return sum(1 / row["inclusion_probability"] for row in rows if row["inclusion_probability"])


def test_several_rounds_over_a_growing_corpus(make_study):
    study = make_study(items=300)
    study.start_round(50)
    added = set(study.add_items(300))
    study.start_round(50)
    study.start_round(100)
    study.label_all("ann")
    rows = study.export()
    for is_new in (False, True):
        assert total_weight(row for row in rows if (row["id"] in added) == is_new) == pytest.approx(
            300, rel=0.05
        )


def test_an_imported_sample_that_hits_a_large_group(make_study):
    study = make_study()
    study.load([{"id": f"r{n}", "text": "viral" if n < 50 else f"text {n}"} for n in range(100)])
    sample = [{"id": f"r{n}", "stance": "pro" if n < 50 else "anti"} for n in range(45, 55)]
    study.load(sample, "gold", random_sample=True)
    for label in ("pro", "anti"):
        assert total_weight(row for row in study.export() if row["stance"] == label) == pytest.approx(
            50, rel=0.01
        )
    assert study.item("r0").draws.get().sampled_rows == 5


def test_a_round_closed_early_counts_only_the_items_that_it_reached(make_study):
    study = make_study(items=100, test_share=0)
    study.start_round(100)
    for _ in range(10):
        study.answer("ann", study.next("ann")[0], "pro")
    study.post("cora", "control-round", 1, "close")
    study.start_round(20, selection="search", search="poison")
    study.label_all("ann")
    rows = study.export()
    assert [row["drawn_by"] for row in rows].count("search") == 20
    assert total_weight(rows) == pytest.approx(100)
