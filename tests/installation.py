"""The real command and the real server, on a data folder of their own."""

import json
import os
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.services import free_port, new_database

ROOT = Path(__file__).parents[1]
STARTUP_SECONDS = 300
RELEASED = sorted((ROOT / "tests/released").glob("*.zip"))
"""Each holds a data folder as that version left it, beside that version's exports of it."""


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.05)
    return result


class Installation:
    def __init__(self, folder, program=(sys.executable, str(ROOT / "manage.py")), **environment):
        self.folder, self.program = Path(folder), program
        self.environment = os.environ | {"GOLDLOOP_HOME": str(self.folder / "home"), **environment}
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in environment:
            self.environment["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "server.log"

    def run(self, *arguments, fails=False):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, encoding="utf-8"
        )
        assert bool(done.returncode) == fails, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def export(self, project, what="gold"):
        return [json.loads(line) for line in self.run("export", project, "--what", what).stdout.splitlines()]

    def write(self, name, content):
        (self.folder / name).write_text(content, encoding="utf-8")
        return self.folder / name

    def api(self, project, person, role="annotator"):
        """A client that acts as this person, who is invited first."""
        token = self.run("invite", project, person, "--role", role, "--token").stdout.strip()
        headers = {"Authorization": f"Token {token}"}
        return httpx.Client(base_url=f"{self.address}/api/v1/", headers=headers, timeout=60, trust_env=False)

    def _is_up(self):
        assert self.server.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.address}/health", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    @contextmanager
    def serving(self, command="serve", *options):
        with self.log.open("w") as log:
            arguments = [*self.program, command, "--port", str(self.port), *options]
            self.server = subprocess.Popen(
                arguments, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )
        try:
            wait_for(self._is_up, STARTUP_SECONDS)
            yield self
        finally:
            self.server.terminate()
            self.server.wait(30)
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


def released(folder, archive=RELEASED[-1]):
    zipfile.ZipFile(archive).extractall(folder)
    return Installation(folder, DATABASE_URL="")
