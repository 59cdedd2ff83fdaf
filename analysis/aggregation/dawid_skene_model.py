"""Dawid and Skene's model: each person has a confusion matrix, and each unit a hidden true class.

The plain maximum-likelihood fit is overconfident, and often worse than a vote on small data. So here:

- a person's matrix is shrunk toward one that depends only on their overall accuracy, and that
  accuracy toward the team's;
- a unit is judged by matrices counted without it, so that it cannot confirm itself;
- people whose skill the overlap cannot reveal share one matrix;
- confidence is lowered as far as people err on the same units.

Arrays of matrices are indexed by true class, person and answer.
"""

from dataclasses import replace

import numpy as np
from scipy.special import gammaln

from analysis.aggregation.consensus import Ballot, Consensus, decide
from analysis.arrays import Floats, Ints, sum_by
from analysis.panel import Panel, dot
from analysis.votes import Votes

# Each prior is worth this many answers. Where there is a weak and a strong one, the data choose.
ROW_PRIORS = (10.0, 50.0)
PERSON_PRIORS = (2.0, 50.0)
TEAM_PRIOR = 10.0
ASSUMED_ACCURACY = 0.7

MAX_ITERATIONS = 100
# The mean change in a unit's probabilities at which fitting stops.
TOLERANCE = 1e-4


def dawid_skene(votes: Votes) -> Consensus:
    """Confidence is the probability that the label, or the whole label set, is right."""
    return decide(replace(votes, people=_pool_unidentified(votes)), _posterior, combine=np.multiply)


def _pool_unidentified(votes: Votes) -> Ints:
    """Give one id to the people who have no link to three who all overlap.

    Two people's disagreements do not show which of them is wrong. Left apart, the fit drifts toward
    trusting one of them completely.
    """
    panel = Panel(votes)
    partners = panel.shared_units
    triangles: Floats = (partners @ partners).multiply(partners).sum(axis=1)
    identified = panel.person_ids[dot(partners, triangles) > 0]
    return np.where(np.isin(votes.people, identified), votes.people, -1)


def _posterior(ballot: Ballot) -> Floats:
    posterior = ballot.vote_shares()
    if ballot.class_count < 2:
        return posterior
    others = np.bincount(ballot.units) - 1
    for _ in range(MAX_ITERATIONS):
        # A lone answer says nothing about how reliable its author is.
        evidence = posterior * (others > 0)
        matrices = _smoothed_counts(ballot, evidence)
        log_scores = _held_out_log_scores(ballot, evidence, matrices)
        previous, posterior = posterior, _softmax(log_scores)
        if np.abs(posterior - previous).sum() < TOLERANCE * ballot.unit_count:
            break
    design_effect = 1 + others * _error_correlation(ballot, posterior, matrices, others)
    return _softmax(log_scores / design_effect)


def _softmax(log_scores: Floats) -> Floats:
    scores: Floats = np.exp(log_scores - log_scores.max(axis=0))
    scores /= scores.sum(axis=0)
    return scores


def _smoothed_counts(ballot: Ballot, evidence: Floats) -> Floats:
    shape = (ballot.class_count, ballot.person_count, ballot.class_count)
    counts = np.stack([sum_by(ballot.cells, row[ballot.units], shape[1] * shape[2]) for row in evidence])
    counts = counts.reshape(shape)
    right, answered = np.einsum("kpk->p", counts), counts.sum(axis=(0, 2))
    team_accuracy = (right.sum() + TEAM_PRIOR * ASSUMED_ACCURACY) / (answered.sum() + TEAM_PRIOR)
    records = np.column_stack([right, answered - right])
    records = _add_prior(records, np.array([team_accuracy, 1 - team_accuracy]), PERSON_PRIORS)
    accuracy = records[:, :1] / records.sum(axis=1, keepdims=True)
    correct = np.eye(ballot.class_count, dtype=bool)[:, None, :]
    # Mistakes are expected to fall on the other labels in proportion to their use.
    mistakes = np.where(correct, 0, counts.sum(axis=(0, 1)) + 1)
    mistakes /= mistakes.sum(axis=2, keepdims=True)
    return _add_prior(counts, np.where(correct, accuracy, (1 - accuracy) * mistakes), ROW_PRIORS)


def _add_prior(counts: Floats, shares: Floats, strengths: tuple[float, ...]) -> Floats:
    """Add to each row of counts the Dirichlet prior under which the rows are likeliest."""

    def log_likelihood(strength: float) -> float:
        cells = gammaln(counts + strength * shares) - gammaln(strength * shares)
        rows = gammaln(counts.sum(axis=-1) + strength) - gammaln(strength)
        return float(cells.sum() - rows.sum())

    return counts + max(strengths, key=log_likelihood) * shares


def _held_out_log_scores(ballot: Ballot, evidence: Floats, matrices: Floats) -> Floats:
    scores: Floats = np.log(evidence.sum(axis=1, keepdims=True) - evidence + 1)
    for truth, rows in enumerate(matrices):
        own = evidence[truth][ballot.units]
        likelihood = (rows.ravel()[ballot.cells] - own) / (rows.sum(axis=1)[ballot.people] - own)
        scores[truth] += sum_by(ballot.units, np.log(likelihood))
    return scores


def _error_correlation(ballot: Ballot, posterior: Floats, matrices: Floats, others: Ints) -> float:
    """How alike two people's errors on one unit are. The model assumes zero; hard units raise it."""
    covariance = variance = 0.0
    for truth, rows in enumerate(matrices):
        residuals = (ballot.classes == truth) - (rows[:, truth] / rows.sum(axis=1))[ballot.people]
        squares = sum_by(ballot.units, residuals**2)
        covariance += posterior[truth] @ (sum_by(ballot.units, residuals) ** 2 - squares)
        variance += posterior[truth] @ (squares * others)
    return max(covariance / variance, 0.0) if variance else 0.0
