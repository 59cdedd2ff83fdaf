"""k-means on unit vectors, in numpy: the web process draws rounds and must start quickly."""

import numpy as np

from learning.arrays import Floats, unit_rows

ITERATIONS = 10


def cluster_centres(vectors: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Spherical k-means from a k-means++ start (Arthur and Vassilvitskii, 2007)."""
    centres = _distant_rows(vectors, count, rng)
    for _ in range(ITERATIONS):
        membership = np.zeros((count, len(vectors)), vectors.dtype)
        membership[(vectors @ centres.T).argmax(axis=1), np.arange(len(vectors))] = 1
        centres = np.where(membership.any(axis=1, keepdims=True), unit_rows(membership @ vectors), centres)
    return centres


def _distant_rows(vectors: Floats, count: int, rng: np.random.Generator) -> Floats:
    rows = []
    distances = np.full(len(vectors), 2.0)
    for _ in range(count):
        odds = np.maximum(distances, 1e-9)
        rows.append(rng.choice(len(vectors), p=odds / odds.sum()))
        distances = np.minimum(distances, 1 - vectors @ vectors[rows[-1]])
    return vectors[rows]
