"""A study run through the API alone. Every reply is also checked against the schema."""

import jsonschema
import pytest
from django.urls import resolve

from tests.study import STANCE, true_label


@pytest.fixture
def api(study, monkeypatch):
    schema = study.client("cora").get("/api/v1/schema").json()
    shapes = {
        (path, method): reply["content"]["application/json"]["schema"]
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
        for status, reply in operation["responses"].items()
        if status.startswith("2") and "application/json" in reply.get("content", {})
    }

    def call(method, name, /, *arguments, person="cora", **given):
        reply = study.call(person, method, f"api-{name}", *arguments, **given)
        if reply is not None and "status" not in given:
            route = resolve(study.url(f"api-{name}", *arguments)).route
            path = "/" + route.replace("<int:", "{").replace("<str:", "{").replace("<slug:", "{").replace(
                ">", "}"
            )
            jsonschema.validate(reply, shapes[path, method] | {"components": schema["components"]})
        return reply

    return call


def test_paging_misses_and_repeats_nothing_while_rows_are_added(study, api):
    page, keys = api("get", "items", limit=25), []
    while True:
        keys += [row["id"] for row in page["results"]]
        if not page["next"]:
            break
        study.add_items(1)
        page = study.client("cora").get(page["next"]).json()
    assert keys == [f"p{n}" for n in range(62)]


def test_settings_and_people(study, api):
    assert (
        api("patch", "project", retrain_every=7, shown_columns=["author"])["settings"]["retrain_every"] == 7
    )
    assert "fixed" in api("patch", "project", test_share=0.1, status=400)["detail"]
    member = api("post", "people", name="noor", role="annotator")
    assert "/link/" in api("post", "person-link", member["id"])["link"]
    assert api("patch", "person", member["id"], role="researcher")["role"] == "researcher"
    api("delete", "person", member["id"])
    assert api("get", "people")["results"][-1] == member | {"role": None}
    assert api("get", "activity", topic="people")["results"][0]["text"] == "Removed noor"


def test_a_project_from_yaml_and_a_token_for_it(study):
    client = study.client("cora")
    made = client.post("/api/v1/projects", {"title": "My Study", "codebook": STANCE}, "application/json")
    assert made.json() == {"name": "my-study", "title": "My Study"}
    assert (
        client.post("/api/v1/projects", {"title": "x", "codebook": __file__}, "application/json").status_code
        == 400
    )
    headers = {"Authorization": f"Token {client.post('/api/v1/account/tokens').json()['token']}"}
    assert client.get("/api/v1/account", headers=headers).json()["name"] == "cora"
    client.delete(f"/api/v1/account/tokens/{client.get('/api/v1/account/tokens').json()['results'][0]['id']}")
    assert client.get("/api/v1/account", headers=headers).status_code == 401


def test_codebook_edits_say_first_what_they_touch(study, api):
    study.add_gold(["p0", "p1", "p2"])
    pro, anti, neutral = (label["id"] for label in api("get", "codebook")["questions"][0]["labels"])
    assert api("patch", "label", pro, name="for")["changes"] == ['Renamed "pro" to "for"']
    assert "1 gold label" in api("patch", "label", neutral, merge_into=anti, status=400)["detail"]
    api("patch", "label", neutral, merge_into=anti, confirm=True)
    assert "meantime" in api("patch", "question", 1, name="view", version=1, status=400)["detail"]
    api("patch", "question", 1, name="view")
    assert [row["view"] for row in study.export()] == ["for", "anti", "anti"]
    source = api("get", "codebook-version", api("get", "codebook-versions")["results"][0]["version"])["yaml"]
    assert api("put", "codebook", yaml=source)["changes"] == []


def test_a_round_its_review_and_blindness(study, api):
    study.invite("cat")
    api("post", "rounds", size=9, overlap=3, selection="random")
    api("post", "pause-round", 1)
    assert api("post", "next", person="ann")["assignments"] == []
    api("post", "resume-round", 1)
    keys = [turn["item"]["id"] for turn in study.label_all("ann")]
    assert (api("get", "item", id=keys[0])["answers"], api("get", "item", id=keys[0])["is_hidden"]) == (
        [],
        True,
    )
    api("get", "comments", id=keys[0], status=403)
    api("get", "comments", id="unknown", person="ann", status=403)
    api("post", "step-out", 1)
    assert len(api("get", "item", id=keys[0])["answers"]) == 1
    study.label_all("bob")
    study.label_all("cat", lambda item: {"stance": ["anti" if true_label(item["id"]) == "pro" else "pro"]})
    assert api("get", "round", 1)["status"] == "closed"
    assert api("get", "agreement")["questions"]["stance"]["items"] == 9
    api("post", "comments", id=keys[0], text="Hard one", person="ann")
    assert api("get", "comments", id=keys[0])["results"][0]["text"] == "Hard one"

    assert {row["id"] for row in api("get", "review")["results"]} == set(keys)
    version = api("get", "item", id=keys[0])["version"]
    api("post", "review", id=keys[0], labels={"stance": ["pro"]}, version=version)
    assert "changed" in api("post", "review", id=keys[0], aside=True, version=version, status=400)["detail"]
    assert keys[0] in api("post", "undo")["undone"]
    assert len(api("get", "bulk")["results"]) == api("post", "bulk", expected=9)["settled"] == 9
    assert {row["id"] for row in api("get", "items", gold_label=study.label_id("pro"))["results"]} == {
        key for key in keys if true_label(key) == "pro"
    }


def test_weak_labels_and_the_model(study, api):
    study.add_gold([f"p{n}" for n in range(30)])
    study.load("id,stance\np40,pro\n", "weak", "llm.csv")
    study.run_jobs()
    pro = study.label_id("pro")
    assert api("get", "rules", pro)["summary"]["covered"] == 60
    jobs = [
        api("post", "preview-rules", pro, keywords=[]),
        api("post", "predict", text="I refuse that poison"),
    ]
    study.run_jobs()
    preview, trial = (api("get", "job", job["id"])["result"] for job in jobs)
    assert "samples" not in preview
    assert trial[0]["labels"][0][0] == "anti"
    api("get", "job", jobs[1]["id"], person="rita", status=404)
    api("patch", "rules", pro, phrases=["So glad"])
    assert api("post", "dictionary", dictionary="%\n1\tpro\n%\nglad*\t1\n") == {"added": 1}
    assert api("get", "rules", pro)["keywords"] == ["grateful", "protected", "glad*"]
    api("delete", "weak-sources", name=api("get", "weak-sources")["results"][0]["name"])
    assert api("get", "weak-sources")["results"] == []
    study.run_jobs()
    assert api("get", "models")["results"][0]["number"] == api("get", "model")["number"]
    assert api("get", "doubted", question="stance")["results"] == []
    assert true_label(api("get", "similar", id="p0")["results"][0]["id"]) == "pro"
    assert api("get", "jobs")["results"][0]["status"] == "done"


def test_report_lists(api):
    api("put", "report-list", "groups", entries={"Acme": "industry"})
    assert api("get", "report-list", "groups") == {"entries": {"Acme": "industry"}}
    assert api("get", "report-list", "lexicon") == {"entries": {}}
