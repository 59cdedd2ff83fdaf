import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.jobs import actions, runner
from annotation.models import Job


def upload(study):
    study.run_jobs()
    study.post("cora", "import", kind="items", file=SimpleUploadedFile("new.csv", b"text\nhello\n"))
    return Job.objects.latest("id")


def test_a_job_is_sent_only_once_its_transaction_commits(
    study, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(actions, "send", sent.append)
    with django_capture_on_commit_callbacks(execute=True):
        job = upload(study)
        assert sent == []
    assert sent == [job]


def test_a_job_sent_twice_runs_once(study):
    job = upload(study)
    runner.run(job.pk)
    runner.run(job.pk)
    job.refresh_from_db()
    assert (job.status, job.attempts, job.message) == ("done", 1, "Added 1 item.")


def test_the_job_of_a_killed_worker_is_run_again_but_not_for_ever(study):
    job = upload(study)
    row = Job.objects.filter(pk=job.pk)
    row.update(status="running", attempts=1)
    actions.resend_lost_jobs()
    assert row.get().status == "running"
    row.update(leased_until=0)
    actions.resend_lost_jobs()
    assert row.get().status == "queued"
    row.update(status="running", attempts=3, leased_until=0)
    actions.resend_lost_jobs()
    assert "stopped 3 times" in study.get("cora", "import").text


def test_cancelling_before_and_during_a_job(study):
    study.post("cora", "cancel-job", upload(study).pk)
    Job.objects.filter(pk=upload(study).pk).update(cancelling=True)
    study.run_jobs()
    assert list(Job.objects.filter(kind="import").values_list("status", flat=True)) == ["cancelled"] * 2
    assert study.counts()["items"] == 60


def test_withdrawing_a_round_that_is_being_drawn(study):
    study.client("cora").post(study.url("api-rounds"), {"size": 5}, "application/json")
    study.post("cora", "control-round", 1, "close")
    study.run_jobs()
    assert not study.project.rounds.exists()
    assert study.start_round(5).number == 1


def test_an_unexpected_error_is_logged_and_shown(study, monkeypatch, caplog):
    monkeypatch.setitem(runner.WORK, "learn", lambda job, report: 1 / 0)
    study.run_jobs()
    assert "ZeroDivisionError" in study.get("cora", "home").text
    assert "ZeroDivisionError" in caplog.text


def test_a_job_that_gets_further_each_time_is_not_given_up(study, monkeypatch):
    def killed_at(done):
        def work(job, report):
            report("Encoding texts", done, 100)
            raise SystemExit

        return work

    job = Job.objects.get(kind="learn")
    for done, status in ((10, "queued"), (20, "queued"), (30, "queued"), (30, "queued"), (30, "failed")):
        monkeypatch.setitem(runner.WORK, "learn", killed_at(done))
        with pytest.raises(SystemExit):
            runner.run(job.pk)
        Job.objects.update(leased_until=0)
        actions.resend_lost_jobs()
        assert Job.objects.get(pk=job.pk).status == status
