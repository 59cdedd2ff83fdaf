import pytest

from annotation.corpus import follows_importer
from annotation.corpus.follows import follows_of
from annotation.errors import Refused
from annotation.models import Follows, Series


@pytest.fixture
def study(make_study):
    return make_study()


def pairs(study):
    graph = follows_of(study.operator.project)
    return sorted((graph.users[follower], graph.users[followed]) for follower, followed in graph.pairs)


def series(study):
    return dict(Series.of(study.operator.project).order_by("id").values_list("name", "points"))


def test_follows_add_up_and_a_repeat_changes_nothing(study):
    first = "follower,followed\n@Ada,bo\nada,BO \nbo,bo\nbo,ada\n"
    assert study.load(first, "follows").startswith(
        "Added 2 follows, which makes 2 among 2 accounts. Left out 1"
    )
    study.load("follower,followed\ncy,ada\nada,bo\n", "follows")
    assert study.load(first, "follows").startswith("Nothing new")
    assert pairs(study) == [("ada", "bo"), ("bo", "ada"), ("cy", "ada")]
    assert Follows.objects.count() == 2


@pytest.mark.parametrize(
    "content",
    [
        "Source;Target\na;b\n",
        "user_id,follower_id\nb,a\n",
        "user,friend\na,b\n",
        '{"followee": "b", "follower": "a"}',
    ],
)
def test_other_names_keep_the_direction(study, content):
    assert "was read as following" in study.load(content, "follows")
    assert pairs(study) == [("a", "b")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("follower,followed\na,b\nc,\n", "Line 3: follower and followed each need a name"),
        ("follower,followed\n1.20158E+15,1.20158E+15\n", "rounded by a spreadsheet"),
        ("follower,whom\na,b\n", 'no column named "followed"'),
        ("follower,followed\na,b\na,c\na,d\n", "Line 4: a project holds at most"),
    ],
)
def test_faulty_follows_are_refused(study, monkeypatch, content, cause):
    monkeypatch.setattr(follows_importer, "MOST_PAIRS", 2)
    with pytest.raises(Refused, match=cause):
        study.load(content, "follows")
    assert not Follows.objects.exists()


def test_each_column_of_numbers_is_a_series(study):
    content = "Date,Deaths,share,place\n2021-03-05T00:00+01:00,7,NA,US\n4 March 2021,5,12.5%,US\n"
    assert 'hold no numbers: "place"' in study.load(content, "series")
    assert series(study) == {
        "Deaths": [["2021-03-04", 5], ["2021-03-05", 7]],
        "share": [["2021-03-04", 12.5]],
    }
    assert study.load(content, "series").startswith("Nothing new")
    assert study.load("date,Deaths\n2021-03-04,6\n", "series").startswith('Replaced the series "Deaths"')
    assert series(study)["Deaths"] == [["2021-03-04", 6]]


@pytest.mark.parametrize(
    "cells",
    [
        ("1234", "-0.5"),
        ("1,234", "−.5"),
        ("1.234", "-0,5"),
        ("1\u202f234", "(0,50)"),
        ("$1,234.00", "-5e-1"),
        ("1’234", "-0.500"),
    ],
)
def test_numbers_as_people_type_them(study, cells):
    study.load("date;n\n2021-03-04;{}\n2021-03-05;{}\n".format(*cells), "series")
    assert [value for _, value in series(study)["n"]] == [1234, -0.5]


def test_a_decimal_mark_is_never_guessed(study):
    with pytest.raises(Refused, match='Line 2: under "n", in a number such as'):
        study.load("date;n\n2021-03-04;1.234\n", "series")
    study.load("date;n\n2021-03-04;1.234\n", "series", decimal="comma")
    study.load('{"date": "2021-03-04", "typed": 1.234}', "series")
    assert series(study) == {"n": [["2021-03-04", 1234]], "typed": [["2021-03-04", 1.234]]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("date,n\n03/04/2021,1\n", "day could come first or second"),
        ("date,n\n2021-03-04,1\n2021-03-04,2\n", "Line 3: the day 2021-03-04 is also on line 2"),
        ("date,n\n2021-03-04,1\n2021-03-05,about 5\n", 'Line 3: under "n", "about 5" is not a number'),
        ("date,n\n2021-03-04,1\nTotal,1\n", 'Line 3: date "Total" is not a date'),
        ("date,place\n2021-03-04,US\n", "no column of numbers"),
    ],
)
def test_faulty_series_are_refused(study, content, cause):
    with pytest.raises(Refused, match=cause):
        study.load(content, "series")
    assert not Series.objects.exists()
