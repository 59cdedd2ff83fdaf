"""Checks and times `transformer` on this machine's device, beside Hugging Face's Trainer and pipeline.

It needs no Django, no data and no hub. It exits with an error if a check fails.

Run: python -m benchmarks.deep.throughput [--file DATA_FOLDER/emotion.csv] [--base NAME]
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
import transformers

from benchmarks.datasets import Dataset, print_header, print_row, read_dataset
from benchmarks.deep.networks import FILLER, PLAIN_WORDS, QUESTION, generate
from benchmarks.deep.runs import drawn, mean_f1, timed_run
from learning.arrays import Floats
from learning.corpus import build_corpus
from learning.decision import decide
from learning.encoders import ENGLISH_ENCODER, Encoder, load_encoder
from learning.errors import EncoderUnavailable
from learning.gold import Gold
from learning.models import Task, load
from learning.models.names import NEURAL
from learning.models.neural.device import Device
from learning.models.saved import Model
from learning.models.validation import is_held_out

Result = TypeVar("Result")
EPOCHS = 3
"""The Trainer's default."""
LARGEST_GAP = 0.05


def clocked(work: Callable[[], Result]) -> tuple[Result, float]:
    """CPU seconds on a CPU, where others may share it. Wall-clock seconds on a GPU."""
    clock = time.process_time if Device().name == "cpu" else time.perf_counter
    started = clock()
    result = work()
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return result, clock() - started


def made_up(count: int) -> Dataset:
    """Texts of 8 to 80 words, each of which gives its label away."""
    made, rng = generate(1000, 1000, 2 * count), np.random.default_rng(0)
    rows = np.flatnonzero(~made.is_ambiguous)
    extra = np.minimum(rng.geometric(1 / 20, len(rows)), 72)
    texts = [
        " ".join([made.texts[row], *rng.choice(FILLER, more)]) for row, more in zip(rows, extra, strict=True)
    ]
    return Dataset("made-up", QUESTION, texts, made.chosen[rows], np.arange(len(rows)) % 3 == 0)


def random_base(folder: Path, data: Dataset) -> Encoder:
    """Of MiniLM's shape."""
    words = dict.fromkeys([*FILLER, *np.ravel(PLAIN_WORDS), *" ".join(data.texts).lower().split()])
    (folder / "vocab.txt").write_text(
        "\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]), "utf-8"
    )
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    shape = {"hidden_size": 384, "num_hidden_layers": 6, "num_attention_heads": 12, "intermediate_size": 1536}
    torch.manual_seed(0)
    transformers.BertModel(transformers.BertConfig(max(30522, len(words) + 5), **shape)).save_pretrained(
        folder
    )
    return load_encoder(str(folder))


def trainer_model(base: str, task: Task, folder: Path) -> Any:
    """At the Trainer's defaults, on the same rows that Goldloop trains on."""
    (gold,) = task.gold.values()
    gold = gold.only(~is_held_out(task.corpus.texts, gold.rows))
    transformers.set_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(base)
    names = dict(enumerate(label.name for label in task.questions[0].labels))
    model = transformers.AutoModelForSequenceClassification.from_pretrained(base, id2label=names)
    ids = tokenizer([task.corpus.texts[row] for row in gold.rows], truncation=True)["input_ids"]
    rows = [
        {"input_ids": each, "label": int(label)}
        for each, label in zip(ids, gold.chosen.argmax(1), strict=True)
    ]
    arguments = transformers.TrainingArguments(str(folder), disable_tqdm=True, report_to="none")
    trainer = transformers.Trainer(model, arguments, train_dataset=rows, processing_class=tokenizer)
    trainer.remove_callback(transformers.PrinterCallback)
    trainer.train()
    return transformers.pipeline("text-classification", model.eval(), tokenizer=tokenizer)


def piped(pipeline: Any, data: Dataset, texts: list[str]) -> Floats:
    answers = pipeline(texts, top_k=None, truncation=True)
    scores = [{each["label"]: each["score"] for each in answer} for answer in answers]
    return np.array([[each[label.name] for label in data.question.labels] for each in scores])


