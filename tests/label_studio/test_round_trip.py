import io
import json
from collections import Counter

import pytest

from annotation.access import Actor
from annotation.errors import Refused
from annotation.labelstudio import actions, queries, server
from annotation.labelstudio.export import write_tasks
from annotation.loop import training
from annotation.models import Answer
from benchmarks.labelling.client import Failed
from tests.annotation.labelstudio.samples import CONFIG, choices
from tests.study import true_label

BRANCHING = """
questions:
  - {name: is relevant, prompt: "Over $5?", labels: ["yes, clearly", "no"]}
  - {name: topics, kind: multi, when: {is relevant: "yes, clearly"}, labels: [<cost> & $, 积极]}
"""


@pytest.fixture(autouse=True)
def connected(studio, db, monkeypatch):
    monkeypatch.setattr(server, "PAGE_SIZE", 5)
    actions.set_server(studio.address, studio.token)


def annotate(person, task, result, **details):
    return person.call(
        "POST", f"/api/tasks/{task}/annotations/", {"result": result, "lead_time": 2, **details}
    )


def label_all(person, number, choose):
    """As the labelling screen does, until it is offered nothing."""
    while True:
        try:
            task = person.call("GET", f"/api/projects/{number}/next/")
        except Failed as failure:
            assert " 404 " in str(failure)  # noqa: PT017
            return
        annotate(person, task["id"], choose(task["data"]))


def truth(data):
    return [choices("stance", true_label(data["goldloop_id"]))]


def test_a_round_goes_there_and_comes_back_as_gold(studio, make_study):
    study = make_study(items=30)
    round = study.start_round(10, overlap=2)
    assert actions.send(study.operator, 1).startswith("Sent 10 items")
    assert actions.send(study.operator, 1) == "All items were there."
    number = round.studio_project.number
    assert [sorted(task["data"]) for task in studio.tasks(number)] == [["goldloop_id", "text"]] * 10

    ana, ben, chi = map(studio.sign_up, ("ana", "ben", "chi"))
    label_all(ana, number, truth)
    assert actions.pull(study.operator) == "Round 1: 10 answers. Items still waiting: 10."
    label_all(ben, number, truth)
    label_all(chi, number, truth)
    assert actions.pull(study.operator) == "Round 1: 10 answers. It is closed."
    assert actions.pull(study.operator) == "Round 1: nothing new. It is closed."
    assert Counter(row["annotator"] for row in study.export("answers")) == {ana.email: 10, ben.email: 10}
    assert all(found == (true_label(key), "unanimous") for key, found in study.gold().items())
    assert Counter(row["split"] for row in study.export()) == {"train": 8, "test": 2}

    task = studio.tasks(number)[0]
    wrong = [choices("stance", "pro" if true_label(task["data"]["goldloop_id"]) != "pro" else "anti")]
    ana.call(
        "PATCH", f"/api/annotations/{min(each['id'] for each in task['annotations'])}/", {"result": wrong}
    )
    assert "1 changed answer" in actions.pull(study.operator)
    assert (len(study.gold()), Answer.objects.count()) == (9, 21)


def test_odd_names_and_conditions_make_an_interface_that_it_accepts(studio, make_study):
    study = make_study(BRANCHING)
    study.load("id,text,context\n007,NA,A headline\n")
    round = study.start_round(1, overlap=1)
    actions.send(study.operator, 1)
    number = round.studio_project.number
    controls = studio.call("GET", f"/api/projects/{number}/")["parsed_label_config"]
    result = [choices(name, controls[name]["labels"][0]) for name in ("is relevant", "topics")]
    assert studio.tasks(number)[0]["data"] == {"goldloop_id": "007", "text": "NA", "context": "A headline"}
    label_all(studio.sign_up("ana"), number, lambda data: result)
    actions.pull(study.operator)
    assert [(row["is relevant"], row["topics"]) for row in study.export()] == [
        ("yes, clearly", ["<cost> & $"])
    ]


