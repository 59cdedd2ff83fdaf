import json
import os
import stat
import threading

import pytest

from tests.installation import RELEASED, Installation, released

CONTENTS = ("gold", "answers", "items", "weak", "predictions")
needs_postgres = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs DATABASE_URL")


def installation(folder, **environment):
    folder.mkdir(exist_ok=True)
    return Installation(folder, **environment)


def assert_as_released(goldloop, folder, contents=CONTENTS):
    for what in contents:
        then = list(map(json.loads, (folder / f"{what}.jsonl").read_text(encoding="utf-8").splitlines()))
        now = goldloop.export("study", what)
        assert [{name: row[name] for name in then[0]} for row in now] == then, what


@pytest.mark.parametrize("archive", RELEASED, ids=lambda path: path.stem)
def test_released_data_opens_whole_after_an_automatic_backup(tmp_path, archive):
    goldloop = released(tmp_path, archive)
    assert_as_released(goldloop, tmp_path)
    assert goldloop.json("agreement", "study") == json.loads((tmp_path / "agreement.json").read_text())
    (backup,) = (tmp_path / "home/backups").iterdir()
    (tmp_path / "home/goldloop.sqlite3").write_bytes(b"damaged" * 1000)
    assert "database cannot be used" in goldloop.run("export", "study", fails=True).stderr
    goldloop.run("restore", backup, "--replace")
    assert_as_released(goldloop, tmp_path, ["gold", "predictions"])


@needs_postgres
def test_an_installation_moves_to_postgresql_and_back(tmp_path):
    old, new = released(tmp_path / "old"), installation(tmp_path / "new")
    old.run("backup", tmp_path / "moved.zip")
    new.run("restore", tmp_path / "moved.zip")
    assert not (tmp_path / "new/home/goldloop.sqlite3").exists()
    assert_as_released(new, tmp_path / "old")
    new.run("round", "study", "--size", 1, "--search", "poison")
    new.run("backup", tmp_path / "back.zip")
    again = installation(tmp_path / "again", DATABASE_URL="")
    again.run("restore", tmp_path / "back.zip")
    assert_as_released(again, tmp_path / "old", ["gold", "answers"])


def test_a_backup_made_while_people_answer_is_whole(tmp_path):
    live, copy, backup = (
        installation(tmp_path / "live"),
        installation(tmp_path / "copy"),
        tmp_path / "all.zip",
    )
    live.run("create", "p", "--codebook", "hpv-misinformation")
    live.run("import", "p", live.write("items.csv", "text\n" + "".join(f"post {n}\n" for n in range(1000))))
    live.run("round", "p", "--size", 1000, "--select", "random")
    client, answered, finished = live.api("p", "ann"), [], threading.Event()

    def label():
        while not finished.wait(0.02):
            turn = client.post("projects/p/next").json()["assignments"][0]
            client.put(
                f"assignments/{turn['id']}/answer", json={"labels": {"veracity": ["true"]}}
            ).raise_for_status()
            answered.append(turn["item"]["id"])

    with live.serving("serve", "--no-worker"):
        labelling = threading.Thread(target=label)
        labelling.start()
        assert "Stop the server" in live.run("restore", "anything.zip", "--replace", fails=True).stderr
        before = list(answered)
        live.run("backup", backup)
        finished.set()
        labelling.join()
    assert "--replace" in live.run("restore", backup, fails=True).stderr
    copy.run("restore", backup)
    answers = [row["item_id"] for row in copy.export("p", "answers")]
    assert before
    assert answers[: len(before)] == before
    assert answers == answered[: len(answers)]
    assert {row["id"] for row in copy.export("p")} == set(answers)
    for secret in (backup, tmp_path / "copy/home/secret-key"):
        assert stat.S_IMODE(secret.stat().st_mode) == 0o600

    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-200])
    assert "damaged" in copy.run("restore", tmp_path / "cut.zip", "--replace", fails=True).stderr
    assert len(copy.export("p", "answers")) == len(answers)


def test_no_byte_of_an_erased_text_stays_in_the_data_folder(tmp_path):
    goldloop = released(tmp_path)
    goldloop.run(
        "import",
        "study",
        goldloop.write("new.csv", "id,text,stance\nx,My zebrafish diagnosis,pro\n"),
        "--as",
        "gold",
    )
    goldloop.run("round", "study", "--size", 1, "--search", "poison")  # which indexes it
    checksum = goldloop.run("release", "study", "v1", "-o", "v1.zip").stdout
    assert goldloop.run("release", "study", "v1", "-o", "again.zip").stdout == checksum
    assert "--yes" in goldloop.run("erase", "study", "--id", "x", fails=True).stderr
    with goldloop.serving("serve", "--no-worker"):
        goldloop.run("erase", "study", "--id", "x", "--yes")
        holding = [
            path
            for path in (tmp_path / "home").rglob("*")
            if path.is_file() and b"ebrafish" in path.read_bytes()
        ]
    assert holding == []
    assert goldloop.run("release", "study", "v1", "-o", "again.zip").stdout != checksum