def probabilities_of(model: Model, data: Dataset) -> Floats:
    return model.predict_proba(data.texts)[data.question.name]


def race(data: Dataset, encoder: Encoder, folder: Path) -> float:
    """Returns the largest gap between Goldloop's probabilities and those of the same model in float32."""
    question, training, test = (
        data.question,
        data.only(drawn(data, None, 0)),
        data.only(np.flatnonzero(data.is_test)),
    )
    gold = {question.id: Gold(np.arange(len(training.texts)), training.chosen)}
    task = Task([question], build_corpus(training.texts, encoder), encoder, gold)
    peer, peer_tuning = clocked(lambda: trainer_model(encoder.name, task, folder / "trainer"))
    theirs, peer_scoring = clocked(lambda: piped(peer, data, test.texts))

    def show(title: str, probabilities: Floats, tuning: float, scoring: float) -> None:
        f1 = mean_f1(test.chosen, [decide(question, probabilities)])
        times = (tuning, peer_tuning / tuning, scoring, peer_scoring / scoring)
        print_row([title, f1, *"{:.1f} {:.1f}x {:.1f} {:.1f}x".format(*times).split()])

    sizes = f"Tuning on {len(training.texts)} texts, s", f"Scoring {len(test.texts)} texts, s"
    print_header(["", "Macro-F1", sizes[0], "Speed-up", sizes[1], "Speed-up"])
    show(f"Hugging Face, epochs: {EPOCHS}", theirs, peer_tuning, peer_scoring)
    for epochs in (EPOCHS - 1, EPOCHS):
        run, tuning = clocked(partial(timed_run, "transformer", task, epochs=epochs))
        run.trained.save(saved := folder / f"ours-{epochs}")
        ours, scoring = clocked(partial(probabilities_of, load(saved), test))
        show(f"Goldloop, epochs: {epochs}", ours, tuning, scoring)
    plain = transformers.pipeline("text-classification", str(saved), device="cpu")
    return float(np.abs(piped(plain, data, test.texts[:300]) - ours[:300]).max())


def every_model_learns(encoder: Encoder) -> bool:
    made = generate(100, 500, 600)
    rows, plain = np.arange(400), ~made.is_ambiguous & (np.arange(600) >= 400)
    task = Task(
        [QUESTION], build_corpus(made.texts, encoder), encoder, {QUESTION.id: Gold(rows, made.chosen[rows])}
    )
    print_header(["Model", "Device", "Accuracy on plain made-up texts"])
    accuracies = []
    for name in NEURAL:
        trained = timed_run(name, replace(task, network=made.network), epochs=EPOCHS).trained
        accuracies.append(
            np.mean(decide(QUESTION, trained.probabilities[QUESTION.id])[plain] == made.chosen[plain])
        )
        print_row([name, f"{trained.device}, {trained.settings['precision']}", f"{accuracies[-1]:.2f}"])
    return bool(min(accuracies) > 0.8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--file", type=Path, help="a CSV with text, label and split; by default made-up texts"
    )
    parser.add_argument("--texts", type=int, default=6000, help="about how many to make up")
    parser.add_argument("--base", default=ENGLISH_ENCODER)
    options = parser.parse_args()
    data = read_dataset(options.file.parent, options.file.stem) if options.file else made_up(options.texts)
    print(torch.cuda.get_device_name() if torch.cuda.is_available() else Device().name, torch.__version__)
    with tempfile.TemporaryDirectory() as folder:
        try:
            encoder = load_encoder(options.base)
        except EncoderUnavailable as error:
            print(f"{error}\nGoing on with random weights, so only the times mean anything.", file=sys.stderr)
            encoder = random_base(Path(folder), data)
        # First, so that neither side of the race pays for starting the device.
        learns = every_model_learns(encoder)
        gap = race(data, encoder, Path(folder))
    print(f"\nLargest gap to plain transformers in float32 on the CPU: {gap:.4f}")
    if not learns or gap > LARGEST_GAP:
        sys.exit("A check failed: " + ("the gap is too large." if learns else "a model did not learn."))


if __name__ == "__main__":
    main()
