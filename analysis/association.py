"""Pearson's chi-square between two questions, on a weighted and clustered sample (Rao and Scott, 1981)."""

from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.sparse import csr_array

from analysis.arrays import Floats, Ints, renumber, sum_by

LEAST_EXPECTED = 1
LEAST_MEAN_EXPECTED = 5


class Association(NamedTuple):
    chi_square: float
    degrees: int
    p: float
    cramers_v: float
    effective_size: float
    shape: tuple[int, int]
    """Of the table that was tested, once rare labels were merged."""


def associate(first: Ints, second: Ints, mass: Floats, clusters: Ints) -> Association | None:
    """One entry for each text: its two labels, its weight and its author. None if there is too little."""
    if not len(mass):
        return None
    mass = mass / mass.sum()
    size = 1 / (mass @ mass)
    labels = [renumber(first)[1], renumber(second)[1]]
    while True:
        margins = [sum_by(each, mass) for each in labels]
        if min(map(len, margins)) < 2:
            return None
        expected = np.outer(*margins)
        if size * expected.min() >= LEAST_EXPECTED and size * expected.mean() >= LEAST_MEAN_EXPECTED:
            break
        side = min((0, 1), key=lambda each: (len(margins[each]) == 2, margins[each].min()))
        rarest, next_rarest = np.argsort(margins[side], kind="stable")[:2]
        labels[side] = renumber(np.where(labels[side] == rarest, next_rarest, labels[side]))[1]

    cells = labels[0] * expected.shape[1] + labels[1]
    table = sum_by(cells, mass, expected.size).reshape(expected.shape)
    distance = float(((table - expected) ** 2 / expected).sum())
    size /= _clustering_effect(cells, margins, mass, renumber(clusters)[1])
    degrees = (len(margins[0]) - 1) * (len(margins[1]) - 1)
    p = float(stats.chi2.sf(size * distance, degrees))
    strength = float(np.sqrt(distance / (min(expected.shape) - 1)))
    return Association(size * distance, degrees, p, strength, size, (len(margins[0]), len(margins[1])))


def _clustering_effect(cells: Ints, margins: list[Floats], mass: Floats, clusters: Ints) -> float:
    """How much more the statistic varies because texts of one author are alike."""
    scores = np.kron(*((np.eye(len(margin)) - margin) / np.sqrt(margin) for margin in margins))
    centred = scores - sum_by(cells, mass, len(scores)) @ scores
    products = centred @ centred.T
    held = csr_array((mass, (clusters, cells)), (clusters.max() + 1, len(scores)))
    alone = mass**2 @ products.diagonal()[cells]
    together = ((held.T @ held).toarray() * products).sum()
    # Centring takes more variance from a few large clusters than from single texts.
    shares = sum_by(clusters, mass)
    correction = (1 - mass @ mass) / max(1 - float(shares @ shares), 1e-9)
    return max(float(correction * together / alone), 1.0) if alone > 0 else 1.0
