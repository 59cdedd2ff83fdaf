"""An installation whose processes a benchmark starts, kills and measures, and generated posts to fill it."""

import csv
import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import numpy as np

from tests.installation import ROOT, Installation, wait_for
from tests.services import free_port

POSTS = ROOT / "annotation/demo/posts.csv"
LABELS = ("pro", "anti", "neutral")
CUES = {"pro": "grateful", "anti": "refuse", "neutral": "clinic"}
PROJECT = "study"
CHANGE_SETTING = "from annotation.models import Project; Project.objects.update({})"


def label_of(key: str) -> str:
    return LABELS[int(key[1:]) % 3]


def posts(count: int, first: int = 0) -> Iterator[dict[str, Any]]:
    """About 140 characters of the demo's words, with a cue for the label. One in twenty repeats a text."""
    with POSTS.open(encoding="utf-8", newline="") as file:
        words = np.array([word for row in csv.DictReader(file) for word in row["text"].split()], object)
    rng, texts = np.random.default_rng(first), {}
    for number in range(first, first + count):
        key = f"p{number}"
        if number % 60 not in (3, 4, 5) or number % 3 not in texts:
            texts[number % 3] = f"{' '.join(words[rng.integers(len(words), size=22)])} {CUES[label_of(key)]}"
        yield {
            "id": key,
            "text": texts[number % 3],
            "author": f"user{rng.integers(count // 10 + 1)}",
            "created_at": f"2021-{number % 12 + 1:02}-{number % 28 + 1:02}T12:00:00Z",
            "region": f"region {number % 7}",
        }


def write_rows(path: Path, rows: Iterator[dict[str, Any]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        first = next(rows)
        writer = csv.DictWriter(file, list(first))
        writer.writeheader()
        writer.writerow(first)
        writer.writerows(rows)
    return path


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


class Site(Installation):
    def __init__(self, folder: Path, **environment: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        super().__init__(
            folder, **{"DATABASE_URL": "", "GOLDLOOP_REQUESTS_PER_MINUTE": "1000000", **environment}
        )
        self.processes: list[subprocess.Popen[bytes]] = []

    def create(self, *options: object) -> None:
        labels = [{"name": name, "keywords": [cue]} for name, cue in CUES.items()]
        codebook = self.write(
            "codebook.yaml", json.dumps({"questions": [{"name": "stance", "labels": labels}]})
        )
        self.run("create", PROJECT, "--codebook", codebook, *options)

    def python(self, code: str) -> str:
        return str(self.run("shell", "--no-imports", "-c", code).stdout)

    def tokens(self, names: list[str], role: str = "annotator") -> list[str]:
        """In one process, since a command for each of 200 people would take minutes."""
        return self.python(
            "from annotation.access import Actor; from annotation.projects.actions import invite\n"
            "from annotation.accounts.actions import create_token\n"
            f"actor = Actor.operator_of({PROJECT!r})\n"
            f"for name in {names}: print(create_token(invite(actor, name, {role!r}).user))"
        ).split()

    def measure(self, *arguments: object) -> Cost:
        started = time.perf_counter()
        process = self.start(*arguments)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        assert status == 0, (self.folder / "processes.log").read_text()[-2000:]
        return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def start(self, *arguments: object, prefix: tuple[str, ...] = ()) -> subprocess.Popen[bytes]:
        with (self.folder / "processes.log").open("a") as log:
            command = [*prefix, *self.program, *map(str, arguments)]
            self.processes.append(
                subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL, stderr=log)
            )
        return self.processes[-1]

    def start_web(self, port: int = 0) -> tuple[subprocess.Popen[bytes], int]:
        port = port or free_port()
        process = self.start("serve", "--no-worker", "--port", port)

        def is_up() -> bool:
            try:
                return (
                    process.poll() is not None
                    or httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
                )
            except httpx.TransportError:
                return False

        wait_for(is_up, 120)
        return process, port

    def client(self, port: int, token: str) -> httpx.Client:
        address = f"http://127.0.0.1:{port}/api/v1/projects/{PROJECT}/"
        return httpx.Client(
            base_url=address, headers={"Authorization": f"Token {token}"}, timeout=600, trust_env=False
        )

    def __enter__(self) -> "Site":
        return self

    def __exit__(self, *error: object) -> None:
        for process in self.processes:
            process.kill()
            process.wait()


def print_table(header: list[str], rows: list[list[object]]) -> None:
    for line in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, line))} |", flush=True)
