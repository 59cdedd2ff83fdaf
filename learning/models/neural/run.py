"""One run of a neural model, from a task to calibrated probabilities for the whole corpus."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from shutil import rmtree

import numpy as np
import torch

from learning.arrays import Floats
from learning.models.neural.checkpoint import Checkpoint
from learning.models.neural.device import Device, out_of_memory
from learning.models.neural.inputs import Inputs
from learning.models.neural.loop import Loop
from learning.models.neural.net import Net, Run
from learning.models.neural.regimes import Examples, Stage, gather_examples, stages_of
from learning.models.neural.scoring import score_all
from learning.models.outcome import calibrated_outcome
from learning.models.saved import Manifest, Scorer
from learning.models.settings import Settings, resolve
from learning.models.task import Epoch, Task, Trained, Watch
from learning.models.validation import split_gold, untrained_questions
from learning.models.warm_start import obstacle_to_warm_start

_NETS = {
    "transformer": "transformer.Transformer",
    "multitask": "multitask.Multitask",
    "cnn": "word_nets.WordNet",
    "bilstm": "word_nets.WordNet",
    "graph": "graph.net.GraphNet",
}
LEAST_STEPS = 60
MOST_ADDED_EPOCHS = 3
"""As a multiple of the default."""


def train(
    name: str, task: Task, settings: Settings, folder: Path, watch: Watch, warm_start: Path | None
) -> Trained:
    device = Device()
    try:
        return _train(name, task, settings, folder / "checkpoint", watch, warm_start, device)
    except torch.OutOfMemoryError as error:
        raise out_of_memory() from error
    finally:
        device.release()


def restore(folder: Path, manifest: Manifest) -> Scorer:
    device = Device()
    net = _net_class(manifest.name).restore(folder, manifest).to(device.name).eval()

    def scorer(texts: Sequence[str]) -> Floats:
        return score_all(net, lambda rows: net.read([texts[row] for row in rows]), len(texts), device)

    return scorer


def _train(
    name: str, task: Task, settings: Settings, folder: Path, watch: Watch, warm: Path | None, device: Device
) -> Trained:
    base = (
        f"tuned transformer {task.base_model.name}"
        if name == "graph" and task.base_model
        else task.encoder.name
    )
    recipe = resolve(name, settings, base)
    training, validation = split_gold(task)
    examples = gather_examples(task, training, validation, recipe.regime)
    seen = np.concatenate([examples.gold, examples.weak])
    taught = [
        each.id
        for each, weights in zip(task.questions, examples.weights[seen].T, strict=True)
        if weights.any()
    ]
    untrained = untrained_questions(task.questions, taught)
    stages = stages_of(recipe.regime, examples, recipe.seed)
    obstacle = obstacle_to_warm_start(warm, name, task.questions, recipe) if warm else None
    warm = None if obstacle else warm
    if settings.epochs is None and not recipe.study:
        needed = math.ceil(LEAST_STEPS / stages[0].steps(recipe.batch_size))
        epochs = min(max(recipe.epochs, needed), MOST_ADDED_EPOCHS * recipe.epochs)
        recipe = replace(recipe, epochs=math.ceil(epochs / 2) if warm and recipe.annealed else epochs)

    history: list[Epoch] = []

    def report(stage: str, done: int, total: int) -> None:
        watch(stage, done, total, list(history))

    # A saved graph model has no network to score with.
    score_saved = None if name == "graph" else task.score_saved
    run = Run(name, task, training, recipe, folder, device, report)
    net = _net_class(name).restore(warm, Manifest.read(warm)) if warm else _net_class(name).create(run)
    if settings.learning_rate is None and not recipe.study:
        recipe = replace(recipe, learning_rate=net.default_rate(recipe.learning_rate))
        run = replace(run, recipe=recipe)
    try:
        read = net.to(device.name).reader(run, examples.rows[seen])
        inputs = read(examples.rows)
        fingerprint = _fingerprint(run, examples, inputs, warm)
        rate, stopped = _search(run, Loop(run, net, examples, inputs, history), stages, fingerprint)
        # Calibration needs only the validation rows, of which there may be none.
        held_rows = np.unique(np.concatenate([[0], *(gold.rows for gold in validation.values())]))
        rows = held_rows if score_saved else np.arange(len(task.corpus))
        found = score_all(
            net.eval(), lambda at: read(rows[at]), len(rows), device, partial(report, "Scoring")
        )
        logits = np.zeros((len(task.corpus), found.shape[1]), np.float32)
        logits[rows] = found
    finally:
        # The result, or an error's traceback, keeps the network alive. It need not keep the GPU too.
        net.cpu().zero_grad()

    resolved = asdict(replace(recipe, learning_rate=rate)) | {
        "precision": "bf16" if device.uses_bf16 else "fp32"
    }
    manifest = Manifest(name, task.questions, resolved, untrained=untrained)
    trained = calibrated_outcome(manifest, logits, validation, stopped, net.write)
    if score_saved:
        trained = replace(trained, probabilities=score_saved(trained.save))
    rmtree(folder)
    notes = (*trained.notes, obstacle) if obstacle else trained.notes
    return replace(trained, device=device.name, epochs=history, warm_started=warm is not None, notes=notes)


def _search(run: Run, loop: Loop, stages: Sequence[Stage], fingerprint: str) -> tuple[float, str]:
    """Trains at each of the recipe's rates, and leaves the network with the best. Most recipes have one."""
    rates = run.recipe.learning_rate, *run.recipe.other_rates
    start, trials = loop.weights() if len(rates) > 1 else {}, []
    for number, rate in enumerate(rates):
        loop.load(start)
        named = [stage._replace(name=f"{stage.name}, at {rate:g}") for stage in stages] if start else stages
        position = loop.fit(named, rate, Checkpoint(run.folder / f"{number}.safetensors", fingerprint))
        trials.append((position.best_loss or 0.0, rate, position.stopped, loop.weights() if start else {}))
    _, rate, stopped, weights = min(trials, key=lambda trial: trial[0])
    loop.load(weights)
    return rate, stopped


def _fingerprint(run: Run, examples: Examples, inputs: Inputs, warm: Path | None) -> str:
    digest = hashlib.sha256(repr((run.name, run.recipe, run.task.questions, warm)).encode())
    for array in (examples.rows, examples.targets, examples.weights, inputs.lengths):
        digest.update(array.tobytes())
    return digest.hexdigest()


def _net_class(name: str) -> type[Net]:
    module, _, kind = _NETS[name].rpartition(".")
    found: type[Net] = getattr(import_module(f"{__package__}.{module}"), kind)
    return found
