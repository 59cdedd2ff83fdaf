import pytest

from learning.codebook import Label, Question
from learning.errors import LearningError
from learning.weak.liwc import propose_labels, read_dictionary

LINES = ["%", "01   HarmVirtue", "2\tcare.vice", "%", "safe*\t\t01", "", "look after  01 02", "covid 19\t2"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\t\t\n"])
def test_any_line_ends_spacing_and_terms_of_several_words(line_end):
    terms = read_dictionary("\ufeff" + line_end.join(LINES))
    assert terms == {"HarmVirtue": ["safe*", "look after"], "care.vice": ["look after", "covid 19"]}


@pytest.mark.parametrize(
    ("source", "cause"),
    [("text,label", "two lines of %"), ("%\n1 a\n%\nword 7", "Line 4"), ("%\na\n%", "Line 2")],
)
def test_faults_are_named(source, cause):
    with pytest.raises(LearningError, match=cause):
        read_dictionary(source)


def test_a_category_goes_to_the_one_label_that_shares_a_word():
    question = Question("q", (Label("care/harm", id=1), Label("good news", id=2), Label("bad news", id=3)))
    assert propose_labels(["HarmVirtue", "care.vice", "news", "BadNews", "Purity"], question) == {
        "HarmVirtue": 1,
        "care.vice": 1,
        "BadNews": 3,
    }
