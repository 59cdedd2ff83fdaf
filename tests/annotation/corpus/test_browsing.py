import pytest

from annotation.highlighting import highlight

ROWS = [
    {
        "id": "a",
        "text": "Side effects were mild",
        "author": "kit",
        "created_at": "2021-03-01T23:30Z",
        "place": "007",
    },
    {
        "id": "b",
        "text": "Effects on the side of caution",
        "author": "lee",
        "created_at": "2021-03-02",
        "place": "7",
    },
    {"id": "c", "text": "Le CAFÉ après le vaccin 💉", "context": "Mild weather"},
    {"id": "d", "text": "我今天打了疫苗"},
    {"id": "e", "text": "side  effects were MILD", "author": "max"},
]


@pytest.fixture
def corpus(make_study):
    make_study(name="other").load([{"text": "side effects elsewhere"}])
    study = make_study()
    study.load(ROWS)
    study.load([{"id": "a", "stance": "pro"}, {"id": "b", "stance": "anti"}], "gold")
    return study


def found(study, **query):
    return "".join(row["item"].key for row in study.get("rita", "corpus", **query).context["rows"])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "abcd"),
        ({"search": "effects side"}, "ab"),
        ({"search": '"side effects"'}, "a"),
        ({"search": "mild -weather"}, "a"),
        ({"search": "caut*"}, "b"),
        ({"search": "cafe"}, "c"),
        ({"search": "💉"}, "c"),
        ({"search": "疫苗"}, "d"),
        ({"search": 'NEAR( OR "x ^ text:'}, ""),
        ({"status": "gold"}, "ab"),
        ({"status": "unlabelled"}, "cd"),
        ({"column": "author", "value": "max"}, "a"),
        ({"column": "place", "value": "7"}, "b"),
        ({"until": "2021-03-01"}, "a"),
        ({"since": "2021-03-02"}, "b"),
    ],
)
def test_search_and_filters(corpus, query, expected):
    assert found(corpus, **query) == expected


def test_filter_by_gold_label(corpus):
    assert found(corpus, label=corpus.label_id("anti")) == "b"


def test_later_items_are_found(corpus):
    assert found(corpus, search="booster") == ""
    corpus.load([{"id": "f", "text": "booster day"}])
    assert found(corpus, search="booster") == "f"


@pytest.mark.parametrize(
    "page", ["home", "corpus", "review", "agreement", "rounds", "codebook", "activity", "people", "export"]
)
def test_pages_make_no_more_queries_as_data_grows(study, page):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    counts = []
    for size in (6, 40):
        study.start_round(size, overlap=2)
        study.label_all("ann")
        study.label_all("bob", "pro")
        study.run_jobs()
        study.get("cora", page)
        with CaptureQueriesContext(connection) as queries:
            study.get("cora", page)
        counts.append(len(queries))
    assert counts[1] <= counts[0] + 1


def test_the_right_word_is_marked_and_text_stays_text():
    assert highlight("🚀🚀 Hesitant <b>, unsurely", ["hesita*", "unsure", "b"]) == (
        "🚀🚀 <mark>Hesitant</mark> &lt;<mark>b</mark>&gt;, unsurely"
    )
    assert highlight("我打了疫苗了", ["疫苗"]) == "我打了<mark>疫苗</mark>了"


def test_a_long_list_of_matches_is_read_in_stretches_and_not_counted_to_its_end(make_study, monkeypatch):
    monkeypatch.setattr("annotation.corpus.filters.FIRST_STRETCH", 7)
    monkeypatch.setattr("annotation.corpus.views.MATCHES_COUNTED", 40)
    study = make_study(items=300)
    assert "Over 40 of 300" in study.get("rita", "corpus", search="poison").text
    pages = [study.get("rita", "corpus", search="poison", page=page) for page in (1, 2, 3, 4)]
    assert [row["item"].key for page in pages for row in page.context["rows"]] == [
        f"p{n}" for n in range(1, 300, 3)
    ]
    assert "100 of 300" in pages[-1].text
