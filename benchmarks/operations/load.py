"""Many annotators at once: while nothing else runs, during training, and during a large import.

python -m benchmarks.operations.load [--postgres]
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import httpx

from benchmarks.operations.annotators import Team
from benchmarks.operations.site import CHANGE_SETTING, PROJECT, Site, label_of, posts, print_table, write_rows
from tests.installation import wait_for
from tests.services import Postgres, Redis

ITEMS, GOLD, OVERLAP = 12_000, 2000, 2


def job_of(client: httpx.Client, job: int) -> dict[str, str]:
    time.sleep(0.5)
    found: dict[str, str] = client.get(f"jobs/{job}").json()
    assert found["status"] != "failed", found
    return found


def active_jobs(client: httpx.Client) -> list[dict[str, str]]:
    return [job for job in client.get("jobs").json()["results"] if job["status"] in ("queued", "running")]


def run(site: Site, people: int, webs: int, options: argparse.Namespace) -> None:
    site.create()
    site.python(CHANGE_SETTING.format("retrain_every=0"))
    site.run("import", PROJECT, write_rows(site.folder / "items.csv", posts(ITEMS)))
    gold = ({"id": f"p{number}", "stance": label_of(f"p{number}")} for number in range(GOLD))
    site.run("import", PROJECT, write_rows(site.folder / "gold.csv", gold), "--as", "gold")
    large = write_rows(site.folder / "large.csv", posts(options.rows, ITEMS))
    names = [f"annotator{number}" for number in range(people)]
    tokens, ports = (
        dict(zip(names, site.tokens(names), strict=True)),
        [site.start_web()[1] for _ in range(webs)],
    )
    client = site.client(ports[0], site.tokens(["cora"], "coordinator")[0])
    site.start("worker")
    wait_for(lambda: time.sleep(1) or not active_jobs(client), 1800)
    client.post("rounds", json={"size": ITEMS, "overlap": OVERLAP, "selection": "random"}).raise_for_status()

    team, phases = Team(ports, tokens, options.thinking), {}
    time.sleep(2 * options.thinking)
    phases["Idle"] = time.time(), time.sleep(options.seconds) or time.time()

    job = client.post("models", json={"model": "transformer", "epochs": 50}).json()["id"]
    started = time.time()
    time.sleep(options.seconds)
    assert job_of(client, job)["status"] == "running"
    phases["Training the transformer"] = started, time.time()
    client.post(f"jobs/{job}/cancel")
    wait_for(lambda: job_of(client, job)["status"] == "cancelled")

    started = time.time()
    with large.open("rb") as file:
        job = client.post("imports", files={"file": file}).json()["id"]
    wait_for(lambda: job_of(client, job)["status"] == "done", 3600)
    phases[f"Importing {options.rows:,} rows"] = started, time.time()
    team.stop()

    rows, idle = [], team.between(*phases["Idle"])[3]
    for name, (start, end) in phases.items():
        answers, failures, median, high = team.between(start, end)
        rows.append(
            [
                name,
                f"{end - start:.0f}",
                f"{answers:,}",
                failures,
                f"{median:.1f}",
                f"{high:.1f}",
                f"{high / idle:.1f}x",
            ]
        )
    print_table(["Phase", "Seconds", "Answers", "Errors", "Median, ms", "p95, ms", "p95 over idle"], rows)
    print(team.audit(site, OVERLAP))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--postgres", action="store_true", help="200 people and two web processes, not 50 and one"
    )
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=float, default=40, help="of the first two phases")
    parser.add_argument("--thinking", type=float, default=5, help="mean seconds between a person's answers")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder, addresses = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if options.postgres:
            database, queue = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
            addresses = {"DATABASE_URL": database.url, "REDIS_URL": queue.url}
        run(
            stack.enter_context(Site(folder, **addresses)),
            *((200, 2) if options.postgres else (50, 1)),
            options,
        )


if __name__ == "__main__":
    main()
