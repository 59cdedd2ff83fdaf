"""The training loop of every neural model: stages, early stopping, checkpoints."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor

from learning.arrays import Rows, blocks
from learning.errors import LearningError
from learning.models.neural.adversary import backward_with_adversary
from learning.models.neural.checkpoint import Checkpoint, Position, Weights
from learning.models.neural.inputs import Inputs
from learning.models.neural.layers import seed_dropout
from learning.models.neural.net import Net, Run
from learning.models.neural.objective import summed_loss, validation_scores
from learning.models.neural.regimes import Examples, Stage
from learning.models.neural.scoring import score
from learning.models.task import Epoch

WARM_UP = 0.1
PATIENT_STEPS = 60
"""An epoch of little gold is only a few steps, too few to judge progress by."""
ROWS_TO_STOP_BY = 10


class Loop:
    def __init__(self, run: Run, net: Net, examples: Examples, inputs: Inputs, epochs: list[Epoch]) -> None:
        """`epochs` is extended as they finish."""
        self._run, self._net, self._examples, self._inputs, self._epochs = run, net, examples, inputs, epochs
        self._trained = {name: each for name, each in net.named_parameters() if each.requires_grad}

    def weights(self) -> Weights:
        return {name: each.detach().to("cpu", copy=True) for name, each in self._trained.items()}

    def load(self, weights: Weights) -> None:
        self._net.load_state_dict(weights, strict=False)

    def fit(self, stages: Sequence[Stage], rate: float, checkpoint: Checkpoint) -> Position:
        """Leaves the network with the weights of the kept epoch."""
        position, saved = checkpoint.read() or (Position(epochs=self._epochs), {})
        self._epochs[:] = position.epochs
        self.load(saved.get("current", {}))
        while position.stage < len(stages):
            self._fit_stage(stages[position.stage], rate, position, saved, checkpoint)
            saved = {}
        return position

    def _fit_stage(
        self, stage: Stage, rate: float, position: Position, saved: dict[str, Weights], checkpoint: Checkpoint
    ) -> None:
        optimiser = self._optimiser(stage, rate, saved.get("optimiser", {}))
        kept = saved.get("kept", {})
        if not position.epoch:
            position.best_loss = None
        while True:
            training_loss = self._train_epoch(stage, optimiser, position)
            epoch = Epoch(len(self._epochs) + 1, stage.name, training_loss, *self._validate(stage, position))
            self._epochs.append(epoch)
            position.epochs, position.epoch = self._epochs, position.epoch + 1
            current = self.weights()
            if self._is_worth_keeping(epoch.validation_loss, position):
                kept, position.kept_epoch = current, epoch.number
            if reason := self._reason_to_stop(stage, position):
                break
            # The file format refuses tensors that share memory.
            copies = {name: each.clone() for name, each in kept.items()}
            checkpoint.write(position, {"current": current, "kept": copies, "optimiser": _moments(optimiser)})
        self.load(kept)
        position.stopped = f"{reason} Epoch {position.kept_epoch} was kept."
        position.stage, position.epoch = position.stage + 1, 0
        checkpoint.write(position, {"current": kept})

    def _optimiser(self, stage: Stage, rate: float, moments: Weights) -> torch.optim.Optimizer:
        heads = set(self._net.head_parameters())
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, parameter in self._trained.items():
            if parameter.requires_grad_(parameter in heads or not stage.heads_only).requires_grad:
                decay = self._run.recipe.weight_decay if parameter.dim() > 1 else 0.0
                groups.setdefault((rate * self._net.relative_rate(name), decay), []).append(parameter)
        optimiser = torch.optim.AdamW(
            [
                {"params": members, "peak": peak, "weight_decay": decay}
                for (peak, decay), members in groups.items()
            ],
            fused=True,
        )
        state = optimiser.state_dict()
        for key, tensor in moments.items():
            number, _, name = key.partition(".")
            state["state"].setdefault(int(number), {})[name] = tensor
        optimiser.load_state_dict(state)
        return optimiser

    def _train_epoch(self, stage: Stage, optimiser: torch.optim.Optimizer, position: Position) -> float:
        recipe, device = self._run.recipe, self._run.device
        # Seeded by the epoch, so that a resumed run goes on exactly as an unbroken one would.
        rng = np.random.default_rng([recipe.seed, position.stage, position.epoch])
        seed_dropout(self._net.train(), int(rng.integers(2**63)), device.name)
        steps = stage.steps(recipe.batch_size)
        batches = stage.batches(self._inputs.lengths, recipe.batch_size, rng)
        total = torch.zeros((), device=device.name)
        for step, batch in enumerate(batches, position.epoch * steps):
            work = partial(self._backward, batch, int(rng.integers(1, 2**31)), stage, step)
            total += device.within_memory(work, len(batch), int(self._inputs.lengths[batch].max()))
            torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0, foreach=device.name != "mps")
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * (
                    _annealed(step, recipe.epochs * steps) if recipe.annealed else 1
                )
            optimiser.step()
        self._net.zero_grad()
        return _finite(float(total) / len(batches))

    def _backward(self, batch: Rows, salt: int, stage: Stage, step: int) -> Tensor:
        """A batch that is too large at once is added up in parts, which leaves its gradient as it is."""
        recipe, device = self._run.recipe, self._run.device
        # It doubles the cost of a step, so it waits until there is something to overfit.
        is_late = recipe.epochs > 2 and 2 * step >= recipe.epochs * stage.steps(recipe.batch_size)
        embeddings, total = self._net.word_embeddings(), torch.zeros((), device=device.name)
        self._net.zero_grad()
        for block in blocks(len(batch), device.rows_at_once(int(self._inputs.lengths[batch].max()))):
            self._report(stage, step)
            loss_of = partial(self._loss, batch[block], salt, len(batch))
            if embeddings and recipe.adversary and is_late and not stage.heads_only:
                loss = backward_with_adversary(loss_of, embeddings, recipe.adversary)
            else:
                torch.autograd.backward(loss := loss_of())
            total += loss.detach()
        return total

    def _loss(self, part: Rows, salt: int, batch_size: int) -> Tensor:
        device, examples = self._run.device, self._examples
        with device.autocast():
            logits = self._net(*device.tensors(self._inputs.batch(part, salt)))
        labels = device.tensors([examples.targets[part], examples.weights[part]])
        return summed_loss(self._run.task.questions, logits, *labels) / batch_size

    def _validate(self, stage: Stage, position: Position) -> tuple[float | None, float | None]:
        if not len(self._examples.validation):
            return None, None
        step = (position.epoch + 1) * stage.steps(self._run.recipe.batch_size)
        arguments = self._inputs, self._examples.validation, self._run.device
        logits = score(self._net.eval(), *arguments, lambda *progress: self._report(stage, step))
        _finite(float(logits.sum()))
        return validation_scores(self._run.task.questions, self._examples, logits)

    def _report(self, stage: Stage, step: int) -> None:
        recipe = self._run.recipe
        self._run.report(f"Training: {stage.name}", step, recipe.epochs * stage.steps(recipe.batch_size))

    def _is_worth_keeping(self, loss: float | None, position: Position) -> bool:
        """Also notes the best loss so far."""
        rows = len(self._examples.validation)
        if loss is None or position.best_loss is None or loss < position.best_loss or rows < ROWS_TO_STOP_BY:
            position.best_loss, position.best_epoch = loss, position.epoch
            return True
        # As the rate falls, a later epoch is the better bet unless it is worse by more than chance.
        return self._run.recipe.annealed and loss < position.best_loss * (1 + 1 / math.sqrt(rows))

    def _reason_to_stop(self, stage: Stage, position: Position) -> str:
        recipe = self._run.recipe
        if position.epoch >= recipe.epochs:
            return f"It reached its limit of {recipe.epochs} epoch{'s' * (recipe.epochs > 1)}."
        waited = position.epoch - position.best_epoch
        if waited >= recipe.patience and waited * stage.steps(recipe.batch_size) >= PATIENT_STEPS:
            return f"The validation loss had not improved for {waited} epochs."
        return ""


def _annealed(step: int, steps: int) -> float:
    rising = max(1.0, WARM_UP * steps)
    return min((step + 1) / rising, (steps - step) / max(1.0, steps - rising), 1.0)


def _moments(optimiser: torch.optim.Optimizer) -> Weights:
    state = optimiser.state_dict()["state"]
    return {f"{number}.{name}": each.cpu() for number in state for name, each in state[number].items()}


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise LearningError("Training diverged: the loss is no longer a number. Lower the learning rate.")
    return value
