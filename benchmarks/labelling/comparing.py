"""What the benchmarks beside Label Studio share."""

import csv
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.datasets import print_row

SOURCES = ("vaccine_stance", "vaccine_concerns", "emotion")
COLUMNS = ("Goldloop", "Label Studio", "Ratio")


def distinct_texts(folder: Path, count: int) -> list[str]:
    """Numbered, since Goldloop would label equal texts only once."""
    texts: list[str] = []
    for name in SOURCES:
        with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            texts += (row["text"] for row in csv.DictReader(file))
    return [f"{text} ({number})" for number, text in enumerate(islice(cycle(texts), count))]


def compare(measure: str, figures: Sequence[float], digits: int = 1, more_is_better: bool = False) -> None:
    ours, theirs = figures
    ratio = ours / theirs if more_is_better else theirs / ours
    print_row([measure, *(f"{figure:,.{digits}f}" for figure in figures), f"{ratio:.1f}x"])


def other_cpu_seconds() -> float:
    """What the machine has spent outside this benchmark and its children."""
    machine, own = psutil.cpu_times(), psutil.Process()
    inside = sum(sum(process.cpu_times()[:4]) for process in (own, *own.children(recursive=True)))
    return float(machine.user + machine.nice + machine.system + machine.steal - inside)
