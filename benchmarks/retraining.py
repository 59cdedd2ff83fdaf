"""CPU time from a gold batch to the next round, against SetFit's retraining and rescoring.

Needs `pip install setfit`. Run: python -m benchmarks.retraining DATA_FOLDER
"""

import math
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.datasets import Dataset, data_parser, print_header, print_row, read_dataset
from benchmarks.large_corpus import LargeCorpus
from learning.arrays import Bools, Rows
from learning.classifier import fit
from learning.decision import decide
from learning.evaluation import macro_f1
from learning.gold import Gold

ITEMS, LABELS = 100_000, 400
PAIRS_A_STEP = 16
STEPS = LABELS * 40 // PAIRS_A_STEP
"""`num_iterations=20`: that many like and unlike pairs for each labelled item."""


class SetFitRun(NamedTuple):
    seconds_a_step: float
    default_steps: int
    seconds_an_item: float
    predicted: Bools


def run_setfit(data: Dataset, rows: Rows, steps: int, folder: str) -> SetFitRun:
    # Imported here: SetFit is no dependency of the project.
    from setfit import SetFitModel, Trainer, TrainingArguments
    from setfit.sampler import ContrastiveDataset

    texts, labels = [data.texts[row] for row in rows], data.chosen[rows].argmax(axis=1).tolist()
    model = SetFitModel.from_pretrained(data.encoder.name)
    arguments = TrainingArguments(folder, max_steps=steps, save_strategy="no", report_to="none")
    trainer = Trainer(model, arguments)
    started = time.process_time()
    trainer.train_embeddings(texts, labels)
    seconds_a_step = (time.process_time() - started) / steps
    trainer.train_classifier(texts, labels)
    test = [data.texts[row] for row in np.flatnonzero(data.is_test)]
    started = time.process_time()
    probabilities = model.predict_proba(test, as_numpy=True)
    seconds_an_item = (time.process_time() - started) / len(test)
    default_steps = math.ceil(len(ContrastiveDataset(texts, labels, multilabel=False)) / PAIRS_A_STEP)
    return SetFitRun(seconds_a_step, default_steps, seconds_an_item, decide(data.question, probabilities))


def main() -> None:
    options = data_parser(__doc__).parse_args()
    data = read_dataset(options.data, "vaccine_stance")
    rows = np.random.default_rng(0).choice(np.flatnonzero(~data.is_test), LABELS, replace=False)
    model = fit(
        data.question, data.corpus(), data.encoder, Gold(rows, data.chosen[rows]), None, ~data.is_test
    )
    with tempfile.TemporaryDirectory() as folder:
        corpus = LargeCorpus(data, ITEMS, Path(folder))
        ours = float(np.median([corpus.round_seconds(LABELS) for _ in range(5)]))
        setfit = run_setfit(data, rows, STEPS, folder)

    truth, rescoring = data.chosen[data.is_test], ITEMS * setfit.seconds_an_item
    print_header(["Method", "CPU s", "Times Goldloop's", "Macro-F1"])
    score = macro_f1(truth, decide(data.question, model.probabilities[data.is_test]))
    print_row(["Goldloop", f"{ours:.2f}", 1, f"{score:.3f}"])
    for name, steps, shown in (
        ("`num_iterations=20`", STEPS, f"{macro_f1(truth, setfit.predicted):.3f}"),
        ("defaults", setfit.default_steps, "not run"),
    ):
        seconds = steps * setfit.seconds_a_step + rescoring
        print_row([f"SetFit, {name} ({steps:,} steps)", f"{seconds:,.0f}", f"{seconds / ours:,.0f}", shown])
    print(f"\nSetFit: {setfit.seconds_a_step:.2f} s a step, {rescoring:.0f} s to rescore.")


if __name__ == "__main__":
    main()