def test_predictions_are_pushed_once_and_end_independence(studio, study):
    study.add_gold([f"p{at}" for at in range(30)])
    training.refresh(study.operator.project, lambda *_: None)
    round = study.start_round(10, overlap=1)
    actions.send(study.operator, 1)
    assert "Pushed 8 predictions" in actions.push(study.operator, 1)
    assert "Pushed 0 predictions" in actions.push(study.operator, 1)
    number = round.studio_project.number
    assert Counter(len(task["predictions"]) for task in studio.tasks(number)) == {1: 8, 0: 2}
    assert studio.call("GET", f"/api/projects/{number}/")["model_version"] == "goldloop"
    label_all(studio.sign_up("ana"), number, truth)
    actions.pull(study.operator)
    assert Counter(row["independent"] for row in study.export("answers")) == {False: 8, True: 2}


def test_a_project_moves_in_and_its_export_goes_back(studio, make_study):
    study = make_study()
    settings = {"title": "Reviews", "label_config": CONFIG, "expert_instruction": "<p>Read &amp; judge.</p>"}
    number = studio.call("POST", "/api/projects/", settings)["id"]
    rows = [{"data": {"review": f"review {at}", "ref": f"00{at}"}} for at in range(12)]
    rows[0]["predictions"] = [{"result": [choices("mood", "Good")], "model_version": "theirs"}]
    ids = studio.call("POST", f"/api/projects/{number}/import?return_task_ids=true", rows)["task_ids"]
    ana, ben = studio.sign_up("ana"), studio.sign_up("ben")
    for at, task in enumerate(ids[:10]):
        annotate(ana, task, [choices("mood", "mix" if at % 2 else "Good")], ground_truth=at == 1)
    annotate(ben, ids[1], [choices("mood", "Good")])
    annotate(ben, ids[2], [choices("mood", "mix")], was_cancelled=True)

    assert number in [each.number for each in queries.not_linked(actions.projects_there())]
    study.project, _ = actions.adopt(number)
    study.invite("rita", "researcher")
    assert actions.pull(study.operator).startswith("Added 12 items. Added 11 answers.")
    assert "Added" not in actions.pull(study.operator)
    assert study.codebook.guidelines == "Read & judge."
    assert study.item(str(ids[0])).metadata == {"ref": "000"}
    assert study.gold("mood")[str(ids[1])] == ("Mixed, or none", "imported")
    training.refresh(study.operator.project, lambda *_: None)
    pushed = sum(not study.item(str(task)).reserved for task in ids)
    assert f"Pushed {pushed} predictions" in actions.push(study.operator)
    assert "Pushed 0 predictions" in actions.push(study.operator)

    study.load(f"item_id,annotator,question,label\n{ids[11]},cy,mood,Good\n", "answers")
    file = io.BytesIO()
    write_tasks(study.operator, file)
    copy = studio.call(
        "POST", "/api/projects/", settings | {"label_config": queries.config_of(study.project)}
    )["id"]
    imported = studio.call("POST", f"/api/projects/{copy}/import", json.loads(file.getvalue()))
    assert [imported[f"{what}_count"] for what in ("task", "annotation", "prediction")] == [12, 23, 12]
    project, _ = actions.adopt(copy, "Reviews again")
    actions.pull(Actor.operator(project))
    again = Answer.objects.filter(project=project, member__name=ana.email)
    assert sorted(again.values_list("item__key", flat=True)) == sorted(map(str, ids[:10]))


def test_a_personal_token_works_and_a_wrong_one_is_not_shown(studio):
    personal = studio.sign_up("ana").call("POST", "/api/token/", {})["token"]
    actions.set_server(studio.address + "/", personal)
    assert len(actions.projects_there()) == studio.call("GET", "/api/projects/")["count"]
    for wrong in ("0123456789abcdef", personal[:-4] + "AAAA"):
        with pytest.raises(Refused, match="does not accept the token") as refusal:
            actions.set_server(studio.address, wrong)
        assert wrong not in str(refusal.value)
    with pytest.raises(Refused, match="does not answer as Label Studio does"):
        actions.set_server(f"{studio.address}/projects/1", studio.token)
    assert queries.server().token == personal
