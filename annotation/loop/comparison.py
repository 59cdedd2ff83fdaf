"""Runs side by side, on the items that all of them were scored on."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from annotation.codebooks.choices import as_matrix
from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.loop.snapshot import Snapshot, take_snapshot
from annotation.models import Project, TrainedModel
from learning.codebook import Question

MOST_COMPARED = 24


def _pooled(models: Sequence[TrainedModel]) -> list[list[TrainedModel]]:
    """Runs that differ only in their seed count as one."""
    sides: dict[str, list[TrainedModel]] = {}
    for model in models:
        settings = {name: value for name, value in model.settings.items() if name != "seed"}
        inputs = [model.name, settings, model.gold_mark, model.last_batch, model.codebook_version]
        sides.setdefault(json.dumps(inputs, sort_keys=True), []).append(model)
    return list(sides.values())


def compare(project: Project, models: Sequence[TrainedModel]) -> dict[str, Any]:
    """Each later side is tested against the first."""
    if not 2 <= len(set(models)) <= MOST_COMPARED:
        raise Refused(f"Choose from 2 to {MOST_COMPARED} models to compare.")
    sides, snapshot = _pooled(list(dict.fromkeys(models))), take_snapshot(project)
    return {
        "sides": [{"name": side[0].name, "numbers": [model.number for model in side]} for side in sides],
        "questions": {each.name: _on_question(snapshot, each, sides) for each in codebook_of(project).asked},
    }


def _on_question(snapshot: Snapshot, question: Question, sides: list[list[TrainedModel]]) -> dict[str, Any]:
    from learning.evaluation import evaluate
    from learning.models.comparison import MEASURES, paired_test

    codebook, rng = codebook_of(snapshot.project), np.random.default_rng(0)
    is_tested, key = len(snapshot.test[question.id].rows) > 0, str(question.id)

    def guesses_of(model: TrainedModel) -> dict[str, str]:
        # Gold that a model was tuned on may since have been imported as test gold.
        is_fair = not is_tested or model.results.get(key, {}).get("method") == "test"
        return dict(model.analysis.get(key, {}).get("guesses", {})) if is_fair else {}

    guesses = {model: guesses_of(model) for side in sides for model in side}
    gold = (snapshot.test if is_tested else snapshot.training)[question.id]
    gold = gold.only(
        np.array([all(str(row) in each for each in guesses.values()) for row in gold.rows], bool)
    )
    predicted = [
        [
            as_matrix(question, [codebook.read_set(guesses[model][str(row)]) for row in gold.rows])
            for model in side
        ]
        for side in sides
    ]
    scores = []
    for place, runs in enumerate(predicted):
        each = [evaluate(question, gold.chosen, run, rng) for run in runs]
        means = {measure: _mean([run[measure] for run in each]) for measure in MEASURES}
        difference = paired_test(question, gold.chosen, runs, predicted[0], rng) if place else None
        scores.append(means | {"difference": difference})
    return {"items": len(gold.rows), "method": "test" if is_tested else "validation", "scores": scores}


def _mean(estimates: list[dict[str, Any]]) -> dict[str, Any]:
    """Over seeds. The interval spans those of all the runs."""
    if any(each["value"] is None for each in estimates):
        return next(each for each in estimates if each["value"] is None)
    return {
        "value": float(np.mean([each["value"] for each in estimates])),
        "low": min(each["low"] for each in estimates),
        "high": max(each["high"] for each in estimates),
    }
