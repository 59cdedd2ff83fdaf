"""Stores runs, and prunes the files of old ones."""

import shutil
import time
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.db.models import Max

from annotation.database import writing
from annotation.loop.results import SomeRun, deep_part
from annotation.loop.snapshot import Snapshot
from annotation.models import Project, TrainedModel, WeakLabelling
from annotation.models.run import BLEND, FAST
from learning.arrays import save_arrays

QUICK_RUNS_KEPT = 3
DEEP_RUNS_KEPT = 6
STRAY_SECONDS = 24 * 3600


def new_run(kind: type[SomeRun], snapshot: Snapshot, arrays: Mapping[str, Any], **details: Any) -> SomeRun:
    """Writes the arrays. The row is not saved yet."""
    file = f"runs/{uuid.uuid4().hex}.npz"
    save_arrays(snapshot.project.folder / file, **arrays)
    return kind(
        project=snapshot.project, file=file, trained_on=snapshot.size, **snapshot.provenance(), **details
    )


def new_model_folder() -> str:
    return f"models/{uuid.uuid4().hex}"


def add(model: TrainedModel) -> None:
    """Call inside a transaction."""
    last = TrainedModel.objects.filter(project=model.project).aggregate(last=Max("number"))["last"]
    model.number = (last or 0) + 1
    model.save()


def take_into_use(model: TrainedModel) -> None:
    """Call inside a transaction."""
    TrainedModel.objects.filter(project=model.project, in_use=True).update(in_use=False)
    TrainedModel.objects.filter(pk=model.pk).update(in_use=True)


def prune(project: Project) -> None:
    """Rows stay, with their scores. So do the files of what is in use, and of each kind's newest model."""
    models = TrainedModel.objects.filter(project=project).exclude(file="").order_by("-number")
    stored = list(models.only("project", "number", "name", "in_use", "settings", "file", "saved"))
    quick = [model for model in stored if model.name in (FAST, BLEND)]
    deep = [model for model in stored if model.is_deep]
    in_use = [model for model in stored if model.in_use]
    kept = {*quick[:QUICK_RUNS_KEPT], *deep[:DEEP_RUNS_KEPT], *in_use, *map(deep_part, in_use)}
    kept |= set({model.name: model for model in reversed(stored)}.values())
    dropped = [model for model in stored if model not in kept]
    weak = list(WeakLabelling.objects.filter(project=project).order_by("-id").values_list("file", flat=True))
    if dropped:
        with writing():
            models.filter(pk__in=[model.pk for model in dropped]).update(file="", saved="")
    wanted = {
        *weak[:QUICK_RUNS_KEPT],
        *(name for model in kept if model for name in (model.file, model.saved)),
    }
    known = {*weak, *(name for model in dropped for name in (model.file, model.saved))}
    for path in (*project.folder.glob("runs/*.npz"), *project.folder.glob("models/*")):
        name = path.relative_to(project.folder).as_posix()
        # A file that no row names may be about to get one.
        if name not in wanted and (name in known or path.stat().st_mtime < time.time() - STRAY_SECONDS):
            remove(path)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
