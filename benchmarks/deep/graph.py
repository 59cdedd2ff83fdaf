"""`graph` beside text alone: on rumour_posts, on a generated network, and at the Attitudes study's size.

Run: python -m benchmarks.deep.graph DATA_FOLDER rumour|generated|large
"""

import resource
import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np

from benchmarks.datasets import Dataset, data_parser, print_header, print_row, read_dataset, read_rows
from benchmarks.deep.networks import QUESTION, generate
from benchmarks.deep.runs import difference, drawn, mean_f1, predicted, task_of, timed_run
from learning.models.names import GRAPH_LAYERS, HISTORIES
from learning.models.network import Network

DEFAULT = {"layer": GRAPH_LAYERS[0], "history": HISTORIES[0]}
ALTERNATIVES = [{"layer": each} for each in GRAPH_LAYERS[1:]] + [{"history": each} for each in HISTORIES[1:]]


def rumour(folder: Path) -> tuple[Dataset, Network]:
    posts, users = read_rows(folder, "rumour_posts"), dict[str, int]()
    authors = np.array([users.setdefault(post["author"], len(users)) for post in posts])
    times = np.array([datetime.fromisoformat(post["created_at"]).timestamp() for post in posts])
    follows = read_rows(folder, "rumour_follows")
    edges = np.array(
        [[users.setdefault(user, len(users)) for user in row.values()] for row in follows], np.int32
    )
    return read_dataset(folder, "rumour_posts"), Network(
        authors, times, np.arange(len(posts)), edges, len(users)
    )


def generated(users: int, edges: int, posts: int) -> tuple[Dataset, Network]:
    """The last fifth of the posts are the test split."""
    made = generate(users, edges, posts)
    is_test = np.arange(posts) >= 0.8 * posts
    return Dataset(f"network-{users}", QUESTION, made.texts, made.chosen, is_test), made.network


def compare(
    data: Dataset, network: Network, labels: int | None, seeds: int, variants: Sequence[dict[str, str]]
) -> None:
    # With no edges and a different author for each post, the same network has only the text to go by.
    posts = np.arange(len(network.rows))
    strangers = replace(network, authors=posts, edges=network.edges[:0], users=len(posts))
    rows = [
        ("graph, text alone", "graph", strangers, {}),
        ("fast", "fast", None, {}),
        *((f"graph, {' '.join((DEFAULT | each).values())}", "graph", network, each) for each in variants),
    ]
    truth, baseline = data.chosen[data.is_test], None
    print_header(["Model", "Macro-F1", "Less text alone", "CPU s"])
    for title, name, links, settings in rows:
        tasks = [task_of(data, drawn(data, labels, seed), network=links) for seed in range(seeds)]
        runs = [timed_run(name, task, seed=seed, **settings) for seed, task in enumerate(tasks)]
        ours = [predicted(data, run.trained) for run in runs]
        gain = difference(data.question, truth, ours, baseline) if baseline else ""
        print_row([title, mean_f1(truth, ours), gain, round(np.mean([run.seconds for run in runs]))])
        baseline = baseline or ours


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("network", choices=["rumour", "generated", "large"])
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if options.network == "rumour":
        compare(*rumour(options.data), None, options.seeds, [{}])
    elif options.network == "generated":
        compare(*generated(2000, 20_000, 5000), 500, options.seeds, [{}, *ALTERNATIVES])
    else:
        data, network = generated(70_000, 8_900_000, 100_000)
        run = timed_run("graph", task_of(data, drawn(data, 18_246, 0), network=network), epochs=1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        f1 = mean_f1(data.chosen[data.is_test], [predicted(data, run.trained)])
        print_header(["Users", "Edges", "Posts", "Macro-F1", "CPU s", "Peak GB"])
        print_row(
            [network.users, len(network.edges), len(data.texts), f1, round(run.seconds), f"{peak / 1e9:.1f}"]
        )


if __name__ == "__main__":
    main()
