"""The learning curve, a forecast and stability. They take several refits, so they follow the model."""

from typing import Any

import numpy as np

from annotation.database import writing
from annotation.loop.learner import Learner
from annotation.loop.results import newest_fast
from annotation.models import TrainedModel
from learning import advice
from learning.codebook import Question
from learning.decision import decide

MORE_LABELS = 100
SMALLEST_STEP = 50
STABILITY_ROWS = 2000
FEWEST_TEST_ITEMS = 20


def assess(learner: Learner) -> None:
    model = newest_fast(learner.project)
    if model is None or model.assessment or not model.stands_on(learner.snapshot.provenance()):
        return
    found = {}
    for question in learner.snapshot.questions:
        if len(learner.snapshot.training[question.id].rows):
            found[question.id] = _assess(learner, question, model)
    with writing():
        TrainedModel.objects.filter(pk=model.pk).update(assessment=found)


def _assess(learner: Learner, question: Question, model: TrainedModel) -> dict[str, Any]:
    """Refits on earlier stages of the gold, so that every point is scored on today's test items."""
    from learning.evaluation import evaluate

    training, test = learner.snapshot.training[question.id], learner.snapshot.test[question.id]
    labels, rng = len(training.rows), np.random.default_rng(0)
    step = max(SMALLEST_STEP, labels // 20)
    sizes = advice.curve_sizes(labels, step)
    unlabelled = np.setdiff1d(np.flatnonzero(~learner.snapshot.trainable), test.rows)
    if len(unlabelled) < SMALLEST_STEP:
        unlabelled = np.setdiff1d(np.arange(learner.project.group_count), training.rows)
    curve, on_test, on_sample = [], [], {}
    for done, size in enumerate(sizes):
        learner.report("Drawing the learning curve", done, len(sizes))
        if TrainedModel.objects.filter(
            project=model.project, name=model.name, number__gt=model.number
        ).exists():
            return {}  # nobody will see the curve of a model that has been replaced
        fitted = learner.fit(question, size)
        on_test.append(decide(question, fitted.probabilities[test.rows]))
        on_sample[size] = decide(question, fitted.probabilities[unlabelled[:STABILITY_ROWS]])
        scored = (
            (test.chosen, on_test[-1])
            if len(test.rows)
            else (training.chosen[:size], decide(question, fitted.held_out))
        )
        curve.append({"labels": size, "macro_f1": evaluate(question, *scored, rng)["macro_f1"]})
    last_three = [on_sample[size] for size in (labels - 2 * step, labels - step, labels) if size in on_sample]
    can_forecast = len(test.rows) >= FEWEST_TEST_ITEMS
    return {
        "curve": curve,
        "step": step,
        "stability": advice.stability(last_three) if len(last_three) == 3 and len(unlabelled) else None,
        "forecast": advice.forecast(sizes, test.chosen, on_test, MORE_LABELS, rng) if can_forecast else None,
    }
