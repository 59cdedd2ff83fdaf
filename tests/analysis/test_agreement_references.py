"""Each measure against another library, or against its definition written as loops."""

from collections import Counter, defaultdict
from dataclasses import astuple, replace
from itertools import combinations, permutations
from statistics import mean

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from analysis.agreement import (
    agreement,
    confused_units,
    confusion,
    label_agreement,
    pair_agreement,
    person_agreement,
)
from analysis.votes import Votes
from benchmarks.agreement import EVEN, MEASURES, SCALE, Design, as_matrix

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def draw(design, seed=0):
    return design.draw(80, np.random.default_rng(seed))[0]


@st.composite
def any_votes(draw, kinds=("single", "ordinal", "multi")):
    kind = draw(st.sampled_from(kinds))
    label = st.integers(0, 3)
    labels = st.lists(label, max_size=3).map(tuple) if kind == "multi" else st.tuples(label)
    answer = st.tuples(st.sampled_from([0, 5, 6, 40, 2**40]), st.sampled_from([1, 2, 9, 2**35]), labels)
    return Votes.from_answers(draw(st.lists(answer, min_size=6, max_size=30)), 5, kind)


def shared_units(votes):
    units = defaultdict(dict)
    for unit, person, choice in zip(votes.units, votes.people, votes.choices, strict=True):
        units[unit][person] = frozenset(votes.sets[choice])
    return {unit: answers for unit, answers in sorted(units.items()) if len(answers) > 1}


def has_variety(votes):
    return len({answer for unit in shared_units(votes).values() for answer in unit.values()}) > 1


def differ(first, second):
    return float(first != second)


def squared_gap(first, second):
    return float((min(first) - min(second)) ** 2)


def masi(first, second):
    if first == second:
        return 0.0
    monotonicity = 2 / 3 if first <= second or second <= first else 1 / 3
    return 1 - monotonicity * len(first & second) / len(first | second)


def pooled_cohen(units, distance):
    records = defaultdict(list)
    for unit in units:
        for person, answer in unit.items():
            records[person].append(answer)
    pairs = [(unit, first, second) for unit in units for first, second in combinations(unit, 2)]
    observed = sum(distance(unit[first], unit[second]) for unit, first, second in pairs)
    expected = sum(
        mean(distance(one, other) for one in records[first] for other in records[second])
        for _, first, second in pairs
    )
    return 1 - observed / expected


def alpha_by_definition(units, distance):
    def disagreement(answers):
        return sum(distance(*pair) for pair in permutations(answers, 2)) / (len(answers) - 1)

    everything = [answer for unit in units for answer in unit.values()]
    return 1 - sum(disagreement(unit.values()) for unit in units) / disagreement(everything)


@pytest.mark.parametrize("seed", range(3))
def test_cohen_matches_scikit_learn_for_two_people_and_for_each_pair(seed):
    votes = draw(Design("", 4, 4, SCALE, "ordinal", gaps=0.3), seed)
    matrix = as_matrix(votes)
    pairs = pair_agreement(votes)
    assert [(pair.first, pair.second) for pair in pairs] == list(combinations(range(4), 2))
    for pair in pairs:
        rows = matrix[[pair.first, pair.second]]
        first, second = rows[:, ~np.isnan(rows).any(axis=0)]
        assert (pair.items, pair.aoa.value) == pytest.approx((len(first), np.mean(first == second)))
        assert pair.cohen.value == pytest.approx(cohen_kappa_score(first, second))
        weighted = cohen_kappa_score(first, second, labels=range(5), weights="quadratic")
        assert pair.weighted_cohen.value == pytest.approx(weighted)
        alone = agreement(votes.where(np.isin(votes.people, [pair.first, pair.second])))
        for name in ("aoa", "cohen", "weighted_cohen"):
            assert astuple(getattr(alone, name)) == pytest.approx(astuple(getattr(pair, name)))


@pytest.mark.parametrize("seed", range(3))
def test_fleiss_matches_statsmodels_when_different_people_answer_each_unit(seed):
    votes = draw(Design("", 12, 4, EVEN), seed)
    table, _ = aggregate_raters(votes.choices.reshape(-1, 4))
    assert agreement(votes).fleiss.value == pytest.approx(fleiss_kappa(table))


@quick
@given(any_votes(kinds=("single", "ordinal")))
def test_alpha_matches_krippendorff(votes):
    assume(has_variety(votes))
    counts = [
        [list(unit.values()).count({label}) for label in range(5)] for unit in shared_units(votes).values()
    ]
    level = "ordinal" if votes.kind == "ordinal" else "nominal"
    expected = krippendorff.alpha(value_counts=np.array(counts), level_of_measurement=level)
    assert agreement(votes).krippendorff.value == pytest.approx(expected, abs=1e-9)


