"""Annotators who think, answer, and send an answer again until it is acknowledged, as the screen does."""

import random
import threading
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.labelling.client import Client, Failed
from benchmarks.operations.site import PROJECT, Site, label_of

RETRY_SECONDS = 0.5


class Reply(NamedTuple):
    at: float
    seconds: float
    is_failure: bool


class Team:
    def __init__(self, ports: Sequence[int], tokens: dict[str, str], thinking_seconds: float) -> None:
        self.thinking_seconds = thinking_seconds
        self.replies: list[Reply] = []
        self.failed_fetches: list[float] = []
        self.acknowledged: list[tuple[str, str]] = []
        self.stopping = threading.Event()
        self.threads = [
            threading.Thread(
                target=self._work, args=(name, Client(ports[number % len(ports)], token)), daemon=True
            )
            for number, (name, token) in enumerate(tokens.items())
        ]
        for thread in self.threads:
            thread.start()

    def _work(self, name: str, client: Client) -> None:
        rng = random.Random(name)
        time.sleep(rng.uniform(0, self.thinking_seconds))
        while not self.stopping.is_set():
            try:
                held = client.call("POST", f"/api/v1/projects/{PROJECT}/next")["assignments"]
            except Failed:
                self.failed_fetches.append(time.time())
                held = []
            time.sleep(rng.uniform(0.5, 1.5) * self.thinking_seconds)
            if held:
                self._answer(name, client, held[0]["id"], held[0]["item"]["id"])

    def _answer(self, name: str, client: Client, assignment: int, key: str) -> None:
        while True:
            started = time.perf_counter()
            try:
                client.call(
                    "PUT", f"/api/v1/assignments/{assignment}/answer", {"labels": {"stance": [label_of(key)]}}
                )
            except Failed:
                self.replies.append(Reply(time.time(), time.perf_counter() - started, True))
                time.sleep(RETRY_SECONDS)
            else:
                self.replies.append(Reply(time.time(), time.perf_counter() - started, False))
                self.acknowledged.append((key, name))
                return

    def stop(self) -> None:
        self.stopping.set()
        for thread in self.threads:
            thread.join()

    def between(self, start: float, end: float) -> tuple[int, int, float, float]:
        """Answers, failed requests, and the median and 95th percentile wait in milliseconds."""
        replies = [reply for reply in self.replies if start <= reply.at <= end]
        failures = sum(reply.is_failure for reply in replies) + sum(
            start <= at <= end for at in self.failed_fetches
        )
        median, high = np.percentile([1000 * reply.seconds for reply in replies], [50, 95])
        return len(replies), failures, float(median), float(high)

    def audit(self, site: Site, overlap: int) -> dict[str, int]:
        """What is stored, against what was acknowledged. All but the first should be zero."""
        lines = site.python(
            "from annotation.models import Answer\n"
            "for row in Answer.objects.values_list('item__key', 'member__name', 'extra'): print(*row)"
        )
        rows = [line.split() for line in lines.splitlines()]
        stored, acknowledged = Counter((key, name) for key, name, _ in rows), set(self.acknowledged)
        counted = Counter(key for key, _, extra in rows if extra == "False")
        finished = site.python(
            "from annotation.models import Draw\n"
            "print(*Draw.objects.filter(waiting=False, wanted__gt=0).values_list('item__key', flat=True))"
        ).split()
        return {
            "answers": len(acknowledged),
            "lost": len(acknowledged - stored.keys()),
            "doubled": sum(times - 1 for times in stored.values()),
            "extra": len(rows) - counted.total(),
            "items with the wrong overlap": sum(counted[key] != overlap for key in finished)
            + sum(times > overlap for times in counted.values()),
        }
