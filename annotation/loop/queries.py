"""What the model page shows."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.proportion import proportion
from annotation.access import Actor
from annotation.agreement.confusion_table import confusion_table
from annotation.codebooks.choices import LabelSet
from annotation.codebooks.queries import codebook_of
from annotation.loop.results import assessment_for, deep_part, results_by_name
from annotation.models import Draw, Item, Job, Project, TrainedModel
from annotation.review import gold
from annotation.review.verdicts import NOT_ASKED, Source, Verdict
from annotation.rounds.blindness import hidden_items
from annotation.wording import count
from learning.codebook import Question

STABLE_KAPPA = 0.99
FEWEST_FOR_FLAT = 100
NEGLIGIBLE_GAIN = 0.01
ROC_CURVES_DRAWN = 4


def probe_of(actor: Actor, what: str) -> Job | None:
    return actor.project.jobs.filter(kind=Job.Kind.PROBE, member=actor.member, arguments__what=what).last()


@dataclass(frozen=True)
class Doubted:
    item: Item
    gold: Verdict
    predicted: LabelSet
    gold_names: list[str]
    predicted_names: list[str]


def doubted_gold(actor: Actor, model: TrainedModel, question: int) -> list[Doubted]:
    """Leaves out test items, gold that has changed since, and what a coordinator has already ruled on."""
    project, codebook = actor.project, codebook_of(actor.project)
    predicted = dict(model.results.get(str(question), {}).get("doubted", []))
    items = Item.of(project).filter(group__in=predicted, leads=True)
    items = items.exclude(id__in=hidden_items(actor)).exclude(id__in=gold.test_items(project))
    by_group = {item.group: item for item in items}
    standing = gold.standing(project, [item.pk for item in by_group.values()])
    found = []
    for item in (by_group[group] for group in predicted if group in by_group):
        verdict, labels = standing[item.pk].get(question, NOT_ASKED), codebook.resolve(predicted[item.group])
        if verdict.is_gold and verdict.id <= model.gold_mark and verdict.source != Source.ADJUDICATED:
            found.append(
                Doubted(item, verdict, labels, codebook.names(verdict.labels), codebook.names(labels))
            )
    return found


@dataclass(frozen=True)
class Sign:
    title: str
    is_met: bool
    detail: str


def _stable(assessment: dict[str, Any]) -> Sign:
    title, kappa = "Predictions have settled", assessment.get("stability")
    if kappa is None:
        return Sign(title, False, "There is too little gold to compare three successive models.")
    detail = f"The last three models, {assessment['step']:,} labels apart, agree at kappa {kappa:.2f}"
    return Sign(title, kappa >= STABLE_KAPPA, f"{detail}; {STABLE_KAPPA} counts as settled.")


def _flat(assessment: dict[str, Any], scores: dict[str, Any]) -> Sign:
    title, gain = "The test curve has flattened", (assessment.get("forecast") or {}).get("value")
    if scores["test_items"] < FEWEST_FOR_FLAT or gain is None:
        # On a few test items the interval is so wide that every curve lies within it.
        return Sign(
            title,
            False,
            f"Telling takes a curve and {FEWEST_FOR_FLAT} test items; there are {scores['test_items']:,}.",
        )
    half = next(point for point in assessment["curve"] if point["labels"] >= scores["training_items"] // 2)
    before, low = half["macro_f1"]["value"] or 0, scores["macro_f1"]["low"] or 0
    where = "within" if before >= low else "below"
    detail = f"With half the gold it scored {before:.2f}, {where} today's interval."
    return Sign(
        title,
        before >= low and gain < NEGLIGIBLE_GAIN,
        f"{detail} Flat also means gaining under {NEGLIGIBLE_GAIN} per 100 labels.",
    )


def _narrow(project: Project, question: Question) -> Sign:
    title = "Label shares are precise enough"
    drawn = Draw.of(project).filter(strategy__in=(Draw.Strategy.TEST, Draw.Strategy.IMPORTED_RANDOM))
    sample = list(
        gold.settled(project)
        .filter(question=question.id, item__in=drawn.values("item_id"))
        .values_list("labels", flat=True)
    )
    if not sample:
        return Sign(title, False, "No randomly drawn item has gold yet.")
    counts = Counter(label for packed in sample for label in codebook_of(project).read_set(packed))
    shares = (proportion(counts[label.id], len(sample)) for label in question.labels)
    widest = max(((share.high or 0) - (share.low or 0)) / 2 for share in shares)
    detail = f"On {count(len(sample), 'random item')}, the widest interval is ±{widest * 100:.0f} points"
    return Sign(
        title,
        widest <= project.wanted_margin,
        f"{detail}; Settings asks for ±{project.wanted_margin * 100:.0f}.",
    )


def _roc(names: list[str], curves: list[dict[str, Any]]) -> dict[str, Any]:
    areas = {name: curve["auc"]["value"] for name, curve in zip(names, curves, strict=False)}
    drawn = [(name, curve["points"]) for name, curve in zip(names, curves, strict=False) if curve["points"]]
    return {"areas": areas, "lines": sorted(drawn, key=lambda line: areas[line[0]])[:ROC_CURVES_DRAWN]}


def loss_lines(epochs: list[dict[str, Any]]) -> list[tuple[str, list[tuple[float, float]]]]:
    return [
        (name, [(epoch["number"], epoch[key]) for epoch in epochs if epoch[key] is not None])
        for name, key in (("Training", "training_loss"), ("Validation", "validation_loss"))
    ]


def model_report(actor: Actor, model: TrainedModel, question: Question) -> dict[str, Any] | None:
    """None if the question is newer than the model."""
    scores = results_by_name(model).get(question.name)
    if scores is None:
        return None
    assessment, analysis = (
        each.get(str(question.id), {}) for each in (assessment_for(model), model.analysis)
    )
    signs = [_stable(assessment), _flat(assessment, scores), _narrow(actor.project, question)]
    calibration = [
        {"stated": round(each["stated"] * 100), "right": proportion(each["right"], each["items"]).as_json()}
        for each in scores["calibration"]["bins"]
    ]
    return {
        "score": scores,
        "assessment": assessment,
        "signs": signs,
        "signs_met": sum(sign.is_met for sign in signs),
        "calibration": calibration,
        "matrix": scores["confusion"]
        and confusion_table(np.array(scores["confusion"]), list(scores["labels"])),
        "doubted": doubted_gold(actor, model, question.id) if model.in_use or model.is_deep else [],
        "roc": _roc(list(scores["labels"]), analysis.get("roc", [])),
        "length": analysis.get("length_effect"),
        "deep": deep_part(model),
        "deep_weight": model.deep_weight(question.id),
    }
