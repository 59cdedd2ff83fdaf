"""A web process and workers as separate programs. With REDIS_URL set, they meet in Redis."""

import os
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.installation import Installation, wait_for


@contextmanager
def worker(goldloop):
    process = subprocess.Popen(
        [*goldloop.program, "worker"], env=goldloop.environment, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def test_a_worker_elsewhere_takes_the_jobs(tmp_path):
    goldloop = Installation(tmp_path)
    goldloop.run("create", "p", "--codebook", "hpv-misinformation", "--encoder", tmp_path / "none")
    client = goldloop.api("p", "cora", "coordinator")
    with goldloop.serving("serve", "--no-worker"):
        job = client.post("projects/p/imports", files={"file": ("items.csv", b"text\none\ntwo\n")}).json()
        status = client.get("status").json()
        assert (status["workers"], status["queue"]["waiting"]) == ([], 1)
        assert status["queue"]["kind"] == ("Redis" if os.environ.get("REDIS_URL") else "SQLite")
        with worker(goldloop):
            wait_for(lambda: client.get(f"projects/p/jobs/{job['id']}").json()["status"] == "done")
            (failed,) = wait_for(lambda: client.get("status").json()["failed_jobs"])
            assert len(client.get("status").json()["workers"]) == 1
        assert "does not exist" in failed["message"]
        assert client.get("projects/p").json()["items"] == 2


def test_behind_https_it_passes_the_deployment_checks(tmp_path):
    goldloop = Installation(tmp_path, GOLDLOOP_URL="https://labels.example.org")
    goldloop.run("check", "--deploy", "--fail-level", "WARNING")
    with goldloop.serving("serve", "--no-worker"):
        reply = httpx.get(
            f"{goldloop.address}/login", headers={"Host": "labels.example.org"}, trust_env=False
        )
    assert reply.status_code == 200
    assert "max-age" in reply.headers["Strict-Transport-Security"]
    assert "Secure" in reply.headers["Set-Cookie"]


@pytest.mark.parametrize("url", ["mysql://me:hunter2@127.0.0.1/db", "hunter2"])
def test_a_bad_database_address_is_refused_without_its_password(tmp_path, url):
    message = Installation(tmp_path, DATABASE_URL=url).run("export", "p", fails=True).stderr
    assert "DATABASE_URL must look like" in message
    assert "hunter2" not in message
