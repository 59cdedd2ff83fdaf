import hashlib
import io
import json
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.releases.splits import divide
from tests.hugging_face import load_dataset
from tests.study import messages_in, truth


def release(study, name="v1", **options):
    study.call("rita", "post", "api-releases", name=name, **options)
    return zipfile.ZipFile(io.BytesIO(study.call("rita", "get", "api-release-file", name)))


def rows(archive, part):
    return list(map(json.loads, archive.read(f"jsonl/{part}.jsonl").splitlines()))


def labelled_by_two(make_study):
    study = make_study(items=150)
    study.start_round(60, overlap=2)
    study.label_all("ann")
    done = study.label_all("bob", lambda item: {"stance": ["pro"]} if item["id"][-1] == "1" else truth(item))
    for turn in done:
        study.decide(turn["item"]["id"], truth(turn["item"]))
    return study


def test_a_release_never_changes_and_its_checksums_hold(study):
    study.add_gold([f"p{n}" for n in range(40)])
    archive = release(study)
    before = study.call("rita", "get", "api-release-file", "v1")
    study.decide("p0", "anti")
    study.call("cora", "patch", "api-label", study.label_id("pro"), name="for")
    study.add_gold(study.add_items(3)[1:])
    assert study.call("rita", "get", "api-release-file", "v1") == before
    (listed,) = study.call("rita", "get", "api-releases")["results"]
    assert listed["checksum"] == hashlib.sha256(before).hexdigest()
    sums = dict(line.split("  ")[::-1] for line in archive.read("SHA256SUMS").decode().splitlines())
    assert sums == {
        name: hashlib.sha256(archive.read(name)).hexdigest()
        for name in archive.namelist()
        if name != "SHA256SUMS"
    }
    assert "already" in study.call("rita", "post", "api-releases", name="V1", status=400)["detail"]


def test_the_card_tells_what_happened_and_datasets_opens_it(make_study):
    study = labelled_by_two(make_study)
    archive, gold = release(study), study.gold()
    card, alpha = archive.read("README.md").decode(), study.agreement()["krippendorff"]
    ruled = sum(source == "adjudicated" for _, source in gold.values())
    assert "2 annotators gave 120 answers" in card
    assert "| 1 | Labelling | 60 | random draw (48), random test draw (12) | 2 | 120 | closed |" in card
    assert f"{alpha['value']:.2f} ({alpha['low']:.2f} to {alpha['high']:.2f})" in card
    assert f"| `adjudicated` | decided by a coordinator | {ruled} |" in card
    assert "Left out 90 items not labelled yet." in card
    assert not any(
        name in archive.read(part) for part in archive.namelist() for name in (b'"ann"', b'"cora"')
    )

    archive.extractall(study.folder / "release")
    loaded = load_dataset(study.folder / "release")
    assert {row["id"]: row["stance"] for split in loaded.values() for row in split} == {
        key: label for key, (label, _) in gold.items()
    }
    assert set(loaded["test"]["id"]) == {row["id"] for row in study.export() if row["split"] == "test"}
    assert len(load_dataset(study.folder / "release", "answers")["train"]) == 120


def test_a_text_under_another_context_or_retweeted_is_not_on_two_sides(make_study):
    study = make_study()
    study.load(
        "id,text,context,stance,split\na,So true,one,pro,test\nb,so  TRUE,two,anti,train\n"
        "c,RT @x: So true https://example.org,,pro,train\nd,Other,,pro,train\n",
        "gold",
    )
    archive = release(study)
    assert [row["id"] for row in rows(archive, "test")] == ["a"]
    assert [row["id"] for row in rows(archive, "train") + rows(archive, "validation")] == ["d"]
    assert "Left out 2 training rows with the text of a test item." in archive.read("README.md").decode()


@settings(derandomize=True, database=None, max_examples=50)
@given(
    st.lists(st.tuples(st.text("abcA ", min_size=1, max_size=3), st.booleans()), min_size=1, max_size=60),
    st.booleans(),
)
def test_splits_share_no_text_and_keep_every_test_item(drawn, has_tests):
    texts, flags = [text for text, _ in drawn], [flag and has_tests for _, flag in drawn]
    division = divide(texts, flags)
    sides = [
        {" ".join(texts[place].lower().split()) for place in places} for places in division.splits.values()
    ]
    assert sum(map(len, sides)) == len(set().union(*sides))
    assert not any(flags) or division.splits["test"] == [place for place, flag in enumerate(flags) if flag]


def test_a_release_of_ids_has_no_text_even_in_its_codebook(make_study):
    study = make_study(
        "questions: [{name: stance, labels: [{name: pro, examples: [SECRET words, Our own]}, anti]}]"
    )
    study.load("id,text,author,stance\n1,secret words,SECRET,pro\n", "gold")
    archive = release(study, texts=False)
    assert not any(b"secret" in archive.read(name).lower() for name in archive.namelist())
    assert b"Our own" in archive.read("codebook.yaml")


def test_no_gold_no_release_and_none_for_who_could_still_label(study):
    assert "no gold to release" in study.post("rita", "releases", name="v1").text
    study.add_gold(["p0", "p1"])
    assert "frozen" in messages_in(study.post("cora", "releases", name="v1"))
    study.start_round(2, selection="relabel", labels=[study.label_id("pro")])
    assert "open to you" in study.call("cora", "get", "api-release-file", "v1", status=400)["detail"]
