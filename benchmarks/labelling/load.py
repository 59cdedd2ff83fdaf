"""Annotators who fetch and answer with no pause."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from benchmarks.labelling.client import Client, Failed
from benchmarks.labelling.products import OVERLAP, Product

WARM_UP_CYCLES = 24


class Cycle(NamedTuple):
    seconds: float
    item: str | None
    """None if a request failed."""


@dataclass(frozen=True)
class Load:
    cpu_ms: float
    latencies_ms: list[float]
    answers_per_second: float
    errors: int
    over_assigned: int


def measure_load(product: Product, clients: Sequence[Client], cycles: int) -> Load:
    _work_together(product, clients, WARM_UP_CYCLES)
    over_before, cpu_before, start = _over_assigned(product), product.cpu_seconds(), time.perf_counter()
    done = _work_together(product, clients, cycles)
    seconds, cpu = time.perf_counter() - start, product.cpu_seconds() - cpu_before
    errors = sum(cycle.item is None for cycle in done)
    return Load(
        1000 * cpu / len(done),
        [1000 * cycle.seconds for cycle in done],
        (len(done) - errors) / seconds,
        errors,
        _over_assigned(product) - over_before,
    )


def _over_assigned(product: Product) -> int:
    return sum(answers > OVERLAP for answers in product.answers.values())


def _work_together(product: Product, clients: Sequence[Client], cycles: int) -> list[Cycle]:
    def work(client: Client) -> list[Cycle]:
        client.connection.close()  # the server may have dropped it while it was idle
        return [_timed_cycle(product, client) for _ in range(cycles // len(clients))]

    with ThreadPoolExecutor(len(clients)) as pool:
        done = [cycle for own in pool.map(work, clients) for cycle in own]
    product.answers.update(cycle.item for cycle in done if cycle.item)
    return done


def _timed_cycle(product: Product, client: Client) -> Cycle:
    start = time.perf_counter()
    try:
        item = product.cycle(client)
    except Failed:
        item = None
    return Cycle(time.perf_counter() - start, item)
