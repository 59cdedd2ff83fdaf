"""Labelling in Goldloop beside Label Studio: server cost, SQL statements, key presses and page weight.

Run as `python -m benchmarks.labelling DATA_FOLDER --label-studio VENV`, on Linux.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.datasets import data_parser, print_header, print_row
from benchmarks.labelling.comparing import COLUMNS, compare, distinct_texts, other_cpu_seconds
from benchmarks.labelling.isolation import isolate
from benchmarks.labelling.load import measure_load
from benchmarks.labelling.products import SIGN_INS, Goldloop, LabelStudio, Product
from benchmarks.labelling.screen import measure_screen
from benchmarks.labelling.statements import count_statements

TEAMS = (1, 8)


def parse_options() -> argparse.Namespace:
    parser = data_parser(__doc__)
    parser.add_argument("--label-studio", type=Path, required=True, metavar="VENV")
    parser.add_argument("--chromium", default=shutil.which("chromium"), metavar="PROGRAM")
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--cycles", type=int, default=240, help="measured in each condition")
    parser.add_argument("--presses", type=int, default=30)
    parser.add_argument("--pause", action="store_true", help="wait for Enter before the timed part")
    return parser.parse_args()


def compare_times(measure: str, samples: Sequence[Sequence[float]]) -> None:
    for share in (50, 95):
        compare(f"{measure}, p{share} (ms)", [float(np.percentile(sample, share)) for sample in samples])


def report_statements(products: Sequence[Product]) -> None:
    counts = [count_statements(product) for product in products]
    print_header(["SQL per cycle", *COLUMNS])
    for sign_in in SIGN_INS:
        for kind in ("queries", "statements"):
            samples = [getattr(count[sign_in], kind) for count in counts]
            compare(f"{sign_in}: {kind}, mean", [float(np.mean(sample)) for sample in samples])
            compare(f"{sign_in}: {kind}, most", [max(sample) for sample in samples], digits=0)


def report_load(products: Sequence[Product], sign_in: str, people: int, cycles: int) -> None:
    loads = [measure_load(product, product.annotators[sign_in][:people], cycles) for product in products]
    print_header([f"{people} labelling, by {sign_in}", *COLUMNS])
    compare("Server CPU per cycle (ms)", [load.cpu_ms for load in loads])
    compare_times("Cycle", [load.latencies_ms for load in loads])
    compare("Answers per second", [load.answers_per_second for load in loads], more_is_better=True)
    print_row(["Failed cycles", *(load.errors for load in loads), ""])
    print_row(["Items over-assigned", *(load.over_assigned for load in loads), ""])


def report_screens(products: Sequence[Product], chromium: str | None, presses: int) -> None:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        screens = [measure_screen(browser, product, presses) for product in products]
        print_header([f"Chromium {browser.version}", *COLUMNS])
    compare_times("Key press to next item painted", [screen.presses_ms for screen in screens])
    compare("Labelling page, cold cache (KB)", [screen.page_bytes / 1000 for screen in screens], digits=0)


def main() -> None:
    options = parse_options()
    isolate()
    texts = distinct_texts(options.data, options.items)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        products = (
            Goldloop(scratch / "ours"),
            LabelStudio(scratch / "theirs", options.label_studio.absolute()),
        )
        for product in products:
            print(f"Setting up {product.name} with {len(texts):,} items", file=sys.stderr)
            product.set_up(texts, max(TEAMS))
        report_statements(products)
        for product in products:
            stack.enter_context(product.serving())
        if options.pause:
            print("Press Enter when the machine is quiet.", file=sys.stderr)
            input()
        others, start = other_cpu_seconds(), time.monotonic()
        for sign_in in SIGN_INS:
            for people in TEAMS:
                report_load(products, sign_in, people, options.cycles)
        report_screens(products, options.chromium, options.presses)
        seconds = time.monotonic() - start
        share = (other_cpu_seconds() - others) / seconds
        print(f"\nOver the timed {seconds:.0f} s, other work took {share:.2f} of {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
