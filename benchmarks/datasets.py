"""The labelled files and written codebooks that the learning benchmarks share, and their tables."""

import argparse
import csv
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from annotation.codebooks.yaml_format import load
from learning.arrays import Bools, Rows
from learning.codebook import Label, Question
from learning.corpus import Corpus, build_corpus
from learning.encoders import Encoder, default_encoder, load_encoder

CODEBOOKS = Path(__file__).parent / "codebooks"
LANGUAGES = {"french_sentiment": "fr"}
LABEL_COLUMNS = {"climate_ads": "theme"}
SCRATCH = Path(tempfile.gettempdir()) / "goldloop-curves"


@dataclass(frozen=True)
class Dataset:
    name: str
    question: Question
    texts: list[str]
    chosen: Bools
    is_test: Bools

    @property
    def encoder(self) -> Encoder:
        return load_encoder(default_encoder(LANGUAGES.get(self.name.partition("/")[0], "en")))

    @property
    def folder(self) -> Path:
        """Keeps the embeddings between runs."""
        return SCRATCH / self.name

    def corpus(self) -> Corpus:
        return build_corpus(self.texts, self.encoder, self.folder)

    def only(self, rows: Rows) -> "Dataset":
        texts = [self.texts[row] for row in rows]
        return replace(
            self, name=f"{self.name}/part", texts=texts, chosen=self.chosen[rows], is_test=self.is_test[rows]
        )

    def with_codebook(self) -> "Dataset":
        (written,) = load(str(CODEBOOKS / f"{self.name}.yaml")).asked
        names = [label.name for label in self.question.labels]
        columns = [names.index(label.name) for label in written.labels]
        return replace(self, question=written, chosen=self.chosen[:, columns])


def read_rows(folder: Path, name: str) -> list[dict[str, str]]:
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_dataset(folder: Path, name: str) -> Dataset:
    """Its question has label names only."""
    rows = read_rows(folder, name)
    answers = [row[LABEL_COLUMNS.get(name, "label")].split("|") for row in rows]
    names = sorted({label for answer in answers for label in answer})
    labels = tuple(Label(label, id=number) for number, label in enumerate(names, 1))
    return Dataset(
        name,
        Question("label", labels, "multi" if max(map(len, answers)) > 1 else "single"),
        [row["text"] for row in rows],
        np.array([[label in answer for label in names] for answer in answers]),
        np.array([row["split"] == "test" for row in rows]),
    )


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="folder with the labelled CSV files")
    return parser


def print_row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(cells: Sequence[object]) -> None:
    print()
    print_row(cells)
    print_row(["---"] * len(cells))
