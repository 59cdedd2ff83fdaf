"""Import and JSON export in Goldloop beside Label Studio, in CPU time and wall time.

Run as `python -m benchmarks.transfer DATA_FOLDER --label-studio VENV`, on Linux. Both import the same JSON
file of texts, and export all items, none of which has answers. A command's time includes starting Python.
"""

import json
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.datasets import data_parser, print_header
from benchmarks.labelling.client import Client
from benchmarks.labelling.comparing import COLUMNS, compare, distinct_texts, other_cpu_seconds
from benchmarks.labelling.isolation import isolate
from benchmarks.labelling.products import Goldloop, LabelStudio, Product

BOUNDARY = "goldloop-transfer-benchmark"
IDLE_CORES = 0.1
EXPORTS = {"JSONL": ("items", "jsonl"), "Label Studio's JSON": ("answers", "label-studio")}


class Cost(NamedTuple):
    cpu: float
    wall: float


def timed(cpu_seconds: Callable[[], float], work: Callable[[], object]) -> Cost:
    cpu, start = cpu_seconds(), time.monotonic()
    work()
    return Cost(cpu_seconds() - cpu, time.monotonic() - start)


def served(product: Product, work: Callable[[], object]) -> Cost:
    """The server's cost, its worker included, once they have ended what came before."""
    while timed(product.cpu_seconds, lambda: time.sleep(2)).cpu > 2 * IDLE_CORES:
        pass
    return timed(product.cpu_seconds, work)


def commanded(product: Goldloop, *arguments: object) -> Cost:
    def cpu_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    return timed(cpu_seconds, lambda: product.run(*map(str, arguments)))


def check(content: bytes, items: int) -> None:
    found = len(json.loads(content)) if content.startswith(b"[") else len(content.splitlines())
    if found != items:
        sys.exit(f"An export has {found:,} of the {items:,} items.")


def measure_theirs(product: LabelStudio, file: Path, items: int) -> tuple[Cost, Cost]:
    with product.serving():
        client, project, content = product.create(), f"/api/projects/{product.project}", file.read_bytes()
        imported = served(product, lambda: client.upload(f"{project}/import", content, "application/json"))
        return imported, fetched(
            product, client, f"{project}/export?exportType=JSON&download_all_tasks=true", items
        )


def fetched(product: Product, client: Client, path: str, items: int) -> Cost:
    received = []
    cost = served(product, lambda: received.append(client.download(path)))
    check(received[0], items)
    return cost


def measure_commands(product: Goldloop, file: Path, items: int) -> dict[str, Cost]:
    product.create()
    costs, output = {"Import": commanded(product, "import", file)}, product.folder / "export"
    for title, (what, form) in EXPORTS.items():
        costs[f"Export as {title}"] = commanded(
            product, "export", "--what", what, "--format", form, "-o", output
        )
        check(output.read_bytes(), items)
    return costs


def measure_requests(product: Goldloop, file: Path, items: int) -> dict[str, Cost]:
    product.create()
    client = Client(product.port, product.run("invite", "coordinator", "--role", "coordinator", "--token"))
    project = f"/api/v1/projects/{product.project}"
    start = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{file.name}"\r\n\r\n'
    form = start.encode() + file.read_bytes() + f"\r\n--{BOUNDARY}--\r\n".encode()

    def upload() -> None:
        job = client.upload(f"{project}/imports", form, f"multipart/form-data; boundary={BOUNDARY}")
        while job["status"] in ("queued", "running"):
            time.sleep(0.1)
            job = client.call("GET", f"{project}/jobs/{job['id']}")
        if job["status"] != "done":
            sys.exit(job["message"])

    with product.serving():
        costs = {"Import": served(product, upload)}
        for title, (what, form_name) in EXPORTS.items():
            path = f"{project}/export?what={what}&format={form_name}"
            costs[f"Export as {title}"] = fetched(product, client, path, items)
    return costs


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--label-studio", type=Path, required=True, metavar="VENV")
    parser.add_argument("--items", type=int, default=100_000)
    options = parser.parse_args()
    isolate()
    others, start = other_cpu_seconds(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        file = scratch / "items.json"
        file.write_text(json.dumps([{"text": text} for text in distinct_texts(options.data, options.items)]))
        ours = {
            "by command": measure_commands(Goldloop(scratch / "commands"), file, options.items),
            "by HTTP": measure_requests(Goldloop(scratch / "requests"), file, options.items),
        }
        peer = LabelStudio(scratch / "theirs", options.label_studio.absolute())
        imported, exported = measure_theirs(peer, file, options.items)
    for field, unit in (("cpu", "CPU-s"), ("wall", "s")):
        print_header([f"{options.items:,} items ({unit})", *COLUMNS])
        for way, costs in ours.items():
            for what, cost in costs.items():
                pair = (cost, imported if what == "Import" else exported)
                compare(f"{what}, {way}", [getattr(each, field) for each in pair], digits=2)
    seconds = time.monotonic() - start
    share = (other_cpu_seconds() - others) / seconds
    print(f"\nOver the {seconds:.0f} s, other work took {share:.2f} of {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
