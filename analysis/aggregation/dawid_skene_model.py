"""Dawid and Skene's model: each person has a confusion matrix, and each unit a hidden true class.

The plain maximum-likelihood fit is overconfident, and worse than a vote on small data. So here:

- a person's matrix is shrunk toward the team's, scaled by that person's overall skill;
- a unit is judged by matrices counted without it, so that it cannot confirm itself;
- answers count for less where people err on the same units.
"""

import numpy as np

from analysis.aggregation.consensus import Ballot, Consensus, decide
from analysis.arrays import Floats, sum_by
from analysis.votes import Votes

# Each prior is worth this many answers.
ROW_PRIOR = 10.0
SKILL_PRIOR = 2.0
TEAM_PRIOR = 10.0
ASSUMED_ACCURACY = 0.7

MAX_ITERATIONS = 50
TOLERANCE = 1e-3


def dawid_skene(votes: Votes) -> Consensus:
    """Confidence is the probability that the label, or the whole label set, is right."""
    return decide(votes, _posterior, combine=np.multiply)


def _posterior(ballot: Ballot) -> Floats:
    posterior = ballot.vote_shares()
    if ballot.class_count < 2:
        return posterior
    sizes = np.bincount(ballot.units)
    for _ in range(MAX_ITERATIONS):
        # A lone answer says nothing about how reliable its author is.
        evidence = posterior * (sizes >= 2)
        previous, posterior = posterior, _softmax(_log_scores(ballot, evidence))
        if np.abs(posterior - previous).max() < TOLERANCE:
            break
    return posterior


def _softmax(log_scores: Floats) -> Floats:
    scores = np.exp(log_scores - log_scores.max(axis=0))
    shares: Floats = scores / scores.sum(axis=0)
    return shares


def _log_scores(ballot: Ballot, evidence: Floats) -> Floats:
    people, count = ballot.people, ballot.class_count
    cells = people * count + ballot.classes
    counts = np.stack([sum_by(cells, row[ballot.units], ballot.person_count * count) for row in evidence])
    counts = counts.reshape(count, ballot.person_count, count)
    prior = ROW_PRIOR * _expected_matrices(counts)
    scores = np.log(evidence.sum(axis=1, keepdims=True) - evidence + 1 / count * 2)
    for truth in range(count):
        own = evidence[truth][ballot.units]
        given = (counts[truth] + prior[truth]).ravel()[cells] - own
        total = (counts[truth].sum(axis=1) + ROW_PRIOR)[people] - own
        scores[truth] += sum_by(ballot.units, np.log(given / total))
    return scores


def _expected_matrices(counts: Floats) -> Floats:
    count = len(counts)
    diagonal = np.eye(count, dtype=bool)
    pooled = counts.sum(axis=1)
    accuracy = (np.trace(pooled) + TEAM_PRIOR * ASSUMED_ACCURACY) / (pooled.sum() + TEAM_PRIOR)
    wrong = np.where(diagonal, 0, pooled.sum(axis=0) + 1)
    base = np.where(diagonal, accuracy, (1 - accuracy) * wrong / wrong.sum(axis=1, keepdims=True))
    team = pooled + TEAM_PRIOR * base
    team /= team.sum(axis=1, keepdims=True)
    seen = counts.sum(axis=2)
    right, expected_right = np.einsum("kpk->p", counts), team.diagonal() @ seen
    total = seen.sum(axis=0)
    prior_right, prior_wrong = SKILL_PRIOR * 2 * accuracy, SKILL_PRIOR * 2 * (1 - accuracy)
    skill = (right + prior_right) / (total - right + prior_wrong)
    skill /= (expected_right + prior_right) / (total - expected_right + prior_wrong)
    matrices = team[:, None, :] * np.where(diagonal[:, None, :], skill[None, :, None], 1)
    return matrices / matrices.sum(axis=2, keepdims=True)
