"""Every page, endpoint and command at 100,000 items and at a million, each with 100,000 answers.

python -m benchmarks.operations.scale FOLDER [--only pages|commands] [--match TEXT]

The two projects are built in FOLDER, and used again by later runs.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from benchmarks.labelling.client import Client, Failed
from benchmarks.operations.site import PROJECT, Cost, Site, label_of, posts, print_table, write_rows

SIZES, ANSWERS = (100_000, 1_000_000), 100_000
LIST_ROUTES = """
from django.urls import URLResolver, get_resolver
def show(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        show(each.url_patterns, route) if isinstance(each, URLResolver) else print(route)
show(get_resolver().url_patterns)
"""
PARTS = {"project": PROJECT, "label": 2, "first": 2, "second": 3, "release": "v1", "name": "prevalence"}
QUERIES = {
    "corpus": [
        "",
        "?search=refuse+booster",
        "?search=refuse",
        "?status=gold",
        "?status=unlabelled",
        "?column=region&value=region+3",
        "?since=2021-12-28",
    ],
    "items": ["", "?search=refuse", "?status=gold"],
    "item": ["?id=p77"],
    "similar": ["?id=p77"],
    "comments": ["?id=p77"],
    "doubted": ["?question=stance"],
    "compare": ["?model=1&model=2&models=1,2"],
    "export": ["", "?what=answers", "?what=predictions"],
}
LEFT_OUT = re.compile(r"link/|api/v1/projects/[^/]+/export")  # exports are timed as commands
COMMANDS = {
    "--help": ["--help"],
    "invite": ["invite", PROJECT, "noor", "--role", "annotator"],
    "agreement": ["agreement", PROJECT],
    "export, gold": ["export", PROJECT],
    "export, answers": ["export", PROJECT, "--what", "answers"],
    "export, items as JSONL": ["export", PROJECT, "--what", "items"],
    "export, items as CSV": ["export", PROJECT, "--what", "items", "--format", "csv"],
    "export, items as Parquet": ["export", PROJECT, "--what", "items", "--format", "parquet"],
    "release": ["release", PROJECT, "v2"],
    "round, at random": ["round", PROJECT, "--size", "200", "--select", "random"],
    "round, by the model": ["round", PROJECT, "--size", "200"],
    "close": ["close", PROJECT, "3"],
    "import, two rows of gold": ["import", PROJECT, "{folder}/gold.csv", "--as", "gold"],
    "train": ["train", PROJECT],
    "export, predictions": ["export", PROJECT, "--what", "predictions"],
    "models": ["models", PROJECT],
    "download": ["download", PROJECT, "-o", "{folder}/model.zip"],
    "backup": ["backup", "{folder}/backup.zip"],
    "erase": ["erase", PROJECT, "--author", "user5", "--yes"],
    "delete": ["delete", PROJECT, "--yes"],
}


def built(folder: Path, size: int) -> Site:
    site = Site(folder)
    if not (folder / "built.json").exists():
        shutil.rmtree(folder / "home", ignore_errors=True)
        site.create()
        cost = site.measure("import", PROJECT, write_rows(folder / "items.csv", posts(size)))
        fill = [sys.executable, "-m", "benchmarks.operations.fill", str(ANSWERS)]
        subprocess.run(fill, env=site.environment, check=True)
        site.run("release", PROJECT, "v1")
        (folder / "built.json").write_text(json.dumps(cost))
    return site


def paths(site: Site) -> Iterator[str]:
    for route in site.python(LIST_ROUTES).split():
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda part: str(PARTS.get(part[1], 1)), route)
        if not LEFT_OUT.search(route):
            yield from (path + query for query in QUERIES.get(path.rpartition("/")[2], [""]))


class Served:
    def __init__(self, site: Site) -> None:
        process, port = site.start_web()
        self.process, self.coordinator = psutil.Process(process.pid), Client(port)
        link = site.run("invite", PROJECT, "cora", "--role", "coordinator").stdout.strip()
        self.coordinator.submit(urlsplit(link).path, {"password": "only for this benchmark"})
        self.annotator = Client(port, site.tokens(["annotator0"])[0])

    def cycle(self) -> None:
        turn = self.annotator.call("POST", f"/api/v1/projects/{PROJECT}/next")["assignments"][0]
        labels = {"labels": {"stance": [label_of(turn["item"]["id"])]}}
        self.annotator.call("PUT", f"/api/v1/assignments/{turn['id']}/answer", labels)

    def milliseconds(self, request: Callable[[], object]) -> float:
        """The server's CPU time, which a busy machine disturbs less than the wait."""
        before = self._cpu()
        request()
        return (self._cpu() - before) / 1e6

    def _cpu(self) -> int:
        stats = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in stats)


def time_pages(sites: list[Site], match: str) -> None:
    servers, rows = list(map(Served, sites)), []
    requests = {
        path: [partial(each.coordinator._send, "GET", path) for each in servers] for path in paths(sites[0])
    }
    for name, each in (requests | {"The annotator's cycle": [server.cycle for server in servers]}).items():
        if not re.search(match, name):
            continue
        try:
            # Each of the server's threads has a connection of its own to warm.
            turns, started = [], time.monotonic()
            while len(turns) < 4 or (len(turns) < 30 and time.monotonic() < started + 1.5):
                turns.append(
                    [server.milliseconds(request) for server, request in zip(servers, each, strict=True)]
                )
        except Failed as failure:
            if not re.search(r": (400|403|404|405) ", str(failure)):
                raise
            continue
        small, large = map(statistics.median, zip(*turns[1:], strict=True))
        rows.append([f"`{name}`".replace(f"/{PROJECT}", "/P"), small, large])
    rows.sort(key=lambda row: -row[2])
    print_table(
        ["Request", "100,000 items, CPU ms", "A million", "Ratio"],
        [[name, f"{a:.1f}", f"{b:.1f}", f"{b / a:.1f}"] for name, a, b in rows],
    )


def time_commands(sites: list[Site], match: str) -> None:
    costs = {"import, items": [Cost(*json.loads((site.folder / "built.json").read_text())) for site in sites]}
    for site in sites:
        # These change the project, so they get a copy.
        copy = Site(site.folder / "copy")
        shutil.copytree(site.folder / "home", copy.folder / "home")
        copy.write("gold.csv", "id,stance\np99999,pro\np99998,neutral\n")
        try:
            for name, arguments in COMMANDS.items():
                if re.search(match, name):
                    cost = copy.measure(*(argument.format(folder=copy.folder) for argument in arguments))
                    costs.setdefault(name, []).append(cost)
        finally:
            shutil.rmtree(copy.folder)
    rows = [
        [
            name,
            f"{small.cpu_seconds:.1f}",
            f"{large.cpu_seconds:.1f}",
            f"{large.cpu_seconds / small.cpu_seconds:.1f}",
            f"{large.megabytes:,.0f}",
        ]
        for name, (small, large) in costs.items()
    ]
    print_table(["Command", "100,000 items, CPU s", "A million", "Ratio", "Peak MB at a million"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=("pages", "commands"))
    parser.add_argument("--match", default="", help="a regular expression for the rows to measure")
    options = parser.parse_args()
    with ExitStack() as stack:
        sites = [stack.enter_context(built(options.folder / str(size), size)) for size in SIZES]
        if options.only != "commands":
            time_pages(sites, options.match)
        if options.only != "pages":
            time_commands(sites, options.match)


if __name__ == "__main__":
    main()
