import csv
import io
import stat
import sys
from pathlib import Path

import psutil
import pytest

from annotation.demo.actions import POSTS
from goldloop.commands.common import STRATEGIES
from learning import selection
from tests.installation import Installation, wait_for

ANSWERS = "item_id,annotator,label\n" + "".join(
    f"{item},{person},{label}\n"
    for person, labels in {"a": "124421", "b": "144222"}.items()
    for item, label in enumerate(labels)
)


@pytest.fixture
def goldloop(tmp_path):
    return Installation(tmp_path)


@pytest.fixture(scope="module")
def posts():
    with POSTS.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def table(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def test_commands_that_need_no_model_never_import_torch(tmp_path):
    goldloop = Installation(tmp_path, PYTHONPROFILEIMPORTTIME="1")
    items = goldloop.write("items.csv", "text\none\ntwo\n")
    assert " django" not in goldloop.run("--help").stderr
    for arguments in (
        ("create", "p", "--codebook", "hpv-misinformation"),
        ("import", "p", items),
        ("round", "p", "--size", 2, "--select", "random"),
        ("agreement", "p"),
        ("export", "p"),
    ):
        imported = {line.split("|")[-1].strip() for line in goldloop.run(*arguments).stderr.splitlines()}
        assert "annotation.errors" in imported
        assert not {"torch", "sklearn"} & imported


def test_the_command_offers_every_strategy():
    assert set(STRATEGIES) == set(selection.STRATEGIES)


def test_bad_input_gives_one_message_and_no_result(goldloop):
    goldloop.run("create", "My Study", "--codebook", "hpv-misinformation")
    for arguments, cause in {
        ("create", "my-study", "--codebook", "vaccine-ads"): "already a project",
        ("create", "x", "--codebook", "nope"): "neither a file nor a preset",
        ("import", "other", "x.csv"): "The projects are: my-study",
        ("import", "My Study", "missing.csv"): "No such file",
        ("round", "my-study", "--size", "5"): "no items yet",
        ("round", "my-study", "--size", "0"): "size must be",
        ("invite", "my-study", "a b", "--role", "annotator"): "cannot be a user name",
        ("train", "my-study"): "no gold",
        ("agreement", "missing.csv"): "no file missing.csv",
        ("export", "my-study", "-o", "no/such/folder.csv"): "There is no folder",
    }.items():
        done = goldloop.run(*arguments, fails=True)
        assert (done.stdout, done.stderr.count("\n")) == ("", 1)
        assert cause in done.stderr


def test_agreement_on_a_file_needs_no_project(goldloop):
    figures = goldloop.json("agreement", goldloop.write("a.csv", ANSWERS), "--order", "1,2,3,4")["questions"][
        "label"
    ]
    assert figures["weighted_cohen"]["value"] == pytest.approx(0.471, abs=5e-4)
    assert "Observed agreement    0.500" in goldloop.run("agreement", "a.csv").stdout
    assert not (goldloop.folder / "home").exists()


def test_commands_do_their_own_work_with_the_real_encoder(goldloop, posts):
    goldloop.run("create", "p", "--codebook", "vaccine-attitudes")
    goldloop.run(
        "import", "p", goldloop.write("items.csv", table([{"id": p["id"], "text": p["text"]} for p in posts]))
    )
    gold = [
        {
            "id": post["id"],
            "stance": post["stance"],
            "theme": post["theme"],
            "split": "train" if index % 3 else "test",
        }
        for index, post in enumerate(posts[::2])
    ]
    goldloop.run("import", "p", goldloop.write("gold.csv", table(gold)), "--as", "gold")
    assert "32 model unsure, 8 random test draw" in goldloop.run("round", "p", "--size", 40).stdout
    scores = goldloop.json("train", "p")["questions"]
    assert scores["stance"]["test_items"] > 90
    assert scores["stance"]["accuracy"]["low"] > 0.4  # the commonest stance has 36%
    assert scores["theme"]["macro_f1"]["value"] > 0.35
    assert len(goldloop.export("p", "predictions")) == len(posts)


def test_simulate(goldloop, posts):
    rows = [
        {"text": p["text"], "label": p["stance"], "split": "train" if n % 3 else "test"}
        for n, p in enumerate(posts)
    ]
    file = goldloop.write("labelled.csv", table(rows))
    curve = goldloop.json("simulate", file, "--codebook", "vaccine-attitudes", "--budgets", "50,150")["curve"]
    assert [point["labels"] for point in curve] == [50, 150]
    assert curve[1]["macro_f1"] > 0.45
    assert 0 < curve[0]["seconds"] < curve[1]["seconds"]


def worker_of(server):
    return next(
        (child for child in psutil.Process(server.pid).children() if "spawn_main" in str(child.cmdline())),
        None,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's memory map and file modes")
def test_serve_is_private_keeps_its_worker_alive_and_stays_free_of_torch(goldloop):
    goldloop.run("create", "p", "--codebook", "hpv-misinformation")
    coordinator = goldloop.api("p", "lead", "coordinator")
    with goldloop.serving():
        server = psutil.Process(goldloop.server.pid)
        assert {each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"} == {
            "127.0.0.1"
        }
        assert f"Create the first administrator: {goldloop.address}/link/" in goldloop.log.read_text()
        assert goldloop.run("invite", "p", "noor", "--role", "annotator").stdout.startswith(
            f"{goldloop.address}/link/"
        )
        assert (
            "Choose another with --port" in goldloop.run("serve", "--port", goldloop.port, fails=True).stderr
        )

        wait_for(lambda: worker_of(server)).kill()
        goldloop.run(
            "import",
            "p",
            goldloop.write("gold.csv", "text,veracity\nIt is safe,true\nIt kills,false\n"),
            "--as",
            "gold",
        )
        wait_for(lambda: coordinator.get("projects/p/model").status_code == 200, 180)
        assert "libtorch" not in Path(f"/proc/{server.pid}/maps").read_text()
        worker = worker_of(server)
    wait_for(lambda: not worker.is_running() or worker.status() == "zombie")
    database = [] if goldloop.environment.get("DATABASE_URL") else ["goldloop.sqlite3"]
    for name in ("", "secret-key", *database):
        assert not stat.S_IMODE((goldloop.folder / "home" / name).stat().st_mode) & 0o077


def test_migrations_match_the_models(goldloop):
    assert "No changes detected" in goldloop.run("makemigrations", "--check", "--dry-run").stdout
