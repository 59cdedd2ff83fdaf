"""A blend of the fast model and a deep one, saved as one folder that holds both."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from learning.arrays import Floats
from learning.models import fast, load
from learning.models.comparison import blend
from learning.models.saved import Manifest, Scorer
from learning.models.task import Task


def save(task: Task, deep: Path, weights: Mapping[int, float], folder: Path) -> None:
    """`weights` gives the share of the saved model `deep`, by question id."""
    fast.save(task, folder / "fast")
    shutil.copytree(deep, folder / "deep")
    Manifest("blend", task.questions, {"weights": dict(weights)}).write(folder)


def restore(folder: Path, manifest: Manifest) -> Scorer:
    parts = load(folder / "fast"), load(folder / "deep")
    weights = {int(key): weight for key, weight in manifest.settings["weights"].items()}

    def score(texts: Sequence[str]) -> Floats:
        by_fast, by_deep = (
            dict(zip((each.id for each in part.questions), part.predict_proba(texts).values(), strict=True))
            for part in parts
        )
        return np.hstack(
            [
                blend(own, by_deep[key], weights[key]) if key in weights else own
                for key, own in by_fast.items()
            ]
        )

    return score
