"""Kills the web server and the worker at random, restarts the services or fills the disk, then audits.

python -m benchmarks.operations.faults [--postgres | --small-disk FOLDER] [--kills 50]

FOLDER must be the only thing on a small file system, such as a tmpfs of 150 MB. It is filled to the brim.
"""

import argparse
import random
import shutil
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import httpx

from benchmarks.operations.annotators import Team
from benchmarks.operations.site import PROJECT, Site, label_of, posts, write_rows
from tests.installation import wait_for
from tests.services import Postgres, Redis, Service

ITEMS, GOLD, OVERLAP, PEOPLE = 1500, 200, 2, 8
NEW_TEXTS, IMPORT_ROWS = 500, 20_000
STAGES = ("Training:", "Saving", "Encoding", "", "Checking")
"""What the worker is to be at, in turn, when it is killed. An empty one is any moment."""


class Trial:
    def __init__(self, site: Site, files: Path) -> None:
        self.site, self.files, self.rng = site, files, random.Random(0)
        site.create()
        site.run("import", PROJECT, write_rows(files / "items.csv", posts(ITEMS)))
        gold = ({"id": f"p{number}", "stance": label_of(f"p{number}")} for number in range(GOLD))
        site.run("import", PROJECT, write_rows(files / "gold.csv", gold), "--as", "gold")
        site.run("round", PROJECT, "--size", ITEMS, "--overlap", OVERLAP, "--select", "random")
        names = [f"annotator{number}" for number in range(PEOPLE)]
        (self.web, self.port), self.worker = site.start_web(), site.start("worker")
        self.client = site.client(self.port, site.tokens(["cora"], "coordinator")[0])
        self.team = Team([self.port], dict(zip(names, site.tokens(names), strict=True)), 2)
        self.imports: dict[int, int] = {}
        self.files_sent = 0

    def jobs(self) -> list[dict[str, Any]]:
        return list(self.client.get("jobs", params={"limit": 1000}).raise_for_status().json()["results"])

    def active(self) -> list[dict[str, Any]]:
        return [job for job in self.jobs() if job["status"] in ("queued", "running")]

    def send_file(self, rows: int = IMPORT_ROWS) -> httpx.Response:
        """Many rows of few texts, so that both saving and encoding take some seconds."""
        self.files_sent += 1
        texts = [row["text"] for row in posts(NEW_TEXTS, 10**6 * self.files_sent)]
        content = ({"id": f"f{self.files_sent}-{row}", "text": texts[row % NEW_TEXTS]} for row in range(rows))
        with write_rows(self.files / "more.csv", content).open("rb") as file:
            reply = self.client.post("imports", files={"file": file})
        if reply.is_success:
            self.imports[reply.json()["id"]] = self.files_sent
        return reply

    def keep_busy(self) -> None:
        kinds = {job["kind"] for job in self.active()}
        if "train" not in kinds:
            self.client.post("models", json={"model": "transformer", "epochs": 3}).raise_for_status()

    def kill_at_random(self, kills: int, services: list[Service]) -> None:
        hit: Counter[str] = Counter()
        restarts = dict(zip(self.rng.sample(range(kills), 2 * len(services)), 2 * services, strict=True))
        for number in range(kills):
            self.keep_busy()
            if self.rng.random() < 0.6:
                time.sleep(self.rng.uniform(0, 2))
                self.web.kill()
                self.web.wait()
                self.web, _ = self.site.start_web(self.port)
                hit["web server"] += 1
            else:
                self._wait_for_stage(STAGES[hit["worker"] % len(STAGES)])
                running = [job for job in self.active() if job["status"] == "running"]
                self.worker.kill()
                self.worker.wait()
                hit.update(
                    ["worker", *(f"worker in {job['kind']}: {job['stage'].split(' ')[0]}" for job in running)]
                )
                self.worker = self.site.start("worker")
            if service := restarts.get(number):
                service.stop()
                time.sleep(3)
                service.start()
                hit[type(service).__name__] += 1
        print(dict(sorted(hit.items())), flush=True)

    def _wait_for_stage(self, stage: str) -> None:
        deadline = time.monotonic() + (90 if stage else self.rng.uniform(0, 5))
        if stage and stage != "Training:" and "import" not in {job["kind"] for job in self.active()}:
            self.send_file().raise_for_status()
        while time.monotonic() < deadline:
            if stage and any(job["status"] == "running" and stage in job["stage"] for job in self.active()):
                time.sleep(self.rng.uniform(0, 0.7))
                return
            time.sleep(0.1)

    def fill_disk(self, folder: Path) -> None:
        wait_for(lambda: time.sleep(1) or not self.active(), 600)
        filler, started = folder / "filler", time.time()
        filler.write_bytes(bytes(shutil.disk_usage(folder).free - 4 * 2**20))
        print("An upload that fits, of rows that do not:", self.send_file(15_000).status_code)
        time.sleep(15)
        with suppress(OSError), filler.open("ab", buffering=0) as file:
            while True:
                file.write(bytes(4096))
        reply = self.send_file()
        print("An upload to the full disk:", reply.status_code, reply.text[:200])
        time.sleep(20)
        filler.unlink()
        print(
            "While it was nearly or wholly full: {} tries, {} refused".format(
                *self.team.between(started, time.time())
            )
        )
        time.sleep(5)
        print("An upload once there is room:", self.send_file(3000).status_code)

    def audit(self) -> None:
        self.team.stop()
        wait_for(lambda: time.sleep(1) or not self.active(), 1200)
        jobs = self.jobs()
        print(self.team.audit(self.site, OVERLAP))
        print("Jobs:", dict(Counter(f"{job['kind']} {job['status']}" for job in jobs)))
        print("Causes:", dict(Counter(job["message"] for job in jobs if job["status"] == "failed")))
        rows = Counter(row["id"].partition("-")[0] for row in self.site.export(PROJECT, "items"))
        outcomes = Counter(
            (job["status"], rows[f"f{self.imports[job['id']]}"]) for job in jobs if job["id"] in self.imports
        )
        print("Imports, by status and rows in the corpus:", dict(outcomes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--small-disk", type=Path, metavar="FOLDER")
    parser.add_argument("--kills", type=int, default=50)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        services = (
            list(map(stack.enter_context, (Postgres(durable=True), Redis()))) if options.postgres else []
        )
        addresses = dict(zip(("DATABASE_URL", "REDIS_URL"), (each.url for each in services), strict=False))
        if options.small_disk:
            addresses["GOLDLOOP_HOME"] = str(options.small_disk / "home")
        trial = Trial(stack.enter_context(Site(folder, **addresses)), folder)
        if options.small_disk:
            trial.fill_disk(options.small_disk)
        else:
            trial.kill_at_random(options.kills, services)
        trial.audit()
        print("Tracebacks in the logs:", (folder / "processes.log").read_text().count("Traceback"))
        shutil.copy(folder / "processes.log", Path(tempfile.gettempdir(), "goldloop-faults.log"))


if __name__ == "__main__":
    main()
