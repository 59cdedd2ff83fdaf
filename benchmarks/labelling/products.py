"""Sets up each product with the same study, and makes the calls that its labelling screen makes."""

import json
import os
import secrets
import sqlite3
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from benchmarks.labelling.client import HOST, Client, Failed

OVERLAP = 2
QUESTION, LABELS = "stance", ("pro", "anti", "neutral")
SIGN_INS = ("session", "token")
STARTUP_SECONDS = 600


class Product(ABC):
    name: str
    port: int
    page: str
    text_selector: str
    keys: tuple[str, ...]
    """The presses that answer an item. The last one submits."""

    def __init__(self, folder: Path, programs: Path, program: str, **environment: str) -> None:
        folder.mkdir(exist_ok=True)
        self.folder, self.python, self.program = folder, programs / "python", programs / program
        self.environment = os.environ | environment
        self.password = secrets.token_hex(12)
        self.annotators: dict[str, list[Client]] = {sign_in: [] for sign_in in SIGN_INS}
        self.answers: Counter[str] = Counter()

    @abstractmethod
    def set_up(self, texts: Sequence[str], people: int) -> None:
        """Imports the texts, offers all of them for labelling, and fills `annotators`."""

    @abstractmethod
    def serve_arguments(self) -> list[str]: ...

    @abstractmethod
    def cycle(self, client: Client) -> str:
        """Fetches the next item, answers it, and returns its id."""

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.port}"

    @contextmanager
    def serving(self, *wrapper: Path) -> Iterator[None]:
        command = [*map(str, [self.python, *wrapper, self.program]), *self.serve_arguments()]
        log = self.folder / "server.log"
        with log.open("w") as output:
            self.server = psutil.Popen(
                command, env=self.environment, cwd=self.folder, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while not self._is_up():
                if self.server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{self.name} did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield
        finally:
            if self.server.poll() is None:
                self.server.terminate()
            self.server.wait()

    def _is_up(self) -> bool:
        try:
            Client(self.port).get("/health")
        except Failed:
            return False
        return True

    def cpu_seconds(self) -> float:
        """User and system time of the server and all of its children, ended ones too."""
        times = [process.cpu_times() for process in (self.server, *self.server.children(recursive=True))]
        return float(sum(t.user + t.system + t.children_user + t.children_system for t in times))

    def _add_annotator(self, session: Client, token: str) -> None:
        self.annotators["session"].append(session)
        self.annotators["token"].append(Client(self.port, token))


class Goldloop(Product):
    name = "Goldloop"
    port = 8000
    project = "study"
    page = f"/p/{project}/label"
    text_selector = "#text"
    keys = ("1",)

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, Path(sys.executable).parent, "goldloop", GOLDLOOP_HOME=str(folder / "home"))

    def serve_arguments(self) -> list[str]:
        return ["serve", "--port", str(self.port)]

    def run(self, command: str, *arguments: object) -> str:
        line = [str(self.program), command, self.project, *map(str, arguments)]
        done = subprocess.run(line, env=self.environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout.strip()

    def create(self) -> None:
        codebook = self.folder / "codebook.yaml"
        codebook.write_text(json.dumps({"questions": [{"name": QUESTION, "labels": LABELS}]}))
        # Label Studio trains nothing, so Goldloop gets no encoder to load, and its retraining is turned off.
        self.run("create", "--codebook", codebook, "--encoder", self.folder / "no-encoder")
        with closing(sqlite3.connect(self.folder / "home" / "goldloop.sqlite3")) as database, database:
            database.execute("UPDATE annotation_project SET retrain_every = 0")

    def set_up(self, texts: Sequence[str], people: int) -> None:
        items = self.folder / "items.jsonl"
        items.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        self.create()
        self.run("import", items)
        self.run("round", "--size", len(texts), "--overlap", OVERLAP, "--select", "random")
        with self.serving():
            for number in range(people):
                invite = ("invite", f"annotator{number}", "--role", "annotator")
                session = Client(self.port)
                session.submit(urlsplit(self.run(*invite)).path, {"password": self.password})
                self._add_annotator(session, self.run(*invite, "--token"))

    def cycle(self, client: Client) -> str:
        assignment = client.call("POST", f"/api/v1/projects/{self.project}/next")["assignments"][0]
        answer = {"labels": {QUESTION: [LABELS[0]]}, "seconds": 1}
        client.call("PUT", f"/api/v1/assignments/{assignment['id']}/answer", answer)
        return str(assignment["item"]["id"])


class LabelStudio(Product):
    name = "Label Studio"
    port = 8080
    project = 1
    page = f"/projects/{project}/data?labeling=1"
    text_selector = ".lsf-htx-richtext"
    keys = ("1", "Control+Enter")

    def __init__(self, folder: Path, venv: Path) -> None:
        super().__init__(
            folder,
            venv / "bin",
            "label-studio",
            LABEL_STUDIO_BASE_DATA_DIR=str(folder),
            COLLECT_ANALYTICS="false",
            LATEST_VERSION_CHECK="false",
            SENTRY_DSN="",
            FRONTEND_SENTRY_DSN="",
            FEATURE_FLAGS_OFFLINE="true",
        )
        # It keeps the token of its first start in a folder.
        if not (folder / "token").exists():
            (folder / "token").write_text(secrets.token_hex(20))
        self.token = (folder / "token").read_text()
        # It is a Django project too, and would take these for its own.
        for name in ("DJANGO_SETTINGS_MODULE", "PYTHONPATH"):
            self.environment.pop(name, None)

    def serve_arguments(self) -> list[str]:
        return [
            *("start", "--no-browser", "--internal-host", HOST, "--port", str(self.port)),
            *("--username", "coordinator@example.org", "--password", self.password),
            *("--user-token", self.token, "--enable-legacy-api-token"),
        ]

    def create(self) -> Client:
        """Needs the server. Returns the coordinator."""
        choices = "".join(f'<Choice value="{label}"/>' for label in LABELS)
        config = (
            '<View><Text name="text" value="$text"/>'
            f'<Choices name="{QUESTION}" toName="text" choice="single">{choices}</Choices></View>'
        )
        coordinator = Client(self.port, self.token)
        project = {"title": "study", "label_config": config, "maximum_annotations": OVERLAP}
        coordinator.call("POST", "/api/projects/", project)
        return coordinator

    def set_up(self, texts: Sequence[str], people: int) -> None:
        with self.serving():
            coordinator = self.create()
            coordinator.call(
                "POST", f"/api/projects/{self.project}/import", [{"text": text} for text in texts]
            )
            for number in range(people):
                session = Client(self.port)
                account = {"email": f"annotator{number}@example.org", "password": self.password}
                session.submit("/user/signup/", account)
                self._add_annotator(session, session.call("GET", "/api/current-user/token")["token"])

    def cycle(self, client: Client) -> str:
        task = client.call("GET", f"/api/projects/{self.project}/next/")["id"]
        result = {"from_name": QUESTION, "to_name": "text", "type": "choices"}
        answer = {"result": [result | {"value": {"choices": [LABELS[0]]}}], "lead_time": 1}
        client.call("POST", f"/api/tasks/{task}/annotations/", answer)
        return str(task)
