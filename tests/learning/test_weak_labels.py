import numpy as np
import pytest

from learning.arrays import load_arrays, save_arrays
from learning.errors import LearningError
from learning.gold import Gold
from learning.weak import WeakLabels, weak_labels
from learning.weak.lexicon import keyword_counts
from tests.learning.fake_encoder import FakeEncoder
from tests.learning.samples import TOPICS, corpus_of, question_of, topic_texts

CARE = {"name": "A", "keywords": ("protect*", "keep safe")}
LIBERTY = {"name": "B", "keywords": ("free*", "choice"), "min_matches": 2}
SIX_ROWS = [
    "Protecting my nan",
    "freedom is nice",
    "freedom of choice",
    "protect them, keep safe, free choice",
    "keep it safe",
    "protect, PROTECT, protect our free choice",
]


def labelled(question, texts, **options):
    weak = weak_labels(question, corpus_of(texts), FakeEncoder(), **options)
    assert weak.scores.dtype == np.float32
    assert weak.scores.shape == weak.chosen.shape
    assert np.isfinite(weak.scores).all()
    return ["|".join(question.labels[column].name for column in np.flatnonzero(row)) for row in weak.chosen]


def test_lexicon_takes_the_highest_count_and_abstains_on_a_tie():
    assert labelled(question_of(CARE, LIBERTY), SIX_ROWS) == ["A", "", "B", "", "", "A"]


def test_fallback_covers_no_match_but_not_a_tie():
    question = question_of(CARE, LIBERTY, "C", fallback=103)
    assert labelled(question, SIX_ROWS) == ["A", "C", "B", "", "C", "A"]


def test_multi_label_keeps_every_label_with_enough_matches():
    assert labelled(question_of(CARE, LIBERTY, kind="multi"), SIX_ROWS) == ["A", "", "B", "A|B", "", "A|B"]


def test_fallback_does_not_outvote_a_phrase():
    question = question_of(CARE, {"name": "B", "phrases": ("wait and see",)}, "C", fallback=103)
    assert labelled(question, ["I wait and see", "lovely weather"]) == ["B", "C"]


def test_phrases_match_within_the_threshold_and_abstain_on_a_tie():
    question = question_of(
        {"name": "A", "phrases": ("wait and see", "who knows")},
        {"name": "B", "phrases": ("got my jab", "who knows")},
    )
    texts = ["wait and see", "got my jab today", "who knows", "rain", "wait for the next bus home", "B"]
    assert labelled(question, texts) == ["A", "B", "", "", "", ""]
    assert labelled(question, texts, threshold=0.01) == ["A", "", "", "", "", ""]


def test_names_and_definitions_stand_in_for_phrases_and_give_way_to_keywords():
    question = question_of("card_arrival", "VaccineMandate", CARE | {"definition": "looking after others"})
    texts = ["card arrival", "the vaccine mandate", "looking after others", "protect card arrival", "rain"]
    assert labelled(question, texts) == ["card_arrival", "VaccineMandate", "A", "A", ""]


@pytest.mark.parametrize(("true_column", "winner"), [(0, "A"), (1, "B")])
def test_gold_settles_a_conflict_between_sources(true_column, winner):
    question = question_of(CARE, {"name": "B", "phrases": ("wait and see",)})
    texts = ["protect us", "protect them", "wait and see", "we wait and see", "protect, wait and see", "rain"]
    assert labelled(question, texts) == ["A", "A", "B", "B", "", ""]
    gold = Gold(np.arange(4), np.eye(2, dtype=bool)[[true_column] * 4])
    assert labelled(question, texts, gold=gold) == ["A", "A", "B", "B", winner, ""]


@pytest.mark.parametrize(
    ("keywords", "text", "count"),
    [
        (["vax"], "antivax vaxxed #Vax", 1),
        (["*vax*"], "antivax vaxxed #Vax", 3),
        (["vaccin*", "vaccine", "vaccine pass*"], "a vaccine passport", 1),
        (["side effect*"], "Side-effects, side\neffect, side", 2),
        (["wait * see"], "wait and see", 1),
        (["don't trust"], "I don’t trust it", 1),
        (["vaccin*"], "@vaccine_fan https://example.org/vaccine", 0),
        (["@who"], "ask @WHO who knows", 1),
        (["sûr*"], "🚀🚀SÛREMENT", 1),
        (["疫苗*", "ワクチン"], "我不想打疫苗。コロナワクチン接種", 2),
        (["วัคซีน"], "ฉันฉีดวัคซีนแล้ว", 1),
        (["💉"], "done💉💉", 2),
        (["*", "", "?"], "anything?", 0),
    ],
)
def test_keyword_matches(keywords, text, count):
    assert keyword_counts(question_of({"name": "A", "keywords": tuple(keywords)}), [text]).item() == count


def test_outside_labels_are_one_more_source_and_gold_can_overrule_them():
    question, texts = question_of(CARE, "B"), ["protect us", "protect them", "protect all", "rain", "snow"]
    outside = {"llm": np.array([[False, True]] * 4 + [[False, False]])}
    assert labelled(question, texts, outside=outside) == ["B", "B", "B", "B", ""]
    gold = Gold(np.arange(2), np.eye(2, dtype=bool)[[0, 0]])
    assert labelled(question, texts, outside=outside, gold=gold) == ["A", "A", "A", "B", ""]


def test_an_outside_source_cannot_take_a_built_in_name():
    with pytest.raises(LearningError, match="'keywords'"):
        labelled(question_of(CARE), ["rain"], outside={"keywords": np.ones((1, 1), bool)})


def test_weak_labels_survive_storage(tmp_path):
    outside = {"gpt / run 2": np.eye(3, dtype=bool)[[0, 1] * 3]}
    weak = weak_labels(question_of(CARE, LIBERTY, "C"), corpus_of(SIX_ROWS), FakeEncoder(), outside=outside)
    save_arrays(tmp_path / "weak.npz", **weak.as_arrays())
    loaded = WeakLabels.from_arrays(load_arrays(tmp_path / "weak.npz"))
    np.testing.assert_equal(vars(loaded), vars(weak))
    assert list(loaded.sources) == ["phrases", "keywords", "codebook", "gpt / run 2"]
    assert loaded.name_only == (2,)


def test_in_a_large_corpus_the_whole_codebook_settles_conflicts_but_matches_nothing_new():
    texts, truth = topic_texts(300)
    texts += ["sport goal match striker referee stadium garlic", "filler1 filler2"]
    labels = [{"name": name, "phrases": (text,)} for name, text in TOPICS.items()]
    labels[1]["keywords"] = ("garlic",)
    question, corpus = question_of(*labels), corpus_of(texts)
    weak = weak_labels(question, corpus, FakeEncoder())
    by_phrase, by_keyword = weak.sources["phrases"], weak.sources["keywords"]
    assert (by_phrase[300].argmax(), by_keyword[300].argmax(), weak.chosen[300].argmax()) == (0, 1, 0)
    assert weak.chosen[300].any()
    np.testing.assert_array_equal(weak.chosen.any(axis=1), (by_phrase | by_keyword).any(axis=1))
    assert not (weak.chosen[:300] & ~truth).any()
    strict = weak_labels(question, corpus, FakeEncoder(), threshold=0.01)
    np.testing.assert_array_equal(strict.chosen, by_keyword)
