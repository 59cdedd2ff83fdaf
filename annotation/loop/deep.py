"""Trains any model but the fast one, under a lock of its own, so that the fast one never waits for it."""

import hashlib
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from annotation.corpus.network import network_of
from annotation.database import writing
from annotation.errors import Refused
from annotation.jobs.actions import enqueue
from annotation.loop import results, shards, storage, training
from annotation.loop.handover import Rival
from annotation.loop.learner import Learner
from annotation.loop.scoring import Outcome, scored
from annotation.loop.snapshot import Snapshot, take_snapshot
from annotation.models import Job, Project, TrainedModel, Worker
from annotation.models.job import ACTIVE
from annotation.progress import Report
from learning import models
from learning.models import Epoch, Settings, Trained
from learning.models.names import WARM_STARTED

FEWEST_TO_FOLLOW = 150
"""With less gold, too little is held out for a deep model to show that it is better."""
NO_GOLD = "There is no gold to train on yet. Run a round, or import gold."
Note = Callable[..., None]
"""Told what a later attempt at the same run, or a page, should know."""


def follower_of(project: Project) -> str | None:
    if project.deep_model == "auto":
        return "transformer" if Worker.alive().filter(has_gpu=True).exists() else None
    return None if project.deep_model == "none" else project.deep_model


def _is_current(project: Project, name: str, snapshot: Snapshot) -> bool:
    newest = results.models_of(project).filter(name=name).exclude(saved="").last()
    return newest is not None and newest.stands_on(snapshot.provenance())


def request_follower(snapshot: Snapshot) -> None:
    """Batches that arrive before a run has read its gold are all served by that run."""
    project = snapshot.project
    name = follower_of(project)
    if name is None or snapshot.size < FEWEST_TO_FOLLOW or _is_current(project, name, snapshot):
        return
    with writing():
        waiting = project.jobs.filter(kind=Job.Kind.TRAIN, status__in=ACTIVE, stage="", cancelling=False)
        if not waiting.filter(arguments__model=name).exists():
            enqueue(project, Job.Kind.TRAIN, model=name, settings=project.deep_settings, follows=True)


def work(job: Job, report: Report) -> str:
    state = job.result or {}

    def note(**news: Any) -> None:
        state.update(news)
        with writing():
            Job.objects.filter(pk=job.pk).update(result=state)

    if "number" not in state:  # or else an earlier attempt was killed with only the handover left
        name, settings = job.arguments["model"], Settings(**job.arguments["settings"])
        train(job.project, name, settings, report, note, state.get("began_on"), job.arguments["follows"])
    else:
        training.refresh(job.project, report, reconsider=True)
    return f"It is model {state['number']}." if "number" in state else ""


def train(
    project: Project,
    name: str,
    settings: Settings,
    report: Report,
    note: Note = lambda **news: None,
    began_on: dict[str, Any] | None = None,
    follows: bool = False,
) -> TrainedModel:
    """`began_on` is the provenance of an attempt that was cut short."""
    with project.lock("deep"):
        learner = training.refresh(project, report)
        snapshot = learner.snapshot
        if follows and _is_current(project, name, snapshot):
            return results.models_of(project).filter(name=name).latest("number")
        # Annotators have gone on since, but the checkpoint is of the gold as it then stood.
        if began_on and began_on == snapshot.provenance() | {"gold_mark": began_on["gold_mark"]}:
            learner.snapshot = snapshot = take_snapshot(project, began_on["gold_mark"])
        if not snapshot.size:
            raise Refused(NO_GOLD)
        note(began_on=snapshot.provenance())
        model = _run(learner, name, settings, note, _fit_run(snapshot, name) if follows else None)
    training.refresh(project, report, reconsider=True)
    return results.models_of(project).get(pk=model.pk)


def _fit_run(snapshot: Snapshot, name: str) -> Rival | None:
    """The newest run of this model, if it can be built on."""
    newest = results.models_of(snapshot.project).filter(name=name).exclude(saved="").last()
    rival = newest and Rival(newest, snapshot)
    return rival if rival and rival.is_fit else None


