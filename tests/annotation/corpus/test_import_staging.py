"""An import is all or nothing, while others read and write."""

import pytest

from annotation.corpus.actions import import_file
from annotation.corpus.batch import Batch
from annotation.corpus.importers import Options
from annotation.errors import Refused
from annotation.jobs.runner import Cancelled
from annotation.models import Answer, Draw, Gold, Item, Member, Project

FILES = {
    "items": "id,text\n" + "".join(f"n{at},new {at}\n" for at in range(120)),
    "gold": "id,text,stance,split\n" + "".join(f"n{at},new {at},pro,test\n" for at in range(120)),
    "answers": "item_id,text,annotator,label\n" + "".join(f"n{at},new {at},x,pro\n" for at in range(120)),
}
LAST_STAGED = {"items": Item, "gold": Draw, "answers": Gold}


@pytest.fixture
def study(make_study):
    return make_study(items=3)


def stored():
    return [model.objects.count() for model in (Item, Gold, Draw, Answer, Member)]


def visible(study):
    counts = study.counts()
    return counts, [study.export(what) for what in ("items", "gold", "answers")]


def cancel_half_way(study, kind):
    model = LAST_STAGED[kind]
    before = model.objects.count()

    def report(stage, done, total):
        if model.objects.count() > before:
            raise Cancelled

    path = study.folder / "cancelled.csv"
    path.write_text(FILES[kind])
    with pytest.raises(Cancelled):
        import_file(study.operator, path, Options(kind), report=report)


def before_publishing(monkeypatch, act):
    stage_gold = Batch.stage_gold

    def stage_then_act(*arguments):
        stage_gold(*arguments)
        act()

    monkeypatch.setattr(Batch, "stage_gold", stage_then_act)


@pytest.mark.parametrize("kind", FILES)
def test_a_cancelled_import_leaves_nothing(study, kind):
    before = stored()
    cancel_half_way(study, kind)
    assert stored() == before
    assert study.load(FILES[kind], kind).startswith("Added 120 items.")


@pytest.mark.parametrize("kind", FILES)
def test_what_a_killed_import_staged_is_invisible_and_then_removed(study, kind, monkeypatch):
    before, seen = stored(), visible(study)
    with monkeypatch.context() as killed:
        killed.setattr(Batch, "discard", lambda batch: None)
        cancel_half_way(study, kind)
    assert stored() != before
    assert visible(study) == seen

    study.load("id,text\nn0,something else\n")
    assert stored() == [before[0] + 1, *before[1:]]
    assert study.export("items")[-1]["text"] == "something else"


def test_gold_that_forms_during_staging_is_weighed(study, monkeypatch):
    study.start_round(3, overlap=1)
    held = {each["item"]["id"]: each for each in study.next("ann")}
    before_publishing(monkeypatch, lambda: [study.answer("ann", held[key], "pro") for key in ("p0", "p1")])
    study.load("id,stance\np0,pro\np1,anti\np2,anti\n", "gold")
    assert study.gold() == {"p0": ("pro", "single"), "p2": ("anti", "imported")}
    assert Gold.objects.filter(item__key="p1").latest("id").cause == "conflict"


def test_an_answer_given_during_staging_is_counted(study, monkeypatch):
    study.start_round(3, overlap=1)
    held = study.next("ann")[0]
    before_publishing(monkeypatch, lambda: study.answer("ann", held, "pro"))
    study.load(f"item_id,annotator,label\n{held['item']['id']},x,anti\n", "answers")
    assert Gold.objects.latest("id").cause == "disagreement"


def test_a_codebook_edit_during_staging_stops_the_import(study, monkeypatch):
    before = stored()
    before_publishing(monkeypatch, lambda: Project.objects.update(codebook_version=99))
    with pytest.raises(Refused, match="codebook changed"):
        study.load(FILES["gold"], "gold")
    assert stored() == before
