import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.codebooks import from_file
from annotation.errors import Refused

STANCE = {"stance": ("single", ["anti", "pro"])}
PROPOSED = {
    "label beside other columns": (
        "a.csv",
        "text,label,event\na,Pro,x\nb,pro ,x\nc,pro ,y\nd,NA,y\n",
        {"label": ("single", ["NA", "pro"])},
    ),
    "several questions": (
        "a.csv",
        "id,text,stance,topics,split,link\n1,a,pro,x|y,test,u\n2,b,anti,[],train,v\n3,c,pro,x,train,w\n4,d,,y,test,z\n"
        "5,e,pro,y,test,q\n",
        STANCE | {"topics": ("multi", ["x", "y"])},
    ),
    "a few rows": (
        "a.json",
        json.dumps([{"text": "a", "stance": "pro"}, {"text": "b", "stance": "anti"}]),
        STANCE,
    ),
    "numbers": ("a.tsv", "text\tlabel\na\t10\nb\t2\n", {"label": ("single", ["2", "10"])}),
    "answers": ("a.csv", "item_id,annotator,question,label\n1,a,stance,pro\n1,b,Stance,anti\n", STANCE),
    "a codebook in JSON": (
        "a.json",
        '{"questions": [{"name": "stance", "labels": ["anti", "pro"]}]}',
        STANCE,
    ),
}


@pytest.fixture
def propose(tmp_path):
    def propose(name, content, columns=()):
        (tmp_path / name).write_text(content)
        asked = from_file.load(str(tmp_path / name), columns).codebook.asked
        return {each.name: (each.kind, [label.name for label in each.labels]) for each in asked}

    return propose


@pytest.mark.parametrize(("name", "content", "expected"), PROPOSED.values(), ids=PROPOSED)
def test_a_labelled_file_proposes_a_codebook(propose, name, content, expected):
    assert propose(name, content) == expected


def test_the_columns_can_be_named(propose):
    content = "text,stance,outlet\na,pro,x\nb,anti,y\n"
    with pytest.raises(Refused, match=r"No column of a.csv looks like labels.*--questions"):
        propose("a.csv", content)
    assert propose("a.csv", content, ["Stance"]) == STANCE


def test_the_new_project_page_shows_what_it_proposed(make_study):
    file = SimpleUploadedFile("labelled.csv", b"text,label\na,pro\nb,anti\n")
    form = {"title": "New", "source": "file", "file": file, "test_share": 20}
    page = make_study().client("cora").post("/new", form, follow=True)
    assert page.redirect_chain == [("/p/new/codebook", 302)]
    assert "proposed from the labels in labelled.csv" in page.text
