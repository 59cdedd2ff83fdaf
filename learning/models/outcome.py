"""From a model's logits for the corpus to the result of its run."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from learning.arrays import Floats
from learning.calibration import Calibration
from learning.gold import Gold
from learning.models.saved import Manifest
from learning.models.task import Trained
from learning.models.validation import calibrate_logits, label_columns

NEVER = -20.0


def calibrated_outcome(
    manifest: Manifest,
    logits: Floats,
    validation: Mapping[int, Gold],
    stopped: str,
    write: Callable[[Path, Manifest], None],
) -> Trained:
    """`write` saves the model, with the manifest, in a folder that exists."""
    calibrations, notes = {}, []
    for question, columns in zip(manifest.questions, label_columns(manifest.questions).values(), strict=True):
        gold = validation[question.id]
        calibrations[question.id] = calibrate_logits(question, logits[gold.rows, columns], gold.chosen)
        if question.id in manifest.untrained:
            calibrations[question.id] = Calibration(0.0, NEVER if question.kind == "multi" else None)
            notes.append(f"The question '{question.name}' has no gold to train on, so it is not answered.")
    calibrated = replace(manifest, calibrations=calibrations)

    def save(folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        write(folder, calibrated)

    probabilities = calibrated.probabilities(logits)
    held_out = {key: probabilities[key][gold.rows] for key, gold in validation.items()}
    settings, untrained = dict(manifest.settings), tuple(manifest.untrained)
    return Trained(
        probabilities, validation, held_out, stopped, settings, save, untrained=untrained, notes=tuple(notes)
    )
