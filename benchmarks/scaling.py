"""How the time from a gold batch to the next round, and the memory, grow with the items and the gold.

Run: python -m benchmarks.scaling DATA_FOLDER
"""

import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.datasets import data_parser, print_header, print_row, read_dataset
from benchmarks.large_corpus import LargeCorpus

GOLD_BY_ITEMS = {10_000: (400,), 100_000: (200, 400, 2_000, 20_000), 1_000_000: (400,)}
REPEATS = 2


def peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e9 if sys.platform == "darwin" else 1e9 / 1024
    )


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--up-to", type=int, default=max(GOLD_BY_ITEMS), help="the most items to try")
    options = parser.parse_args()
    data = read_dataset(options.data, "vaccine_stance")
    print_header(["Items", "Gold", "CPU s a round", "CPU s once, for features", "Peak GB so far"])
    for items in (items for items in GOLD_BY_ITEMS if items <= options.up_to):
        with tempfile.TemporaryDirectory() as folder:
            corpus = LargeCorpus(data, items, Path(folder))
            for labels in GOLD_BY_ITEMS[items]:
                seconds = min(corpus.round_seconds(labels) for _ in range(REPEATS))
                measured = f"{seconds:.2f}", f"{corpus.preparing_seconds:.0f}", f"{peak_gigabytes():.2f}"
                print_row([f"{items:,}", f"{labels:,}", *measured])


if __name__ == "__main__":
    main()