@quick
@given(any_votes())
def test_coefficients_match_their_definitions(votes):
    assume(has_variety(votes))
    units = list(shared_units(votes).values())
    aoa = mean(mean(one == other for one, other in combinations(unit.values(), 2)) for unit in units)
    shares = Counter()
    for unit in units:
        for answer in unit.values():
            shares[answer] += 1 / len(unit) / len(units)
    chance = sum(share**2 for share in shares.values())
    gwet_chance = (1 - chance) / (31 if votes.kind == "multi" else 4)
    expected = {
        "aoa": aoa,
        "fleiss": (aoa - chance) / (1 - chance),
        "gwet": (aoa - gwet_chance) / (1 - gwet_chance),
        "cohen": pooled_cohen(units, differ),
    }
    if votes.kind == "ordinal":
        expected["weighted_cohen"] = pooled_cohen(units, squared_gap)
    else:
        expected["krippendorff"] = alpha_by_definition(units, masi if votes.kind == "multi" else differ)
    result = agreement(votes)
    assert {name: getattr(result, name).value for name in expected} == pytest.approx(expected, abs=1e-9)
    assert (result.items, result.answers) == (len(units), sum(map(len, units)))
    assert result.unanimous == sum(len(set(unit.values())) == 1 for unit in units)


def test_masi_holds_across_blocks_and_beyond_64_labels(monkeypatch):
    monkeypatch.setattr("analysis.agreement.distances.PAIRS_PER_BLOCK", 500)
    rng = np.random.default_rng(0)
    labels = [0, 1, 62, 63, 64, 65, 128, 129]
    answers = [(row // 3, row % 3, tuple(rng.choice(labels, row % 5).tolist())) for row in range(120)]
    votes = Votes.from_answers(answers, 130, "multi")
    expected = alpha_by_definition(list(shared_units(votes).values()), masi)
    assert agreement(votes).krippendorff.value == pytest.approx(expected)


@quick
@given(any_votes(), st.integers(0, 3))
def test_a_label_is_measured_against_the_rest(votes, label):
    has_label = np.array([label in labels for labels in votes.sets])[votes.choices]
    binary = agreement(replace(votes, choices=has_label, sets=[(0,), (1,)], label_count=2, kind="single"))
    result = label_agreement(votes)[label]
    assert [getattr(result, name) for name in MEASURES] == [getattr(binary, name) for name in MEASURES]
    units = shared_units(votes).values()
    assert result.answers == sum(label in answer for unit in units for answer in unit.values())
    echoes = [
        label in other for unit in units for one, other in permutations(unit.values(), 2) if label in one
    ]
    assert result.specific.value == (pytest.approx(mean(echoes)) if echoes else None)


@quick
@given(any_votes())
def test_a_person_is_compared_with_the_others_on_each_unit(votes):
    shares = defaultdict(list)
    for unit in shared_units(votes).values():
        for person, answer in unit.items():
            shares[person].append(mean(answer == unit[other] for other in unit if other != person))
    assert {person: (each.items, each.aoa.value) for person, each in person_agreement(votes).items()} == {
        person: pytest.approx((len(own), mean(own))) for person, own in shares.items()
    }


@quick
@given(any_votes(), st.integers(0, 4), st.integers(0, 4))
def test_a_confusion_cell_counts_the_units_that_it_opens(votes, i, j):
    def confused(one, other):
        return i in one & other if i == j else i in one - other and j in other - one

    expected = [
        unit
        for unit, answers in shared_units(votes).items()
        if any(confused(*pair) for pair in permutations(answers.values(), 2))
    ]
    assert confused_units(votes, i, j).tolist() == expected
    assert confusion(votes)[i, j] == confusion(votes)[j, i] == len(expected)


@quick
@given(any_votes())
def test_every_estimate_lies_in_a_proper_interval_or_gives_a_reason(votes):
    rows = [
        agreement(votes),
        *label_agreement(votes),
        *pair_agreement(votes),
        *person_agreement(votes).values(),
    ]
    estimates = [value for row in rows for value in vars(row).values() if hasattr(value, "low")]
    for estimate in estimates:
        assert bool(estimate.reason) == (estimate.low is None)
        if estimate.low is not None:
            assert -np.inf < estimate.low <= estimate.value <= estimate.high <= 1
            assert estimate.low < estimate.high
