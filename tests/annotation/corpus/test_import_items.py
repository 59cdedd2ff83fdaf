import hashlib
import json

import pytest

from annotation.errors import Refused
from annotation.models import Event, Item


@pytest.fixture
def study(make_study):
    return make_study()


def column(study, name):
    return [row[name] for row in study.export("items")]


def test_long_ids_keep_every_digit(study):
    keys = ["1478720431326732291", "1478720431326732292"]
    study.load("".join(f'{{"id": {key}, "text": "post {key[-1]}"}}\n' for key in keys), name="file.jsonl")
    assert column(study, "id") == keys
    assert keys[1] in study.get("cora", "item", id=keys[1]).text
    study.start_round(2, overlap=1)
    assert sorted(held["item"]["id"] for held in study.label_all("ann", "pro")) == keys


@pytest.mark.parametrize("second", ["another", "one"])
def test_a_rounded_id_never_merges_rows(study, second):
    with pytest.raises(Refused, match=r"Line 3: the id 1.20158E\+15 was rounded by a spreadsheet"):
        study.load(f"id,text\n1.20158E+15,one\n1.20158E+15,{second}\n")
    assert not Item.objects.exists()


def test_every_cell_is_text(make_study):
    words = ["NA", "None", "null", "0", "007"]
    study = make_study(f"questions: [{{name: stance, labels: [{', '.join(words)}]}}]")
    study.load([{"id": word, "text": word, "stance": word, "note": word} for word in words], "gold")
    assert [[row[name] for name in ("id", "text", "stance", "note")] for row in study.export()] == [
        [word] * 4 for word in words
    ]


def test_line_breaks_are_kept(study):
    text = "First line\r\n\nthird, with a comma"
    study.load([{"id": "a", "text": text}])
    assert column(study, "text") == [text]
    study.start_round(1, overlap=1)
    assert study.next("ann")[0]["item"]["text"] == text


def test_a_row_without_text_is_refused_or_left_out(study):
    with pytest.raises(Refused, match="Line 3: there is no text"):
        study.load("id,text\n1,a\n2,\n")
    assert study.load("id,text\n1,a\n2,\n", skip_empty=True) == "Added 1 item. Left out 1 row with no text."


def test_an_id_keeps_its_text(study):
    study.load("id,text\n1,a\n")
    with pytest.raises(Refused, match="already belongs to an item with another text"):
        study.load("id,text\n1,b\n")
    with pytest.raises(Refused, match="also on line 2"):
        study.load("id,text\n2,b\n2,c\n")


@pytest.mark.parametrize(
    "cell", ["03/04/2021", "3.4.21", "Sat, 03/04/2021", "09:30 03/04/2021", "03 04 2021"]
)
def test_day_and_month_are_never_guessed(study, cell):
    rows = [{"id": "a", "text": "a", "created_at": cell}]
    with pytest.raises(Refused, match="day could come first or second"):
        study.load(rows)
    study.load(rows, date_order="dmy")
    assert str(study.item("a").posted_at.date()) == "2021-04-03"
    assert column(study, "created_at") == [cell]


def test_a_later_row_shows_the_order_of_dates(study):
    study.load("id,text,created_at\na,a,03/04/2021\nb,b,03/24/2021\n")
    assert study.item("a").posted_at.month == 3
    with pytest.raises(Refused, match="Line 3: created_at has day and month in the other order"):
        study.load("id,text,created_at\nc,c,24/03/2021\nd,d,03/24/2021\n")


def test_forms_of_one_moment(study):
    cells = [
        "2021-04-03T09:30Z",
        "2021-04-03 11:30:00+02:00",
        "2021/04/03 09:30",
        "Sat Apr 03 09:30:00 +0000 2021",
        "Sat Apr 03 2021 11:30:00 GMT+0200",
        "3 April 2021 9:30 am",
        "1617442200",
        "1617442200.0",
        "1617442200000",
    ]
    study.load([{"text": cell, "created_at": cell} for cell in cells])
    assert {str(item.posted_at) for item in Item.objects.all()} == {"2021-04-03 09:30:00+00:00"}


TWINS = [
    {"id": "a", "text": "Café is open"},
    {"id": "b", "text": " CAFE\u0301  is\nopen"},
    {"id": "c", "text": "Café is open", "context": "Lockdown ends"},
]


def test_equal_texts_with_equal_context_are_labelled_once(study):
    assert "1 repeat" in study.load(TWINS)
    assert column(study, "duplicate_of") == [None, "a", None]
    study.start_round(2, overlap=1)
    shown = {held["item"]["id"]: held["item"].get("context") for held in study.label_all("ann", "pro")}
    assert shown.keys() == {"a", "c"}
    assert shown["c"] == "Lockdown ends"
    assert study.gold() == dict.fromkeys("abc", ("pro", "single"))


def test_grouping_can_be_off(make_study):
    study = make_study(groups_duplicates=False)
    study.load(TWINS)
    study.load("id,stance\na,pro\nb,anti\n", "gold")
    assert column(study, "duplicate_of") == [None] * 3
    assert study.gold() == {"a": ("pro", "imported"), "b": ("anti", "imported")}


@pytest.mark.parametrize("content", ["id,text\n1,a\n2,a\n", "text\na\na\n"])
def test_a_repeat_changes_nothing(study, content):
    study.load(content)
    before = study.export("items"), Event.objects.count()
    assert study.load(content).startswith("Nothing new")
    assert (study.export("items"), Event.objects.count()) == before
    assert len(before[0]) == 2


def test_made_up_ids_stay_as_they_were_released(study):
    study.load('text,Note\n"Un café ""x""",a\n"Un café ""x""",a\n')
    cells = json.dumps([["note", "a"], ["text", 'Un café "x"']], ensure_ascii=False)
    key = "i" + hashlib.blake2b(cells.encode(), digest_size=8).hexdigest()
    assert column(study, "id") == [key, f"{key}-2"]


def test_new_rows_wait_on_disk_and_keep_their_order(study):
    days = ["03/04/2021"] * 1100 + ["24/04/2021"]
    study.load([{"id": f"k{at}", "text": f"post {at}", "created_at": day} for at, day in enumerate(days)])
    assert column(study, "id") == [f"k{at}" for at in range(1101)]
    assert {item.posted_at.month for item in Item.objects.all()} == {4}


def test_a_column_can_be_told_not_to_be_the_id(study):
    study.load("id,text\n1,a\n1,b\n", columns={"id": None})
    assert column(study, "original_id") == ["1", "1"]


POSTS = "text,lang\nVaccines work,en\n#Vaccine day,EN-gb\nLe vaccin,fr\nNice weather,en\nvaccine,\n"


def test_filters_say_what_they_left_out(study):
    assert study.load(POSTS, keywords=["vaccin*"], languages=["en"]) == (
        "Added 2 items. Left out 1 row in another language. Left out 1 row with no language."
        " Left out 1 row with none of the keywords."
    )
    assert column(study, "text") == ["Vaccines work", "#Vaccine day"]
    with pytest.raises(Refused, match="No row says its language"):
        study.load("text\nhello\n", languages=["en"])
