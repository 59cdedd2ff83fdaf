import pytest

from annotation.agreement.files import agreement_of_file
from annotation.errors import Refused

HEADER = "item_id,annotator,label\n"


@pytest.fixture
def measure(tmp_path):
    def measure(content, order=(), only=""):
        path = tmp_path / "answers.csv"
        path.write_text(content, encoding="utf-8")
        return agreement_of_file(path, order, only)["questions"]

    return measure


def test_spelling_empty_labels_and_repeats_do_not_count_as_disagreement(measure):
    rows = "1,A,None\n1,b,none \n2,a,NA\n2,B,None\n2,b,na\n2,c,\n3,a,NA\n"
    figures = measure(HEADER + rows)["label"]
    assert (figures["items"], figures["krippendorff"]["value"]) == (2, 1)
    assert list(figures["labels"]) == ["None", "NA"]


def test_an_order_makes_near_misses_count_less(measure):
    content = HEADER + "".join(
        f"{at},a,{a}\n{at},b,{b}\n" for at, (a, b) in enumerate(["11", "33", "12", "32"])
    )
    nominal, ordinal = (measure(content, order)["label"]["krippendorff"]["value"] for order in ((), "123"))
    assert nominal == pytest.approx(1 / 3)
    assert ordinal > nominal
    with pytest.raises(Refused, match='Lines 4, 5, 8: "3" is not on the scale'):
        measure(content, "12")


def test_questions_are_measured_apart(measure):
    content = "item_id,annotator,question,label\n1,a,q,x|y\n1,b,Q,y|x\n1,a,r,x\n1,b,r,y\n"
    assert {name: each["unanimous"] for name, each in measure(content).items()} == {"q": 1, "r": 0}
    assert list(measure(content, only="r")) == ["r"]


def test_answers_that_are_not_independent_stay_out(measure):
    content = "item_id,annotator,label,independent\n1,a,x,true\n1,b,x,\n1,c,y,false\n"
    assert measure(content)["label"]["unanimous"] == 1


def test_without_ids_an_item_is_its_text_and_context(measure):
    content = "text,context,annotator,label\nYes,one,a,x\nyes,one,b,x\nYes,two,a,y\nYes,two,b,y\n"
    assert measure(content)["label"]["items"] == 2


@pytest.mark.parametrize(
    "wide",
    [
        "item_id,Ann,Bob,Cy\n1,x,x,\n2,y,x,y\n3,,y,y\n",
        "Ann;Bob;Cy;majority\nx;x;;x\ny;x;y;y\n;y;y;y\n",
        "tweet_id,text,Ann,Bob,Cy,notes\n1,a,x,x,,\n2,b,y,x,y,hard\n3,c,,y,y,\n",
    ],
)
def test_a_column_for_each_annotator_gives_the_same_figures(measure, wide):
    assert measure(wide) == measure(HEADER + "1,a,x\n1,b,x\n2,a,y\n2,b,x\n2,c,y\n3,b,y\n3,c,y\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "1.20158E+15,a,x\n", "rounded by a spreadsheet"),
        (HEADER + ",a,x\n", "Line 2: the item_id is missing"),
        (HEADER + "1,,x\n", "Line 2: the annotator needs a name"),
        (HEADER, "has no answers"),
        (HEADER + "1,a,pro\n1,b,Pro.\n", 'Line 3: "Pro." differs from "pro" only by a full stop'),
        ("item_id,coder,label\n1,x,y\n", 'no column named "annotator"'),
        ("ann,bob,link\nx,x,http://a\ny,x,http://b\n", 'Most values under "link" are in no other column'),
    ],
)
def test_a_refusal_names_the_cause(measure, content, cause):
    with pytest.raises(Refused, match=cause):
        measure(content)
