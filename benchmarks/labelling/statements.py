"""Counts the SQL statements that the real server runs in each cycle."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from benchmarks.labelling.client import Client
from benchmarks.labelling.products import OVERLAP, Product

TRACER = Path(__file__).with_name("traced.py")
QUERY_WORDS = {"SELECT", "WITH", "INSERT", "UPDATE", "DELETE"}
CYCLES_EACH = 30


@dataclass(frozen=True)
class Statements:
    queries: list[int]
    statements: list[int]
    """With BEGIN, COMMIT, savepoints and pragmas."""


def count_statements(product: Product) -> dict[str, Statements]:
    """By way of signing in. It starts a server of its own, so that tracing slows no timed request."""
    log = product.folder / "statements.log"
    with product.serving(TRACER, log), log.open() as words:
        return {
            sign_in: _count(product, clients[:OVERLAP], words)
            for sign_in, clients in product.annotators.items()
        }


def _count(product: Product, clients: Sequence[Client], words: TextIO) -> Statements:
    """The clients take turns, so that half of the answers complete an item."""

    def cycle(client: Client) -> list[str]:
        product.answers[product.cycle(client)] += 1
        return words.read().split()

    for client in clients:
        client.connection.close()
        cycle(client)  # fills the server's caches
    cycles = [cycle(client) for _ in range(CYCLES_EACH) for client in clients]
    return Statements([sum(word in QUERY_WORDS for word in each) for each in cycles], list(map(len, cycles)))
