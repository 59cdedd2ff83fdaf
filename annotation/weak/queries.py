"""What the weak-label workbench shows. Test items never appear, so nobody tunes phrases on them."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from analysis.proportion import proportion
from annotation.access import Actor
from annotation.database import chunks
from annotation.errors import Refused
from annotation.folding import fold
from annotation.loop import results
from annotation.loop.learner import corpus_folder
from annotation.loop.snapshot import Snapshot, take_snapshot
from annotation.models import Item, Project
from annotation.rounds.blindness import hidden_items, note_seen
from learning.arrays import Floats, load_vectors
from learning.codebook import Label, Question
from learning.errors import LearningError
from learning.neighbours import load_neighbours
from learning.weak import WeakLabels
from learning.weak.quality import Coverage, coverage, summarise
from learning.weak.suggestions import similar_rows, suggest_keywords, suggest_phrases

SAMPLES_SHOWN = 6
MOST_GOLD_READ = 3000
SIMILAR_SHOWN = 20
MAP_SIZE = (640, 420)


def _items(project: Project, groups: list[int]) -> dict[int, Item]:
    leads = Item.of(project).filter(leads=True)
    return {item.group: item for some in chunks(groups) for item in leads.filter(group__in=some)}


@lru_cache(maxsize=32)
def _coverage(path: Path, question: int) -> Coverage:
    return coverage(results.weak_in(path, question))


def saved_state(actor: Actor, question: Question, label: Label) -> dict[str, Any]:
    """The stored weak labels' summary and suggestions. Empty while they are behind the codebook."""
    snapshot, stored = take_snapshot(actor.project), results.weak_labels(actor.project)
    if not (stored and stored.run.stands_on(snapshot.weak_inputs())):
        return {}
    weak, column = stored.by_question[question.id], question.labels.index(label)
    summary = summarise(
        weak,
        snapshot.training[question.id],
        column,
        snapshot.are_trainable,
        _coverage(stored.run.path, question.id),
    )
    return {"summary": summary, **_suggestions(actor, snapshot, question, column, weak)}


def _suggestions(
    actor: Actor, snapshot: Snapshot, question: Question, column: int, weak: WeakLabels
) -> dict[str, Any]:
    gold, label = snapshot.training[question.id], question.labels[column]
    if not len(gold.rows):
        return {}
    rows, has_label = gold.rows[-MOST_GOLD_READ:], gold.chosen[-MOST_GOLD_READ:, column]
    leads = Item.of(actor.project).filter(leads=True, group__in=rows.tolist())
    text_of = dict(leads.values_list("group", "text"))
    texts = [text_of[group] for group in rows.tolist()]
    hidden = list(hidden_items(actor).values_list("item__group", flat=True))
    missed = ~weak.chosen[rows, column] & ~np.isin(rows, hidden)
    taken = set(map(fold, (*label.keywords, *label.phrases)))
    keywords = suggest_keywords(texts, has_label, 20)
    phrases = suggest_phrases(texts, _vectors(actor.project, len(weak.chosen))[rows], has_label, missed, 4)
    return {
        "suggested_keywords": [each for each in keywords if each[0] not in taken][:10],
        "suggested_phrases": [phrase for phrase in phrases if fold(phrase) not in taken],
    }


def _vectors(project: Project, size: int) -> Floats:
    try:
        return load_vectors(corpus_folder(project), size)
    except LearningError as error:
        raise Refused("The texts are still being encoded.") from error


def presented(actor: Actor, question: Question, summary: dict[str, Any]) -> dict[str, Any]:
    """A summary with its intervals, and with items in place of row numbers."""

    def with_precision(counts: dict[str, int]) -> dict[str, Any]:
        return counts | {"precision": proportion(counts["right"], counts["checked"])}

    items = _items(actor.project, [group for groups in summary["samples"].values() for group in groups])
    hidden = set(hidden_items(actor))
    samples = {
        name: [items[group] for group in groups if items[group].pk not in hidden][:SAMPLES_SHOWN]
        for name, groups in summary["samples"].items()
    }
    note_seen(actor, [item.pk for shown in samples.values() for item in shown])
    return with_precision(summary) | {
        "share": summary["covered"] / summary["rows"],
        "chance": None if question.kind == "multi" else 1 / len(question.labels),
        "sources": [(name, with_precision(counts)) for name, counts in summary["sources"].items()],
        "labels": list(zip(question.labels, map(with_precision, summary["labels"]), strict=False)),
        "samples": samples,
    }


def map_marks(drawn: dict[str, Any], label: int) -> dict[str, Any]:
    """Pixel positions. The chosen label's points come last, to lie on top; a name stands amid its points."""
    width, height = MAP_SIZE
    places: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for column, x, y in drawn["points"]:
        places[column].append((round(60 + x * (width - 120)), round(16 + y * (height - 32))))
    clouds = [
        {
            "name": drawn["labels"][column][1],
            "is_chosen": drawn["labels"][column][0] == label,
            "points": points,
            "x": round(median(x for x, _ in points)),
            "y": round(median(y for _, y in points)),
        }
        for column, points in places.items()
    ]
    clouds.sort(key=lambda cloud: (not cloud["is_chosen"], -len(cloud["points"])))
    named: list[dict[str, Any]] = []
    for cloud in clouds:
        # A name that would print over a larger cloud's is left off.
        if all(
            abs(cloud["y"] - other["y"]) > 15
            or abs(cloud["x"] - other["x"]) > 3.6 * len(cloud["name"] + other["name"])
            for other in named
        ):
            named.append(cloud)
    return {"clouds": clouds[::-1], "named": named}


def similar_items(actor: Actor, item: Item) -> list[tuple[Item, float]]:
    weak = results.weak_labels(actor.project)
    size = max(weak.run.group_count if weak else 0, item.group + 1)
    neighbours = load_neighbours(corpus_folder(actor.project), size)
    groups, closeness = similar_rows(_vectors(actor.project, size), item.group, SIMILAR_SHOWN, neighbours)
    items = _items(actor.project, groups.tolist())
    return [
        (items[group], similarity)
        for group, similarity in zip(groups.tolist(), closeness.tolist(), strict=True)
        if items[group].text
    ]
