import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import causes
from analysis.causal_phrases import has_cue, statements


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("The HPV vaccine causes cancer!", [("hpv vaccine", "cancer")]),
        ("Her seizures were probably caused by the vaccine", [("vaccine", "seizures")]),
        ("I have chest pain because of this jab", [("jab", "chest pain")]),
        (
            "A shot that can lead to clots, strokes and early death",
            [("shot", each) for each in ("clots", "strokes", "early death")],
        ),
        ("Smoking causes a higher risk of stroke and doctors are silent", [("smoking", "stroke")]),
        ("Mercury is a known cause of tremors", [("mercury", "tremors")]),
        ("The booster gave me a headache", [("booster", "headache")]),
        ("Le vaccin peut provoquer des myocardites", [("vaccin", "myocardites")]),
        ("Une thrombose due au vaccin", [("vaccin", "thrombose")]),
        ("It causes harm, because I say so", []),
    ],
)
def test_a_statement_has_its_cause_and_effect_the_right_way_round(text, pairs):
    assert statements(text) == [(*pair, False) for pair in pairs]
    assert has_cue(text)


@pytest.mark.parametrize(
    "text", ["Vaccines don’t cause autism", "Vaccines cause no autism", "Autism is not caused by vaccines"]
)
def test_a_denial_is_marked(text):
    assert statements(text) == [("vaccines", "autism", True)]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text(max_size=30), st.sampled_from(["causes", "due to", "cause of"]), st.text(max_size=30))
def test_no_text_gives_an_empty_phrase(before, cue, after):
    assert all(each.cause and each.effect for each in statements(f"{before} {cue} {after}"))


PAIRS = [("vaccine", "blood clots")] * 3 + [
    ("vaccines", "fever"),
    ("vaccine", "fever"),
    ("vaccine", "hiccups"),
]
PAIRS += [("flu", "fever")] * 4


def test_npmi_is_smoothed_and_leaves_out_terms_seen_once():
    npmi, joint = causes.Npmi(PAIRS), (3 + 1) / 14
    assert npmi.of_terms("vaccine", "clot") == pytest.approx(
        math.log(joint / (8 / 14 * 5 / 14)) / -math.log(joint)
    )
    assert npmi.of_phrases("vaccine", "hiccups") is None


def test_an_effect_that_other_causes_share_ranks_lower():
    said = causes.effects_of("Vaccines", PAIRS)
    assert said == Counter({"blood clots": 3, "fever": 2, "hiccups": 1})
    ranked = causes.rank_effects(
        "vaccine", said, causes.Npmi(PAIRS), {phrase: n for n, phrase in enumerate(said)}
    )
    assert [(each.phrases, each.npmi > 0) for each in ranked] == [(["blood clots"], True), (["fever"], False)]


@pytest.mark.parametrize("common", [0, 3])
def test_merging_does_not_depend_on_how_far_apart_an_encoder_puts_phrases(common):
    vectors = np.eye(6)[[0, 0, 1, 2, 3]] + common * np.eye(6)[5]
    vectors[1, 4] = 0.3
    assert causes.merge_effects(vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).tolist() == [
        0,
        0,
        1,
        2,
        3,
    ]


def test_a_lexicon_tells_four_kinds_of_match():
    lexicon = causes.Lexicon(["blood clot", "heart failure"])
    found = [
        lexicon.match([phrase])
        for phrase in ("Blood clots", "rare blood clots", "clots", "heart pain", "rash")
    ]
    assert [each and each[0] for each in found] == [*causes.MATCHES, None]
