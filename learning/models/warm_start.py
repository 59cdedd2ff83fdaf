"""Whether a run can go on from an earlier run's weights."""

from collections.abc import Sequence
from pathlib import Path

from learning.codebook import Question
from learning.models.saved import MANIFEST, Manifest
from learning.models.settings import Recipe


def obstacle_to_warm_start(
    earlier: Path, name: str, questions: Sequence[Question], recipe: Recipe
) -> str | None:
    if not (earlier / MANIFEST).is_file():
        return "It started from scratch: the earlier model's files are gone."
    manifest = Manifest.read(earlier)
    pairs: dict[str, tuple[object, object]] = {
        "model": (manifest.name, name),
        "set of labels": (_labels(manifest.questions), _labels(questions)),
    }
    for setting in ("base", "layer", "history", "study"):
        pairs[f"{setting} setting"] = manifest.settings.get(setting), getattr(recipe, setting)
    differing = [what for what, (before, now) in pairs.items() if before != now]
    return f"It started from scratch: the earlier run had another {differing[0]}." if differing else None


def _labels(questions: Sequence[Question]) -> list[tuple[int, str, list[int]]]:
    """By id, since renaming a label changes nothing that was learnt."""
    return [(question.id, question.kind, [label.id for label in question.labels]) for question in questions]
