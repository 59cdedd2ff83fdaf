"""Turns scores into probabilities, fitted on scores that the model gave to gold it had not seen."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, log_expit, log_softmax

from learning.arrays import Bools, Floats, softmax
from learning.codebook import Question

ASSUMED_SLOPE = 5.0
"""About right when scores are least-squares estimates of shares. It decides only while gold is scarce."""
LOG_SLOPE_BOUNDS = (-2.0, 5.0)


class Calibration(NamedTuple):
    slope: float
    offset: float | None = None
    """Only a sigmoid has one. Without it, the labels share a softmax."""

    def __call__(self, scores: Floats) -> Floats:
        logits = self.slope * scores
        shares = softmax(logits) if self.offset is None else expit(logits + self.offset)
        return np.asarray(shares, np.float32)


def fit_calibration(question: Question, held_out: Floats, chosen: Bools) -> Calibration:
    return (platt_scaling if question.kind == "multi" else temperature_scaling)(held_out, chosen)


def _slope_penalty(log_slope: float) -> float:
    return float((log_slope - np.log(ASSUMED_SLOPE)) ** 2)


def temperature_scaling(held_out: Floats, chosen: Bools) -> Calibration:
    """A softmax with one fitted slope (Guo et al., 2017), which leaves the order of labels as it is."""
    # As in Platt scaling, a few right answers in a row are not taken for certainty.
    targets = (len(chosen) * chosen + 1 / chosen.shape[1]) / (len(chosen) + 1)

    def loss(log_slope: float) -> float:
        log_shares = log_softmax(np.exp(log_slope) * held_out, axis=1)
        return _slope_penalty(log_slope) - float((targets * log_shares).sum())

    slope = float(np.exp(minimize_scalar(loss, bounds=LOG_SLOPE_BOUNDS, method="bounded").x))
    return Calibration(slope)


def platt_scaling(held_out: Floats, chosen: Bools) -> Calibration:
    """One sigmoid for all labels, since a rare label has too few examples to fit its own."""
    targets = (len(chosen) * chosen + 0.5 / chosen.shape[1]) / (len(chosen) + 1)

    def loss(parameters: Floats) -> float:
        logits = np.exp(parameters[0]) * held_out + parameters[1]
        likelihood = (targets * log_expit(logits) + (1 - targets) * log_expit(-logits)).sum()
        return _slope_penalty(parameters[0]) - float(likelihood)

    start = np.array([np.log(ASSUMED_SLOPE), 0.0])
    log_slope, offset = minimize(loss, start, bounds=[LOG_SLOPE_BOUNDS, (-50.0, 50.0)]).x.tolist()
    return Calibration(float(np.exp(log_slope)), offset)
