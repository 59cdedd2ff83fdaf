import pytest

from learning.text import clean, name_as_words, words


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("RT @bob: Jabs &amp; boosters https://t.co/x  work @amy", "Jabs & boosters work"),
        ("a &amp;lt; b &#39;c&#39; &amp;amp; this&nothing", "a < b 'c' & this&nothing"),
        ("write to me@example.org about ART", "write to me@example.org about ART"),
        ("@bob疫苗很好", "疫苗很好"),
        ("@bob https://t.co/x", "@bob https://t.co/x"),
    ],
)
def test_clean(text, cleaned):
    assert clean(text) == cleaned


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("card_arrival", "card arrival"),
        ("VaccineMandate", "Vaccine Mandate"),
        ("HPVVaccine", "HPV Vaccine"),
        ("side-effect", "side effect"),
        ("-1", "-1"),
        ("_", "_"),
    ],
)
def test_names_become_words(name, split):
    assert name_as_words(name) == split


def test_words_in_any_script():
    assert words("Été, 🚀🚀Go! mRNA疫苗 टीका ❤️") == ["été", "🚀", "🚀", "go", "mrna", "疫", "苗", "टीका", "❤"]


def test_an_accent_elsewhere_does_not_change_how_ascii_is_split():
    text = "Don't @bob #vax 5G_x $5 10% a+b ^_^ *really*"
    assert words(f"{text} é") == [*words(text), "é"]
