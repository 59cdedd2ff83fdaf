"""Splits long work between workers. Whoever locks a shard's file does that shard."""

import threading
import uuid
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from filelock import Timeout

from annotation.database import writing
from annotation.jobs.actions import end, enqueue
from annotation.models import Item, Job, Project, Worker
from annotation.progress import Report, silent
from learning import encoders
from learning.arrays import Floats, load_arrays, save_arrays
from learning.embeddings import SHARD_ROWS, fingerprints, shard_path, stored_shard
from learning.models import load

# Two threads of one process would only share its cores.
_turn = threading.Lock()


def texts_of(project: Project, shard: int, groups: int) -> list[str]:
    within = {"group__gte": shard * SHARD_ROWS, "group__lt": min((shard + 1) * SHARD_ROWS, groups)}
    return list(
        Item.of(project).filter(leads=True, **within).order_by("group").values_list("text", flat=True)
    )


def _encoder(project: Project, groups: int) -> Callable[[int], object]:
    encoder = encoders.load_encoder(project.encoder)

    def encode(shard: int) -> None:
        texts, folder = texts_of(project, shard, groups), project.folder / "corpus/embeddings"
        stored_shard(folder, shard, texts, fingerprints(texts, encoder), encoder, lambda done, total: None)

    return encode


def _scorer(project: Project, groups: int, folder: str) -> Callable[[int], object]:
    place = project.folder / folder
    model = load(place / "model")

    def score(shard: int) -> None:
        if not shard_path(place, shard).exists():
            found = model.predict_proba(texts_of(project, shard, groups))
            save_arrays(
                shard_path(place, shard), **{str(each.id): found[each.name] for each in model.questions}
            )

    return score


def score_shared(
    project: Project, folder: Path, report: Report, save: Callable[[Path], None]
) -> dict[int, Floats]:
    """The corpus's probabilities by question id, from the model that `save` writes. `folder` is the run's."""
    place, shards = folder / uuid.uuid4().hex, shards_between(0, project.group_count)
    save(place / "model")
    share(
        project,
        "Scoring",
        shards,
        report,
        groups=project.group_count,
        folder=str(place.relative_to(project.folder)),
    )
    parts = [load_arrays(shard_path(place, shard)) for shard in shards]
    return {int(question): np.concatenate([part[question] for part in parts]) for question in parts[0]}


WORK: dict[str, Callable[..., Callable[[int], object]]] = {"Encoding texts": _encoder, "Scoring": _scorer}
"""By stage. Each gives a function that does one shard, and is quick on one that is done."""


def share(project: Project, stage: str, shards: range, report: Report, **given: Any) -> None:
    """Returns when every shard is done. It does them all if no other worker joins in."""
    work: dict[str, Any] = {"stage": stage, "shards": [shards.start, shards.stop], "given": given}
    with writing():
        jobs = [enqueue(project, Job.Kind.SHARDS, **work) for _ in Worker.alive()]
    try:
        do = WORK[stage](project, **given)
        for shard in _take_free(project, stage, shards, do, report):
            with project.lock(f"shards/{stage}-{shard}"):
                do(shard)
    finally:
        with writing():
            for job in Job.objects.filter(pk__in=[job.pk for job in jobs], status=Job.Status.QUEUED):
                end(job, Job.Status.DONE)
            Job.objects.filter(pk__in=[job.pk for job in jobs], status=Job.Status.RUNNING).update(
                cancelling=True
            )


def join_in(job: Job, report: Report = silent) -> str:
    stage, shards = job.arguments["stage"], range(*job.arguments["shards"])
    report(stage, 0, 0)  # ends it here if the work is over
    _take_free(job.project, stage, shards, WORK[stage](job.project, **job.arguments["given"]), report)
    return ""


def _take_free(
    project: Project, stage: str, shards: range, do: Callable[[int], object], report: Report
) -> Sequence[int]:
    """Returns those that someone else was at."""
    taken = []
    for done, shard in enumerate(shards):
        report(stage, done * SHARD_ROWS, len(shards) * SHARD_ROWS)
        try:
            with _turn, project.lock(f"shards/{stage}-{shard}").acquire(timeout=0):
                do(shard)
        except Timeout:
            taken.append(shard)
    return taken


def is_worth_sharing(shards: range) -> bool:
    return len(shards) > 1 and Worker.alive().count() > 1


def shards_between(first: int, groups: int) -> range:
    return range(first // SHARD_ROWS, -(-groups // SHARD_ROWS))
