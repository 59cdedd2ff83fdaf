import errno
import time

import pytest
from django.db import OperationalError

from annotation import guards
from annotation.jobs import runner
from annotation.models import Job, Worker
from annotation.rounds import actions


def test_too_many_requests_are_refused_for_that_caller_and_that_minute(study, settings, monkeypatch):
    settings.REQUESTS_PER_MINUTE = 3
    monkeypatch.setattr(guards.time, "time", lambda: 6000.0)
    replies = [study.get("rita", "api-codebook") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert (replies[-1]["Retry-After"], "3 requests a minute" in replies[-1].json()["detail"]) == ("60", True)
    assert all(study.next("ann") == [] for _ in range(30))
    monkeypatch.setattr(guards.time, "time", lambda: 6060.0)
    assert study.get("rita", "api-codebook").status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("[" * 100_000, 400, "nested too deeply"),
        (" " * 9 * 2**20, 413, "at most 8 MB"),
        ('{"\\ud83d": 1, "size": 1}', 400, "Unknown keys"),
    ],
    ids=["nesting", "size", "half an emoji"],
)
def test_a_body_past_a_limit_is_refused_plainly(study, body, status, words):
    reply = study.client("cora").post(study.url("api-rounds"), body, "application/json")
    assert (reply.status_code, words in reply.json()["detail"]) == (status, True)


def test_a_form_with_too_many_fields_is_refused_plainly(study):
    body = "size=1&" * 10_001
    reply = study.client("cora").post(study.url("api-rounds"), body, "application/x-www-form-urlencoded")
    assert (reply.status_code, "at most 10,000 fields" in reply.json()["detail"]) == (400, True)


def test_every_api_error_has_one_shape(study):
    client = study.client("cora")
    replies = [
        client.get("/api/v1/nowhere"),
        client.put(study.url("api-items")),
        study.get("cora", "api-item", id="\0"),
    ]
    assert [(reply.status_code, list(reply.json())) for reply in replies] == [
        (status, ["detail"]) for status in (404, 405, 400)
    ]


@pytest.mark.parametrize(
    ("error", "status"),
    [(OperationalError("database or disk is full"), 507), (OperationalError("connection refused"), 503)],
)
def test_an_outage_is_named_and_asks_for_a_retry(study, monkeypatch, error, status):
    def fail(actor):
        raise error

    monkeypatch.setattr(actions, "next_assignments", fail)
    reply = study.client("ann").post(study.url("api-next"))
    assert (reply.status_code, "Retry-After" in reply) == (status, True)


def test_the_status_page_gives_a_failed_job_with_its_cause_and_a_retry(make_study, monkeypatch):
    def fail(job, report):
        raise OSError(errno.ENOSPC, "No space left on device")

    study = make_study(items=6)
    make_study(name="other").invite("otto", "coordinator")
    with monkeypatch.context() as patch:
        patch.setitem(runner.WORK, "learn", fail)
        study.run_jobs()
    assert "The disk is full" in study.client("cora").get("/status").text
    assert "The disk is full" not in study.client("otto").get("/status").text
    study.post("cora", "retry-job", Job.objects.get(status="failed").pk)
    study.run_jobs()
    status = study.client("cora").get("/api/v1/status").json()
    assert (status["failed_jobs"], status["queue"]["problem"], Job.objects.latest("id").status) == (
        [],
        "",
        "done",
    )


def test_a_missing_worker_shows_on_project_home(study):
    worker = Worker.objects.create(name="host:1", seen_at=time.time())
    assert "No worker is running" not in study.get("cora", "home").text
    Worker.objects.filter(pk=worker.pk).update(seen_at=time.time() - 60)
    assert "No worker is running" in study.get("cora", "home").text
