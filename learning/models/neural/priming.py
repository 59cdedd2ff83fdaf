"""Starts an output layer as an imitation of the fast model, which knows what the labels' names mean.

A few hundred labels cannot teach a head from nothing, and a random head's gradients damage the encoder
(Kumar et al., 2022).
"""

from dataclasses import replace
from functools import partial

import numpy as np
import torch
from scipy.special import logit
from sklearn.linear_model import Ridge
from torch import Tensor, nn

from learning.arrays import Floats, Rows, evenly
from learning.classifier import fit
from learning.models.neural.net import Net, Run
from learning.models.neural.scoring import score_all

ROWS = 1500
PENALTY = 1000.0
"""High: a close imitation leans on small accidents of the features, and then tunes worse."""
LEAST_PROBABILITY = 1e-3
STAGE = "Starting from the fast model"


def prime(net: Net, output: nn.Linear, run: Run) -> None:
    """The fast model sees no validation gold and no weak labels here."""
    task, report = run.task, partial(run.report, STAGE)
    lends = np.ones(len(task.corpus), bool) if task.trainable is None else task.trainable.copy()
    for gold in run.training.values():
        lends[gold.rows] = True
    rows = evenly(np.flatnonzero(lends), ROWS)
    if len(rows) < 2:
        return
    targets = _fast_logits(run, rows)
    seen: list[Tensor] = []

    def features_of(*batch: Tensor) -> Tensor:
        net(*batch)
        return seen.pop()

    read = net.to(run.device.name).eval().reader(run, rows)
    with output.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        features = score_all(features_of, lambda some: read(rows[some]), len(rows), run.device, report)
    ridge = Ridge(PENALTY * len(rows) / ROWS).fit(features.astype(np.float64), targets)
    output.weight.detach().copy_(torch.tensor(ridge.coef_).reshape(output.weight.shape))
    output.bias.detach().copy_(torch.tensor(ridge.intercept_))


def _fast_logits(run: Run, rows: Rows) -> Floats:
    task, logits = run.task, []
    for question in task.questions:
        run.report(STAGE, 0, len(rows))
        # Stripped of its votes, it only spares counting keywords again.
        weak = replace(task.weak[question.id], sources={}) if question.id in task.weak else None
        fitted = fit(question, task.corpus, task.encoder, run.training[question.id], weak, task.trainable)
        shares = np.clip(fitted.probabilities[rows], LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
        logs = np.log(shares)
        logits.append(logit(shares) if question.kind == "multi" else logs - logs.mean(axis=1, keepdims=True))
    return np.hstack(logits)
