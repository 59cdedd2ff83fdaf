"""How alike two rows are taken to be, by the model and by selection."""

import numpy as np

from learning.arrays import Floats

NOISE = 0.3
"""The ridge penalty. Fixed: actively chosen gold is hard, so tuning on it picks too large a value."""


def closeness(vectors: Floats, others: Floats) -> Floats:
    cosines = vectors @ others.T
    cosines -= 1
    return np.exp(cosines, out=cosines)
