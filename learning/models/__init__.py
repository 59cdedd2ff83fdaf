"""Every classifier behind one interface. A model's libraries are imported only when it is used."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from learning.models.names import NEURAL
from learning.models.settings import Settings, check
from learning.models.task import Epoch, Task, Trained, Watch

if TYPE_CHECKING:
    from types import ModuleType

    from learning.models.saved import Model

__all__ = ["Epoch", "Settings", "Task", "Trained", "Watch", "check", "load", "train"]


def train(
    name: str,
    task: Task,
    settings: Settings,
    folder: Path,
    watch: Watch | None = None,
    warm_start: Path | None = None,
) -> Trained:
    """`folder` holds the run's checkpoint, so the same call after a crash resumes."""
    check(name, settings)
    watch = watch or (lambda *progress: None)
    watch("Preparing", 0, 1, [])
    trained: Trained = _implementation(name).train(name, task, settings, folder, watch, warm_start)
    return trained


def load(folder_or_zip: Path | str) -> Model:
    from learning.models.saved import open_model

    return open_model(Path(folder_or_zip), lambda name: _implementation(name).restore)


def _implementation(name: str) -> ModuleType:
    """A module with `restore` and, unless it is the blend's, `train`."""
    module = "neural.run" if name in NEURAL else name if name in ("fast", "blend") else "baselines"
    return import_module(f"{__name__}.{module}")
