import io
import json
from collections import Counter

import pytest
from django.apps import apps
from django.contrib.auth.models import User

from annotation.errors import Refused
from annotation.labelstudio import actions, server
from annotation.labelstudio.export import write_tasks
from annotation.loop import training
from annotation.models import Answer, Job, Project
from annotation.progress import silent
from annotation.review import gold
from tests.annotation.labelstudio.fake_server import ADDRESS, TOKEN, FakeStudio
from tests.annotation.labelstudio.samples import CONFIG, choices
from tests.study import messages_in

PRO, ANTI = choices("stance", "pro"), choices("stance", "anti")


@pytest.fixture
def studio(db, monkeypatch):
    studio = FakeStudio()
    monkeypatch.setattr(server, "http_client", studio.client)
    monkeypatch.setattr(server, "PAGE_SIZE", 4)
    actions.set_server(ADDRESS, TOKEN)
    return studio


@pytest.fixture
def admin(study):
    User.objects.create(username="admin", is_superuser=True)
    return study.client("admin")


def send(study, size=5, **plan):
    round = study.start_round(size, **{"overlap": 2} | plan)
    actions.send(study.operator, round.number)
    return round


def key(task):
    return task["data"]["goldloop_id"]


def test_a_sent_round_is_blind_there_and_offered_to_nobody_here(study, studio):
    study.start_round(10, overlap=2)
    assert study.next("ann")
    study.post("cora", "label-studio", what="send", round=1)
    study.run_jobs()
    assert "Sent 10 items" in study.get("cora", "label-studio").text
    assert [sorted(task["data"]) for task in studio.tasks] == [["goldloop_id", "text"]] * 10
    [project] = studio.projects.values()
    assert (project["maximum_annotations"], project["show_collab_predictions"]) == (2, False)
    assert study.next("ann") == study.next("cora") == []


@pytest.mark.parametrize("failing", ["/projects", "/import"])
def test_a_send_whose_reply_was_lost_doubles_nothing(study, studio, monkeypatch, failing):
    monkeypatch.setattr(actions, "TASKS_AT_ONCE", 3)
    round, studio.failing = study.start_round(10, overlap=2), failing
    with pytest.raises(Refused, match="safe to try again"):
        actions.send(study.operator, 1)
    actions.send(study.operator, 1)
    assert len(studio.projects) == 1
    assert list(map(key, studio.tasks)) == list(
        round.draws.order_by("id").values_list("item__key", flat=True)
    )


@pytest.mark.parametrize(
    ("plan", "cause"),
    [({"overlap_share": 0.5}, "only some items"), ({"quota": 2}, "quotas"), ({}, "have begun")],
)
def test_a_round_whose_rules_would_break_is_not_sent(study, studio, plan, cause):
    study.start_round(5, overlap=2, **plan)
    study.answer("ann", study.next("ann")[0], "pro")
    assert cause in messages_in(study.post("cora", "label-studio", what="send", round=1))
    assert not studio.projects


def test_pulled_answers_keep_overlap_exact_and_close_the_round(study, studio):
    round = send(study)
    for task in studio.tasks:
        studio.annotate(task, "ana", PRO)
    assert actions.pull(study.operator) == "Round 1: 5 answers. Items still waiting: 5."
    assert study.gold() == {}
    first, second, *_ = studio.tasks
    studio.annotate(first, "ana", PRO)  # the same person again fills no second place
    studio.annotate(first, "di", ANTI, was_cancelled=True)
    for task in studio.tasks:
        studio.annotate(task, "ben", ANTI if task is second else PRO)
    studio.annotate(first, "chi", ANTI)
    assert actions.pull(study.operator) == "Round 1: 5 answers, 1 extra answer, 1 skip. It is closed."
    assert study.gold() == {key(task): ("pro", "unanimous") for task in studio.tasks if task is not second}
    assert list(gold.disputed(study.operator.project).values_list("item__key", flat=True)) == [key(second)]
    assert Counter(round.draws.values_list("strategy", flat=True)) == {"random": 4, "test": 1}
    assert {row["drawn_in_round"] for row in study.export()} == {1}
    assert actions.pull(study.operator) == "Round 1: nothing new. It is closed."


def test_a_change_is_a_revision_and_a_deletion_loses_nothing(study, studio):
    send(study, 1, overlap=1)
    [task] = studio.tasks
    annotation = studio.annotate(task, "ana", PRO)
    actions.pull(study.operator)
    annotation |= {"result": [ANTI], "updated_at": studio.now()}
    assert "1 changed answer" in actions.pull(study.operator)
    task["annotations"].clear()
    actions.pull(study.operator)
    assert list(Answer.objects.values_list("revision", flat=True)) == [1, 2]
    assert study.gold() == {key(task): ("anti", "single")}


def test_doubt_renames_and_unusable_annotations(study, studio):
    send(study, 3, overlap=1)
    edit = {"name": "for", "min_matches": 1, "position": 1, "version": 1, "fate": "offered"}
    study.post("cora", "edit-label", study.label_id("pro"), **edit)
    doubted, wrong, plain = studio.tasks
    remark = {"from_name": "goldloop_comment", "value": {"text": ["Irony?"]}}
    studio.annotate(doubted, "ana", PRO, choices("goldloop_doubt", "I am unsure"), remark)
    studio.annotate(wrong, "ana", choices("stance", "pro", "anti"))
    studio.annotate(plain, "ana", PRO)
    assert f'on task {wrong["id"]}: "stance" takes exactly one label' in actions.pull(study.operator)
    assert study.gold() == {key(plain): ("for", "single")}
    assert Answer.objects.get(doubt=True).comment == "Irony?"


