"""Runs the commands of each page in docs/studies on the sample, with small rounds and a tiny encoder."""

import json
import re
import shlex
from pathlib import Path

import pytest

from annotation.access import Actor
from annotation.codebooks.queries import codebook_of
from annotation.demo import invented
from annotation.errors import Refused
from annotation.models import Member
from annotation.reports import downloads
from annotation.rounds import actions as rounds
from annotation.rounds.answering import Submission
from goldloop.cli import parser
from tests.installation import ROOT
from tests.learning.models.tasks import write_tiny_bert

STANCES = ["positive", "negative", "neutral", "positive but dissatisfied"]
LARGEST_ROUND = 24


def run(*arguments):
    options = parser().parse_args(arguments)
    options.run(options)


@pytest.fixture
def sample(db, tmp_path, monkeypatch, fake_encoder):
    """Writes the files that the pages name, and returns each item's stance."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("goldloop.home.start_django", lambda: None)  # pytest has started it
    tables = invented.tables()
    for name, rows in (("ads", tables["items"][::2][:300]), ("tweets", tables["items"])):
        invented.write(Path(f"{name}.csv"), rows, invented.LABEL_COLUMNS)
    for name, table in (("funders", "groups"), ("deaths", "series"), ("follows", "follows")):
        invented.write(Path(f"{name}.csv"), tables[table])
    invented.write(Path("training.csv"), invented.random_sample(tables["items"], 150))
    Path("effects.csv").write_text("effect,category\nblood clot,Blood\nmyocarditis,Heart\n")
    return {item["id"]: STANCES.index(item["stance"]) for item in tables["items"]}


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    return str(write_tiny_bert(tmp_path_factory.mktemp("tiny-bert")))


def label_everything(stances):
    for member in Member.objects.exclude(role="").order_by("role"):
        questions = codebook_of(member.project).asked
        while held := rounds.next_assignments(Actor.of_member(member)):
            for each in held:
                labels = {q.name: [q.labels[stances[each.key] % len(q.labels)].name] for q in questions}
                rounds.answer(member.user_id, each.id, Submission(labels))


@pytest.mark.parametrize("page", sorted((ROOT / "docs/studies").glob("*.md")), ids=lambda page: page.stem)
def test_a_study_runs_from_import_to_figures(page, sample, tiny_bert, monkeypatch):
    # Drawing every chart would take most of the time.
    every_file = downloads.file_names
    monkeypatch.setattr(downloads, "file_names", lambda content: list(every_file(content))[1:3])
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for _, command, *rest in map(shlex.split, "".join(blocks).splitlines()):
        if command == "round":
            run(command, *rest, "--size", str(LARGEST_ROUND), "--seed", "0")
            label_everything(sample)
        elif command == "train" and not {"svm", "bayes"} & set(rest):
            base = ["--base", tiny_bert] if {"transformer", "multitask"} & set(rest) else []
            run(command, *rest, "--epochs", "1", *base)
        elif command != "serve":
            run(command, *rest)
        if command == "report":
            assert {file.suffix for file in Path(rest[-1]).iterdir()} == {".csv", ".svg"}


def test_the_command_gives_json_or_one_page_and_refuses_a_foreign_option(sample, capsys):
    run("create", "study", "--codebook", "vaccine-attitudes")
    run("import", "study", "tweets.csv")
    run("import", "study", "training.csv", "--as", "gold", "--random-sample")
    capsys.readouterr()
    run("report", "study", "prevalence", "--json")
    negative = json.loads(capsys.readouterr().out)["questions"]["stance"]["negative"]
    assert negative["low"] < list(sample.values()).count(1) / len(sample) < negative["high"]
    run("report", "study", "trends")
    assert capsys.readouterr().out.startswith("<!doctype html>")
    with pytest.raises(Refused, match="no option --lags"):
        run("report", "study", "trends", "--lags", "3")
