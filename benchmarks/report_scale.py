"""CPU time of each report on generated projects of two sizes, with nothing stored from an earlier report.

Run: python -m benchmarks.report_scale DATA_FOLDER
"""

import gc
import json
import os
import resource
import tempfile
import time
import uuid
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.datasets import Dataset, data_parser, print_header, print_row, read_dataset
from benchmarks.large_corpus import StandInEncoder
from goldloop import home

SAMPLE, DAYS, ITEMS_PER_AUTHOR, FOLLOWED = 1000, 120, 100, 20
CODEBOOK = "questions: [{name: stance, labels: [positive, negative]}, {name: theme, labels: %s}]"


def tables(data: Dataset, size: int) -> dict[str, list[dict]]:
    """Each text joins the halves of two real ones. All metadata is random."""
    rng, names = np.random.default_rng(0), [label.name for label in data.question.labels]
    parents, authors = rng.integers(len(data.texts), size=(size, 2)), size // ITEMS_PER_AUTHOR
    days = (np.datetime64("2021-01-01") + np.arange(DAYS)).astype(str)

    def audience(parts: list[dict]) -> str:
        shares = rng.dirichlet(np.ones(len(parts)))
        return json.dumps(
            [{"percentage": f"{share:.4f}", **part} for part, share in zip(parts, shares, strict=True)]
        )

    people = [
        {"gender": gender, "age": age} for gender in ("female", "male") for age in ("18-34", "35-54", "55+")
    ]
    items = []
    for number, (first, second) in enumerate(parents):
        one, other, spend = data.texts[first], data.texts[second], 100 * int(rng.lognormal(1, 1))
        items.append(
            {"id": number, "text": one[: len(one) // 2] + other[len(other) // 2 :]}
            | {"author": f"u{rng.integers(authors)}", "created_at": days[number % DAYS]}
            | {"funding_entity": f"f{rng.integers(200)}", "spend_lower": spend, "spend_upper": spend + 99}
            | {"impressions_lower": 30 * spend, "impressions_upper": 30 * spend + 999}
            | {"demographic_distribution": audience(people)}
            | {
                "region_distribution": audience(
                    [{"region": f"r{each}"} for each in rng.choice(50, 5, replace=False)]
                )
            }
        )
    themes = {
        int(row): names[data.chosen[parents[row, 0]].argmax()]
        for row in rng.choice(size, SAMPLE, replace=False)
    }
    return {
        "items": items,
        "gold": [
            {"id": row, "theme": theme, "stance": "negative" if theme == "side-effect" else "positive"}
            for row, theme in themes.items()
        ],
        "follows": [
            {"follower": f"u{a}", "followed": f"u{b}"}
            for a, b in rng.integers(authors, size=(FOLLOWED * authors, 2))
            if a != b
        ],
        "series": [{"date": day, "deaths": rng.poisson(100)} for day in days],
    }


def measure(data: Dataset, size: int, folder: Path) -> dict[str, float]:
    from annotation.access import Actor
    from annotation.codebooks import yaml_format
    from annotation.corpus.actions import import_file
    from annotation.corpus.importers import Options
    from annotation.demo.invented import write
    from annotation.loop import training
    from annotation.progress import silent
    from annotation.projects.actions import Setup, create_project
    from annotation.reports import actions
    from annotation.reports.catalogue import REPORTS

    codebook = yaml_format.parse(CODEBOOK % json.dumps([label.name for label in data.question.labels]))
    actor = Actor.operator(create_project(Setup(f"study-{uuid.uuid4().hex}", codebook)))
    for kind, rows in tables(data, size).items():
        import_file(actor, write(folder / "table.csv", rows), Options(kind, random_sample=kind == "gold"))
    actions.save_list(actor, "groups", ((f"f{number}", f"g{number % 4}") for number in range(200)))
    training.refresh(actor.project, silent)
    seconds = {}
    for name in REPORTS:
        actions.forget(actor.project)
        gc.collect()
        started = time.process_time()
        # Causes encodes its own phrases and never the corpus, so it can have the real encoder.
        with (
            patch("learning.encoders.load_encoder", lambda _: data.encoder)
            if name == "causes"
            else nullcontext()
        ):
            actions.make_report(actor, name, {}, silent)
        seconds[name] = time.process_time() - started
    return seconds


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--size", type=int, default=300_000)
    options = parser.parse_args()
    data = read_dataset(options.data, "vaccine_concerns")
    encoder, sizes = StandInEncoder(data.corpus().embeddings), (options.size // 10, options.size)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("learning.encoders.load_encoder", lambda name: encoder),
    ):
        os.environ["GOLDLOOP_HOME"] = folder
        home.start_django()
        measure(data, 3000, Path(folder))  # so that no time below includes importing a library
        small, large = (measure(data, size, Path(folder)) for size in sizes)
    print_header(["Report", *(f"{size:,} items" for size in sizes), "Ratio"])
    for name in small:
        print_row([name, f"{small[name]:.1f} s", f"{large[name]:.1f} s", f"{large[name] / small[name]:.1f}"])
    print(
        f"\nPeak memory, set-up included: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB"
    )


if __name__ == "__main__":
    main()
