"""Decides how much a deep model takes over from the fast one. No test item has a say in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from annotation.codebooks.queries import codebook_of
from annotation.loop import results
from annotation.loop.learner import Learner
from annotation.loop.scoring import Outcome, scored
from annotation.loop.snapshot import Snapshot
from annotation.loop.storage import new_run
from annotation.models import TrainedModel
from annotation.models.run import BLEND, FAST
from learning.arrays import Bools, Floats, Rows, load_arrays


def _label_ids(snapshot: Snapshot, version: int) -> dict[int, list[int]]:
    asked = codebook_of(snapshot.project, version).asked
    return {question.id: [label.id for label in question.labels] for question in asked}


@dataclass
class Rival:
    """A deep model, as it stands to today's gold."""

    model: TrainedModel
    snapshot: Snapshot

    @cached_property
    def arrays(self) -> dict[str, Any]:
        return load_arrays(self.model.path)

    @cached_property
    def questions(self) -> set[int]:
        """Those that it learnt, with the labels that they have today."""
        now, then = (
            _label_ids(self.snapshot, run.codebook_version) for run in (self.snapshot.project, self.model)
        )
        return {
            key for key in now if now[key] == then.get(key) and key not in self.model.settings["untrained"]
        }

    @property
    def is_fit(self) -> bool:
        """Gold that it learnt from may since have been imported as test gold."""
        if not (self.model.saved and self.model.has_arrays and self.questions):
            return False
        tests = np.array(self.snapshot.test_groups, np.int64)
        return not self.arrays["known"][tests[tests < self.model.group_count]].any()

    def never_trained_on(self, rows: Rows) -> Bools:
        """Its validation gold, and gold that came later."""
        flags: Bools = rows < self.model.group_count
        flags[flags] = ~self.arrays["trained"][rows[flags]]
        return flags

    def held_out(self, question: int, rows: Rows) -> Floats:
        probabilities = self.arrays[f"{question}.probabilities"][rows]
        _, here, there = np.intersect1d(rows, self.arrays[f"{question}.held_rows"], return_indices=True)
        probabilities[here] = self.arrays[f"{question}.held_out"][there]
        return np.asarray(probabilities)


def _rivals(snapshot: Snapshot) -> list[Rival]:
    """The newest model of each kind, and the one that has a say now."""
    deep = results.models_of(snapshot.project).exclude(name__in=(FAST, BLEND)).exclude(saved="")
    in_use = results.in_use(snapshot.project)
    models = {
        *{model.name: model for model in deep.order_by("number")}.values(),
        in_use and results.deep_part(in_use),
    }
    rivals = (Rival(model, snapshot) for model in models if model)
    return sorted((rival for rival in rivals if rival.is_fit), key=lambda rival: -rival.model.number)


def _weights(rival: Rival, fast: Sequence[Outcome]) -> dict[int, float]:
    from learning.models.comparison import blend_weight

    weights = {}
    for question, _, gold, held_out in fast:
        fair = rival.never_trained_on(gold.rows)
        if question.id in rival.questions:
            deep = rival.held_out(question.id, gold.rows[fair])
            weights[question.id] = blend_weight(question, gold.chosen[fair], held_out[fair], deep)
    return {question: weight for question, weight in weights.items() if weight}


def _blended_held_out(rival: Rival, weight: float, fast: Outcome, fair: Bools) -> Floats:
    from learning.models.comparison import blend

    if not weight:
        return fast.held_out[fair]
    return blend(fast.held_out[fair], rival.held_out(fast.question.id, fast.unseen.rows[fair]), weight)


def successor(learner: Learner, fast: Sequence[Outcome]) -> TrainedModel | None:
    """The deep model or the new, unsaved blend that does better than the fast model, if one does."""
    from learning.models.comparison import blend

    snapshot = learner.snapshot
    helpful = [(rival, weights) for rival in _rivals(snapshot) if (weights := _weights(rival, fast))]
    if not helpful:
        return None

    def error(rival: Rival, weights: dict[int, float]) -> float:
        total = 0.0
        for outcome in fast:
            fair = np.all([other.never_trained_on(outcome.unseen.rows) for other, _ in helpful], axis=0)
            blended = _blended_held_out(rival, weights.get(outcome.question.id, 0), outcome, fair)
            total += float(np.square(blended - outcome.unseen.chosen[fair]).sum())
        return total

    rival, weights = min(helpful, key=lambda each: error(*each))
    deep = rival.model
    if list(weights.values()) == [1] * len(fast) and deep.stands_on(snapshot.provenance()):
        return deep
    outcomes = []
    for outcome in fast:
        question, probabilities = outcome.question, outcome.probabilities.copy()
        if weight := weights.get(question.id, 0):
            # Items imported since the deep model ran have the fast one's probabilities.
            covered = probabilities[: deep.group_count]
            covered[:] = blend(covered, rival.arrays[f"{question.id}.probabilities"], weight)
        fair = rival.never_trained_on(outcome.unseen.rows) | (not weight)
        held_out = _blended_held_out(rival, weight, outcome, fair)
        outcomes.append(Outcome(question, probabilities, outcome.unseen.only(fair), held_out))
    return new_run(
        TrainedModel,
        snapshot,
        {f"{each.question.id}.probabilities": each.probabilities for each in outcomes},
        name=BLEND,
        encoder=learner.encoder.name,
        device=deep.device,
        seconds=0,
        settings={"deep": deep.number, "weights": {str(key): weight for key, weight in weights.items()}},
        **scored(learner, outcomes, "validation"),
    )
