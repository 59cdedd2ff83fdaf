"""Every URL against every role. A URL that is not in the table fails the first test."""

from itertools import product

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from annotation.api import urls as api_urls
from annotation.exports.queries import Sharing
from annotation.models import Event, Job
from annotation.projects.deletion import delete_project
from annotation.releases.actions import create_release

PARTS = 6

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
    **{name: {"get": MEMBERS} for name in ("home", "codebook", "item")},
    **{name: {"get": LABELLERS} for name in ("label", "api-work", "api-recent")},
    **{name: {"post": LABELLERS} for name in ("api-next", "comment")},
    "api-answer": {"put": {"ann"}},
    **{
        name: {"get": READERS}
        for name in (
            *("activity", "codebook-history", "codebook-download", "corpus", "similar", "rounds", "round"),
            *("agreement", "confused", "model", "export"),
            *("runs", "compare", "api-round", "api-agreement", "api-model", "api-export", "api-activity"),
            *("api-codebook-versions", "api-codebook-version", "api-items", "api-item", "api-similar"),
            *("api-compare", "api-one-model", "api-model-file", "api-release-file", "api-jobs", "api-job"),
        )
    },
    **{
        name: {"get": READERS, "post": READERS}
        for name in ("try", "weak", "weak-map", "download-model", "releases", "api-releases")
    },
    **{name: {"get": SIGNED_IN} for name in ("reference", "api-schema", "api-account", "api-deleted")},
    "api-tokens": {"get": SIGNED_IN, "post": SIGNED_IN},
    "api-token": {"delete": SIGNED_IN},
    "api-accounts": {"get": {"admin"}},
    **{name: {"post": {"admin"}} for name in ("api-account-link", "api-join")},
    **{name: {"get": {"admin", "cora", "otto"}} for name in ("status", "api-status")},
    **{name: {"post": {"admin", "cora"}} for name in ("restore-project", "api-restore")},
    "api-projects": {"get": SIGNED_IN, "post": {"admin", "cora", "otto"}},
    "api-propose-codebook": {"post": {"admin", "cora", "otto"}},
    "api-project": {"get": READERS, "patch": COORDINATOR, "delete": COORDINATOR},
    "api-codebook": {"get": MEMBERS, "put": COORDINATOR},
    "api-comments": {"get": MEMBERS, "post": LABELLERS},
    "api-person": {"patch": COORDINATOR, "delete": COORDINATOR},
    "api-rules": {"get": READERS, "patch": COORDINATOR},
    "api-weak-sources": {"get": READERS, "delete": COORDINATOR},
    "api-follower": {"put": COORDINATOR},
    **{name: {"patch": COORDINATOR} for name in ("api-question", "api-label")},
    **{
        name: {"post": READERS}
        for name in ("api-predict", "api-save-model", "api-preview-rules", "api-weak-map")
    },
    **{name: {"get": READERS, "post": COORDINATOR} for name in ("api-models", "api-doubted")},
    **{
        name: {"get": COORDINATOR, "post": COORDINATOR}
        for name in ("import-preview", "label-studio", "api-label-studio")
    },
    **{name: {"post": COORDINATOR} for name in ("api-imports", "api-import-preview")},
    "label-studio-interface": {"get": READERS},
    **{
        name: {"get": {"admin"}, "post": {"admin"}}
        for name in ("label-studio-server", "api-label-studio-projects")
    },
    "api-label-studio-server": {"get": {"admin"}, "put": {"admin"}, "delete": {"admin"}},
    **{
        name: {"get": READERS} for name in ("reports", "report", "report-script", "api-reports", "api-report")
    },
    **{name: {"get": READERS} for name in ("api-report-result", "api-report-file")},
    "report-groups": {"get": READERS, "post": READERS},
    "report-lexicon": {"post": READERS},
    "report-sample": {"post": COORDINATOR},
    "api-report-list": {"get": READERS, "put": READERS},
    "api-rounds": {"get": READERS, "post": COORDINATOR},
    **{
        name: {"get": COORDINATOR, "post": COORDINATOR}
        for name in (
            *("people", "settings", "import", "new-round", "review", "bulk", "dictionary"),
            *("codebook-yaml", "codebook-guidelines", "new-question", "question", "edit-label"),
            *("train", "erase", "api-people", "api-review", "api-bulk"),
        )
    },
    **{
        name: {"post": COORDINATOR}
        for name in (
            *("person", "example", "control-round", "undo", "retrain", "send-doubted", "remove-source"),
            *("cancel-job", "retry-job", "stop-following", "delete-project", "api-person-link", "api-erase"),
            *("api-close-round", "api-pause-round", "api-resume-round", "api-step-out", "api-dictionary"),
            *("api-undo", "api-example", "api-cancel-job", "api-retry-job"),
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
    study.report = study.call("rita", "get", "api-report", "prevalence")["id"]
    study.run_jobs()
    create_release(study.operator, "v1", Sharing())
    gone = make_study(name="gone")
    delete_project(gone.operator, "gone")
    study.deleted = gone.project.pk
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
        "deleted": study.deleted,
        "token": 1,
        "name": "prevalence",
        "kind": "groups",
        "file": "report.html",
        "key": "unknown",
        "user": User.objects.first().pk,
        "release": "v1",
    }
    if name.startswith("api-report-"):
        values["number"] = study.report
    url = reverse(name, kwargs={parameter: values[parameter] for parameter in dict(routes())[name]})
    client = Client() if person == "anonymous" else study.client(person)
    key = study.turn["item"]["id"]
    fields = {
        "api-answer": {"labels": {"stance": ["pro"]}},
        "api-comments": {"id": key, "text": "Words"},
        "api-projects": {"title": f"By {person}", "codebook": "hpv-misinformation"},
    }.get(name) or {
        "id": key,
        "item": key,
        "text": "Words",
        **{each: values[each] for each in ("project", "user", "deleted")},
    }
    if name == "api-propose-codebook":
        return client.post(url, {"file": SimpleUploadedFile("gold.csv", b"text,label\na,x\nb,y\nc,x\n")})
    if name.startswith("api-") and method not in ("get", "delete"):
        return getattr(client, method)(url, fields, "application/json")
    return client.delete(url) if method == "delete" else getattr(client, method)(url, fields)


def check(scene, name, method, person):
    events = Event.objects.count()
    response = send(scene, person, method, name)
    is_turned_away = response.status_code in (401, 403, 404) or "/login?next=" in response.get("Location", "")
    assert is_turned_away == (person not in ACCESS[name][method]), (
        name,
        method,
        person,
        response.status_code,
    )
    assert response.status_code != 405
    if is_turned_away:
        assert Event.objects.count() == events
        assert scene.turn["item"]["text"] not in response.text


@pytest.mark.parametrize("part", range(PARTS))
def test_only_these_roles_get_in(scene, part):
    """Each call is rolled back, so that all of them meet the same scene."""
    for name in sorted(ACCESS)[part::PARTS]:
        for method, person in product(ACCESS[name], sorted(ANYONE)):
            if person != "anonymous":
                scene.client(person)
            with transaction.atomic():
                check(scene, name, method, person)
                transaction.set_rollback(True)
            if name == "logout":
                scene.client.cache_clear()


def test_every_api_method_is_in_the_table():
    for pattern in (*api_urls.urlpatterns, *api_urls.project_endpoints):
        if not isinstance(pattern, URLResolver):
            assert set(pattern.callback.cls.http_method_names) == set(ACCESS[pattern.name]), pattern.name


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
