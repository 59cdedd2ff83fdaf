import json
import shlex

import pytest

from annotation.models import Item
from goldloop.cli import parser


@pytest.fixture
def run(db, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line):
        options = parser().parse_args(shlex.split(line))
        options.run(options)
        return capsys.readouterr()

    return run


def test_the_options_that_a_preview_proposes_import_the_file(run, tmp_path):
    (tmp_path / "labelled.csv").write_text("text,label\na,pro\nb,anti\n")
    assert '"label": anti, pro.' in run("create p --codebook labelled.csv").err
    (tmp_path / "posts.csv").write_text("Posts\nTweet ID~Tweet\n1~Vaccines work\n2~Nice day\n")
    shown = run("import p posts.csv --separator '~' --preview").out
    assert "header on row 2" in shown
    assert not Item.objects.exists()
    proposed = shown.partition("Proposed options:")[2]
    run(f"import p posts.csv --separator '~' --keywords 'vaccin*' {proposed}")
    assert list(Item.objects.values_list("key", "text")) == [("1", "Vaccines work")]


def test_agreement_says_which_columns_it_took_for_annotators(run, tmp_path):
    (tmp_path / "wide.csv").write_text("id,a,b,c\n1,x,x,y\n2,y,y,x\n")
    assert "each annotator: a, b, c." in run("agreement wide.csv").err
    figures = json.loads(run("agreement wide.csv --annotators a,b --json").out)
    assert figures["questions"]["label"]["cohen"]["value"] == 1
