"""Every URL against every role. A URL that is not in the table fails the first test."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from annotation.models import Event, Job

ANYONE = {"anonymous", "otto", "admin", "ann", "rita", "cora"}
SIGNED_IN = ANYONE - {"anonymous"}
MEMBERS = {"ann", "rita", "cora"}
READERS = {"rita", "cora"}
LABELLERS = {"ann", "cora"}
COORDINATOR = {"cora"}

# Name -> who may use it, by method. otto coordinates another project; admin has no role in this one.
ACCESS = {
    **{name: {"get": ANYONE} for name in ("health", "login")},
    "link": {"get": ANYONE, "post": ANYONE},
    "logout": {"post": ANYONE},
    "projects": {"get": SIGNED_IN},
    "account": {"get": SIGNED_IN, "post": SIGNED_IN},
    "tokens": {"post": SIGNED_IN},
    "accounts": {"get": {"admin"}, "post": {"admin"}},
    "join": {"post": {"admin"}},
    "new-project": {"get": {"admin", "cora", "otto"}, "post": {"admin", "cora", "otto"}},
    **{name: {"get": MEMBERS} for name in ("home", "codebook", "api-codebook", "item")},
    **{name: {"get": LABELLERS} for name in ("label", "api-work", "api-recent")},
    **{name: {"post": LABELLERS} for name in ("api-next", "comment")},
    "api-answer": {"put": {"ann"}},
    **{
        name: {"get": READERS}
        for name in (
            *("activity", "codebook-history", "codebook-download", "corpus", "similar", "rounds", "round"),
            *("agreement", "confused", "model", "export"),
            *("api-project", "api-round", "api-agreement", "api-model", "api-export"),
        )
    },
    **{name: {"get": READERS, "post": READERS} for name in ("try", "weak", "weak-map")},
    "api-rounds": {"get": READERS, "post": COORDINATOR},
    **{
        name: {"get": COORDINATOR, "post": COORDINATOR}
        for name in (
            *("people", "settings", "import", "new-round", "review", "bulk", "dictionary"),
            *("codebook-yaml", "codebook-guidelines", "new-question", "question", "edit-label"),
        )
    },
    **{
        name: {"post": COORDINATOR}
        for name in (
            *("person", "example", "control-round", "undo", "retrain", "send-doubted", "remove-source"),
            *("cancel-job", "api-close-round"),
        )
    },
}


def routes(patterns=None, parameters=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        own = (*parameters, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, own)
        else:
            yield pattern.name, own


def test_every_url_is_in_the_table():
    assert sorted(name for name, _ in routes()) == sorted(ACCESS)


@pytest.fixture
def scene(make_study):
    study = make_study(items=30)
    make_study(name="other").invite("otto", "coordinator")
    User.objects.create(username="admin", is_superuser=True)
    study.start_round(10)
    study.turn = study.label_all("ann")[0]
    study.run_jobs()
    return study


def send(study, person, method, name):
    values = {
        "project": study.project.slug,
        "assignment": study.turn["id"],
        "member": study.project.members.get(name="bob").pk,
        "question": study.codebook.asked[0].id,
        **dict.fromkeys(("label", "first", "second"), study.label_id("pro")),
        "number": 1,
        "action": "close",
        "job": Job.objects.filter(project=study.project).first().pk,
        "secret": "unknown",
    }
    url = reverse(name, kwargs={parameter: values[parameter] for parameter in dict(routes())[name]})
    client = Client() if person == "anonymous" else study.client(person)
    key = study.turn["item"]["id"]
    if method == "put":
        return client.put(url, {"labels": {"stance": ["pro"]}}, "application/json")
    fields = {
        "id": key,
        "item": key,
        "text": "Words",
        "project": study.project.slug,
        "user": User.objects.first().pk,
    }
    return getattr(client, method)(url, fields)


@pytest.mark.parametrize("name", ACCESS)
def test_only_these_roles_get_in(scene, name):
    for method, allowed in ACCESS[name].items():
        for person in sorted(ANYONE, key=allowed.__contains__):
            events = Event.objects.count()
            response = send(scene, person, method, name)
            is_turned_away = response.status_code in (401, 403, 404) or "/login?next=" in response.get(
                "Location", ""
            )
            assert is_turned_away == (person not in allowed), (person, method, response.status_code)
            assert response.status_code != 405
            if is_turned_away:
                assert Event.objects.count() == events
                assert scene.turn["item"]["text"] not in response.text


def test_an_outsider_cannot_tell_a_project_from_none(scene):
    client = scene.client("otto")
    real, invented = client.get("/api/v1/projects/study"), client.get("/api/v1/projects/invented")
    assert (real.status_code, real.json()) == (invented.status_code, invented.json())


def test_ids_from_another_project_lead_nowhere(scene):
    bob, job = scene.project.members.get(name="bob"), Job.objects.filter(project=scene.project).first()
    for name, argument in (("person", bob.pk), ("cancel-job", job.pk)):
        assert (
            scene.client("otto").post(reverse(name, args=["other", argument]), {"remove": ""}).status_code
            == 404
        )


def test_a_browser_login_needs_the_csrf_token(scene):
    client = Client(enforce_csrf_checks=True)
    client.cookies = scene.client("cora").cookies
    assert client.post(scene.url("api-next")).status_code == client.post(scene.url("undo")).status_code == 403
