"""Encoding by one single-thread worker, and by two. It needs two idle cores.

python -m benchmarks.operations.workers
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from benchmarks.operations.site import PROJECT, Site, posts, print_table, write_rows
from learning.embeddings import SHARD_ROWS
from tests.installation import wait_for
from tests.services import Redis


def encoding_seconds(folder: Path, workers: int, shards: int, queue: str) -> float:
    """From the end of an import until every shard is on disk, with the encoders' loading."""
    with Site(folder, OMP_NUM_THREADS="1", RAYON_NUM_THREADS="1", REDIS_URL=queue) as site:
        site.create("--no-grouping")
        for core in sorted(os.sched_getaffinity(0))[:workers]:
            site.start("worker", prefix=("taskset", "-c", str(core)))
        ready = "from annotation.models import Worker; print(Worker.alive().exclude(device='').count())"
        wait_for(lambda: int(site.python(ready)) == workers)
        site.run("import", PROJECT, write_rows(folder / "items.csv", posts(shards * SHARD_ROWS)))
        started = time.perf_counter()
        wait_for(lambda: len(list(folder.glob("home/projects/*/corpus/embeddings/0*.npz"))) == shards, 3600)
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=6)
    shards = parser.parse_args().shards
    with tempfile.TemporaryDirectory() as folder, Redis() as queue:
        one, two = (
            encoding_seconds(Path(folder, str(workers)), workers, shards, queue.url) for workers in (1, 2)
        )
    print_table(
        ["Texts", "One worker, s", "Two, s", "Speed-up"],
        [[f"{shards * SHARD_ROWS:,}", f"{one:.0f}", f"{two:.0f}", f"{one / two:.2f}x"]],
    )


if __name__ == "__main__":
    main()
