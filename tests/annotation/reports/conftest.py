from functools import partial
from itertools import count

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """A round is drawn afresh each time, and an interval may miss one time in twenty."""
    seeds = count()
    make = partial(lambda real, seed=None: real(next(seeds) if seed is None else seed), np.random.default_rng)
    monkeypatch.setattr(np.random, "default_rng", make)