def _run(learner: Learner, name: str, settings: Settings, note: Note, earlier: Rival | None) -> TrainedModel:
    project, snapshot = learner.project, learner.snapshot
    earlier = earlier if name in WARM_STARTED else None
    tuned = _fit_run(snapshot, "transformer") if name == "graph" else None
    folder, started, epochs_told = _working_folder(snapshot, name, settings), time.perf_counter(), 0
    is_shared = shards.is_worth_sharing(shards.shards_between(0, project.group_count))
    task = learner.task(
        network=network_of(project) if name == "graph" else None,
        base_model=project.folder / tuned.model.saved if tuned else None,
        score_saved=partial(shards.score_shared, project, folder, learner.report) if is_shared else None,
    )

    def watch(stage: str, done: int, total: int, epochs: Sequence[Epoch]) -> None:
        nonlocal epochs_told
        learner.report(stage, done, total)
        if len(epochs) != epochs_told:
            epochs_told = len(epochs)
            note(epochs=[epoch._asdict() for epoch in epochs])

    trained = models.train(
        name, task, settings, folder, watch, project.folder / earlier.model.saved if earlier else None
    )
    earlier = earlier if trained.warm_started else None
    learner.report("Saving the model", 0, 0)
    saved = storage.new_model_folder()
    trained.save(project.folder / saved)
    outcomes = [
        Outcome(each, trained.probabilities[each.id], trained.validation[each.id], trained.held_out[each.id])
        for each in task.questions
    ]
    built_on = {"warm_start": earlier, "posts_embedded_by": tuned}
    model = storage.new_run(
        TrainedModel,
        snapshot,
        _arrays(snapshot, trained, [rival for rival in built_on.values() if rival]),
        name=name,
        encoder=trained.settings.get("base") or learner.encoder.name,
        device=trained.device,
        seconds=time.perf_counter() - started,
        settings=trained.settings
        | {"untrained": list(trained.untrained)}
        | {role: rival.model.number for role, rival in built_on.items() if rival},
        epochs=[epoch._asdict() for epoch in trained.epochs],
        stopped=" ".join([trained.stopped, *trained.notes]),
        saved=saved,
        **scored(learner, outcomes, "validation"),
    )
    with writing():
        storage.add(model)
        note(number=model.number)
    storage.remove(folder)
    return model


def _working_folder(snapshot: Snapshot, name: str, settings: Settings) -> Path:
    """The same for the same run, which then resumes. Any other run's checkpoint is of no more use."""
    inputs = json.dumps([name, asdict(settings), snapshot.provenance(), snapshot.test_groups], sort_keys=True)
    folder = snapshot.project.folder / "training" / hashlib.sha256(inputs.encode()).hexdigest()[:32]
    folder.mkdir(parents=True, exist_ok=True)
    for other in set(folder.parent.iterdir()) - {folder}:
        storage.remove(other)
    return folder


def _arrays(snapshot: Snapshot, trained: Trained, built_on: Sequence[Rival]) -> dict[str, Any]:
    """`trained` flags the groups whose gold shaped its weights, and `known` all that lent it any label."""
    flags = partial(np.zeros, snapshot.project.group_count, bool)
    arrays: dict[str, Any] = {"known": flags(), "trained": flags()}
    if trained.settings.get("regime", "gold") != "gold":
        arrays["known"] |= snapshot.trainable
    for key, gold in snapshot.training.items():
        arrays["known"][gold.rows] = True
        arrays["trained"][np.setdiff1d(gold.rows, trained.validation[key].rows)] = True
        arrays[f"{key}.probabilities"] = trained.probabilities[key]
        arrays[f"{key}.held_rows"], arrays[f"{key}.held_out"] = (
            trained.validation[key].rows,
            trained.held_out[key],
        )
    for rival in built_on:
        for name in ("known", "trained"):
            arrays[name][: rival.model.group_count] |= rival.arrays[name]
    return arrays
