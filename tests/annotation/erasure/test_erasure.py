import io
import json
import zipfile
from collections import Counter

import pyarrow.parquet
import pytest

from annotation.corpus.follows import follows_of
from annotation.erasure import actions
from annotation.jobs.housekeeping import tidy
from annotation.models import Erasure, TrainedModel

POSTS = """id,text,context,author,retweet_of,reply_to,place
a,My zebrafish diagnosis,,Ada,,,Quokkatown
b,RT @ada: My zebrafish diagn…,,bo,a,,
c,my ZEBRAFISH diagnosis,,cy,,,
d,Get well soon,My zebrafish diagnosis,di,,a,
e,RT @eve: the clinic opens,,ada,gone,,
f,RT @eve: the clinic opens,,fay,gone,,Hill
g,Nothing to do with it,,gus,,,
"""


@pytest.fixture
def scene(make_study):
    study = make_study(test_share=0)
    study.load(POSTS)
    study.load("follower,followed\nada,bo\nbo,cy\n", "follows")
    study.start_round(5, overlap=2)
    study.label_all("ann", "pro")
    study.label_all("bob", "pro")
    study.call("ann", "post", "api-comments", id="a", text="Is a zebrafish a fish?")
    study.decide("a", "anti", reason="It says zebrafish", example="")
    study.call("rita", "post", "api-releases", name="v1")
    study.run_jobs()
    return study


def erase(study, **request):
    return study.call("cora", "post", "api-erase", confirm=True, **request)


def test_it_first_says_what_would_go(scene):
    preview = scene.call("cora", "post", "api-erase", ids=["a"])
    assert (preview["erased"], preview["ids"]) == (False, ["a", "b", "c"])
    assert (
        "1 post, and 2 copies in other rows, and the context of 1 reply"
        in scene.post("cora", "erase", ids="a").text
    )
    assert (
        "No item has the id"
        in scene.call("cora", "post", "api-erase", ids=["a", "z"], confirm=True, status=400)["detail"]
    )
    assert not Erasure.objects.exists()


def test_the_text_is_gone_from_every_export_page_and_release(scene):
    checksum = scene.project.releases.get().checksum
    scene.post("cora", "erase", ids="a", confirmed="")
    scene.run_jobs()
    for what in ("items", "gold", "answers", "weak", "predictions"):
        exported = scene.export(what)
        assert {row.get("item_id") or row["id"] for row in exported} - {"f"} == {"d", "e", "g"}
        assert "zebrafish" not in json.dumps(exported).lower()
    for page in ("corpus", "activity", "codebook", "codebook-history"):
        assert "zebrafish" not in scene.get("cora", page).text.lower()
    assert "zebrafish" not in scene.get("cora", "codebook-download", version=2).text
    assert scene.call("rita", "get", "api-items", search="zebrafish")["results"] == []
    assert [row["id"] for row in scene.call("rita", "get", "api-items", search="soon")["results"]] == ["d"]

    archive = zipfile.ZipFile(io.BytesIO(scene.call("rita", "get", "api-release-file", "v1")))
    for name in archive.namelist():
        content = archive.read(name)
        if name.endswith(".parquet"):
            content = str(pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()).encode()
        assert b"zebrafish" not in content.lower(), name
        assert b"Quokkatown" not in content
    card = archive.read("README.md").decode()
    assert "erased on request. This removed 3 rows" in card
    assert checksum in card
    assert len(list(scene.project.folder.glob("releases/*"))) == 1


def test_an_author_goes_with_their_follows_but_what_they_only_shared_stays_with_others(scene):
    assert erase(scene, authors=["@ADA"])["ids"] == ["a", "e", "b", "c"]
    kept = {row["id"]: row for row in scene.export()}
    assert set(kept) == {"d", "f", "g"}
    assert (kept["f"]["author"], kept["f"]["place"], kept["f"]["stance"], kept["f"]["duplicate_of"]) == (
        "fay",
        "Hill",
        "pro",
        None,
    )
    graph = follows_of(scene.operator.project)
    assert [[graph.users[user] for user in pair] for pair in graph.pairs] == [["bo", "cy"]]
    assert "ada" not in graph.users