def test_predictions_skip_test_items_and_end_independence_only_from_then_on(study, studio):
    study.add_gold([f"p{at}" for at in range(30)])
    round = send(study, 10)
    training.refresh(study.operator.project, silent)
    for task in studio.tasks:
        studio.annotate(task, "ana", PRO)
    assert "Pushed 8 predictions" in actions.push(study.operator, 1)
    assert "Pushed 0 predictions" in actions.push(study.operator, 1)
    tests = set(round.draws.filter(strategy="test").values_list("item__key", flat=True))
    assert {key(task) for task in studio.tasks if not task["predictions"]} == tests
    for task in studio.tasks:
        studio.annotate(task, "ben", PRO)
    actions.pull(study.operator)
    blind = {(row["annotator"][:3], row["item_id"]) for row in study.export("answers") if row["independent"]}
    assert blind == {("ana", key(task)) for task in studio.tasks} | {("ben", each) for each in tests}


def test_someone_who_can_read_the_project_is_not_blind_there(study, studio):
    study.invite("rhea@example.org", "researcher")
    send(study, 1)
    studio.annotate(studio.tasks[0], "rhea", PRO)
    actions.pull(study.operator)
    assert not Answer.objects.get().independent


def test_a_project_of_that_number_on_another_server_is_not_read(study, studio):
    round = send(study)
    studio.projects[round.studio_project.number]["created_at"] = studio.now()
    with pytest.raises(Refused, match="another server"):
        actions.pull(study.operator)


def test_an_administrator_moves_a_project_in(study, studio, admin):
    number = studio.add_project(title="Reviews", label_config=CONFIG, task_number=6)["id"]
    tasks = [studio.add_task(number, {"review": f"review {at}"}) for at in range(6)]
    studio.annotate(tasks[0], "ana", choices("mood", "mix"), choices("topics", "cost"))
    assert "Reviews (6 tasks)" in admin.get("/label-studio").text
    page = admin.post("/label-studio", {"number": number}, follow=True)
    assert '"spans" (Labels)' in messages_in(page)
    study.run_jobs()
    study.project = Project.objects.get(slug="reviews")
    rows = [(row["item_id"], row["annotator"], row["label"]) for row in study.export("answers", "admin")]
    assert rows == [
        (str(tasks[0]["id"]), "ana@example.org", label) for label in ("Mixed, or none", ["Price"])
    ]
    assert study.operator.project.item_count == 6
    assert not list(study.project.folder.glob("upload-*"))
    again = admin.post("/api/v1/label-studio/projects", {"number": number, "title": "Twice"})
    assert "belongs to the project reviews" in again.json()["detail"]


def test_the_api_starts_exchanges_and_lists_what_is_linked(study, studio):
    study.start_round(5, overlap=1)
    response = study.post("cora", "api-label-studio", action="send", round=1)
    assert (response.status_code, response.json()["id"]) == (202, Job.objects.get(kind="exchange").pk)
    study.run_jobs()
    [link] = study.get("cora", "api-label-studio").json()["linked"]
    assert link == {"number": 1, "title": "study: round 1", "round": 1, "pulled_at": None}
    assert "was not sent" in study.post("cora", "api-label-studio", action="pull", round=2).json()["detail"]


def test_the_token_is_never_shown_or_logged(study, studio, admin, caplog):
    caplog.set_level("DEBUG")
    wrong = "fedcba9876543210"
    pages = [
        admin.post("/label-studio", {"address": ADDRESS, "token": wrong}),
        admin.post("/label-studio", {"address": ADDRESS, "token": TOKEN}, follow=True),
        admin.put("/api/v1/label-studio", {"address": ADDRESS, "token": TOKEN}, "application/json"),
        admin.put("/api/v1/label-studio", {"address": "http://127.0.0.1:10"}, "application/json"),
        study.get("cora", "label-studio"),
    ]
    assert "does not accept the token" in pages[0].text
    assert [page.status_code for page in pages] == [200, 200, 200, 400, 200]
    send(study)
    models = [
        model for model in apps.get_app_config("annotation").get_models() if model.__name__ != "StudioServer"
    ]
    everything = str(
        [caplog.text, *(page.text for page in pages), *(list(model.objects.values()) for model in models)]
    )
    assert TOKEN not in everything
    assert wrong not in everything


@pytest.mark.parametrize("path", ["/label-studio", "/api/v1/label-studio", "/api/v1/label-studio/projects"])
def test_only_an_administrator_reaches_the_server(study, studio, path):
    client = study.client("cora")
    if path == "/api/v1/label-studio":
        changed = client.put(path, {"address": ADDRESS, "token": TOKEN}, "application/json")
    else:
        changed = client.post(path, {"number": 1})
    assert [client.get(path).status_code, changed.status_code] == [403, 403]


@pytest.mark.parametrize(("person", "status"), [("ann", 403), ("rita", 403), ("outsider", 404)])
def test_only_coordinators_exchange(study, person, status):
    for name in ("label-studio", "api-label-studio"):
        assert [study.get(person, name).status_code, study.post(person, name).status_code] == [status] * 2


def test_an_erased_item_takes_no_answer_from_there_and_is_not_exported(study, studio):
    send(study, 2, overlap=1)
    erased, kept = studio.tasks
    study.call("cora", "post", "api-erase", confirm=True, ids=[key(erased)])
    for task in studio.tasks:
        studio.annotate(task, "ana", PRO)
    assert actions.pull(study.operator) == "Round 1: 1 answer. It is closed."
    assert study.gold() == {key(kept): ("pro", "single")}
    file = io.BytesIO()
    assert "Left out 1 item erased on request." in write_tasks(study.operator, file)
    assert len(json.loads(file.getvalue())) == 59
