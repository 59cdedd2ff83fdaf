"""The loss that is trained on, and the scores that validation gold gives a network."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from learning.arrays import Bools, Floats
from learning.codebook import Question
from learning.decision import decide
from learning.evaluation import macro_f1
from learning.models.neural.regimes import Examples
from learning.models.validation import calibrate_logits, label_columns

LEAST_LIKELIHOOD = 1e-6


def summed_loss(questions: Sequence[Question], logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    losses = []
    for question, columns in zip(questions, label_columns(questions).values(), strict=True):
        pair = logits[:, columns].float(), targets[:, columns]
        if question.kind == "multi":
            losses.append(functional.binary_cross_entropy_with_logits(*pair, reduction="none").sum(dim=1))
        else:
            losses.append(functional.cross_entropy(*pair, reduction="none"))
    return (torch.stack(losses, dim=1) * weights).sum()


def validation_scores(
    questions: Sequence[Question], examples: Examples, logits: Floats
) -> tuple[float, float | None]:
    """Loss and macro-F1 after calibration. Before it, growing confidence would look like growing error."""
    loss, scores = 0.0, []
    for question, own_logits, chosen, weights in _by_question(questions, examples, logits):
        probabilities = calibrate_logits(question, own_logits, chosen)(own_logits)
        likelihoods = np.where(chosen, probabilities, 1 - probabilities if question.kind == "multi" else 1)
        loss -= float(weights @ np.log(np.maximum(likelihoods, LEAST_LIKELIHOOD)).sum(axis=1))
        scores.append(macro_f1(chosen, decide(question, probabilities)))
    defined = [each for each in scores if each is not None]
    return loss / len(logits), float(np.mean(defined)) if defined else None


def _by_question(
    questions: Sequence[Question], examples: Examples, logits: Floats
) -> Iterator[tuple[Question, Floats, Bools, Floats]]:
    targets, weights = examples.targets[examples.validation] > 0, examples.weights[examples.validation]
    for question, columns, own in zip(questions, label_columns(questions).values(), weights.T, strict=True):
        if own.any():
            yield question, logits[own > 0, columns], targets[own > 0, columns], own[own > 0]