def test_importing_it_again_does_not_bring_it_back(scene):
    erase(scene, ids=["a"])
    assert "erased" in scene.load(POSTS + "h,My zebrafish  diagnosis,,hal,,,\ni,New,,ivy,,,\n")
    scene.load("id,stance\na,pro\n", "gold")
    scene.load("item_id,annotator,label\na,zed,pro\n", "answers")
    assert [row["id"] for row in scene.export("items")] == ["d", "e", "f", "g", "i"]
    assert scene.counts()["gold"] == 3


def test_an_open_round_goes_on_without_it_and_it_is_never_drawn_again(make_study):
    study = make_study(items=3, test_share=0)
    round = study.start_round(3)
    first, second, third = study.next("ann")
    study.answer("ann", first, "pro")
    study.answer("ann", second, "pro")
    erase(study, ids=[third["item"]["id"]])
    round.refresh_from_db()
    assert round.status == "closed"
    study.answer("ann", third, "pro", comment="It was on my screen")
    assert len(study.export()) == study.counts()["gold"] == 2
    assert (
        "Every item is labelled"
        in study.call("cora", "post", "api-rounds", size=1, selection="random", status=400)["detail"]
    )


def test_an_erased_item_is_not_asked_in_a_qualification(study):
    study.add_gold(["p0", "p1", "p2"])
    study.start_round(3, kind="qualification")
    erase(study, ids=["p1"])
    assert {turn["item"]["id"] for turn in study.label_all("ann")} == {"p0", "p2"}
    assert study.call("ann", "get", "api-work")["qualification"]["passed"]


def test_only_the_models_that_read_it_are_removed(study):
    study.add_gold([f"p{n}" for n in range(40)])
    study.call("cora", "post", "api-models", model="svm")
    study.run_jobs()
    erase(study, ids=["p50"])
    assert TrainedModel.objects.get(name="svm").saved
    erase(study, ids=["p0"])
    assert not TrainedModel.objects.get(name="svm").saved
    assert list(study.project.folder.glob("models/*")) == []
    study.run_jobs()
    assert study.call("rita", "get", "api-model")["trained_on"] == 39


def test_the_worker_finishes_an_erasure_that_was_cut_short(scene, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(actions, "_rewrite_releases", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            actions.erase(scene.operator, ["a"])
    tidy()
    assert scene.project.releases.get().erased_rows == 3


def test_a_release_keeps_the_answers_of_a_group_that_lives_on(scene):
    erase(scene, authors=["ada"])
    archive = zipfile.ZipFile(io.BytesIO(scene.call("rita", "get", "api-release-file", "v1")))
    rows = {
        part: list(map(json.loads, archive.read(f"jsonl/{part}.jsonl").splitlines()))
        for part in ("train", "validation", "test", "answers")
    }
    assert Counter(row["item_id"] for row in rows.pop("answers")) == {"d": 2, "f": 2, "g": 2}
    assert [row["duplicate_of"] for split in rows.values() for row in split] == [None] * 3


def test_later_replies_and_retweets_do_not_bring_the_text_back(scene):
    erase(scene, ids=["a"])
    later = "id,text,context,Retweet Of\nx,So sorry,My zebrafish diagnosis,\ny,RT @ada: My zebrafish,,a\n"
    scene.load(later)
    assert scene.load(later).startswith("Nothing new")
    assert [(row["id"], row["context"]) for row in scene.export("items")][-2:] == [("g", None), ("x", None)]


def test_an_author_who_is_only_retweeted_goes_and_a_retweeter_takes_no_one_else_along(make_study):
    study = make_study()
    study.load("id,text,author,retweet_of,retweeted_author\n1,By Ada,bo,8,ada\n2,By Eve,cy,9,eve\n")
    assert erase(study, authors=["ada"])["ids"] == ["1"]
    erase(study, authors=["cy"])
    study.load("id,text,author\n8,By Ada,ada\n9,By Eve,eve\n")
    assert [row["text"] for row in study.export("items")] == ["By Eve"]


def test_backups_that_people_made_stay(scene, settings):
    own, automatic = (settings.HOME / "backups" / name for name in ("nightly.zip", "before-upgrade-1.zip"))
    own.parent.mkdir(exist_ok=True)
    own.touch()
    automatic.touch()
    erase(scene, ids=["a"])
    assert (own.exists(), automatic.exists()) == (True, False)
