"""How each item was drawn, for the gold export."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Exists, OuterRef

from annotation.models import Assignment, Draw, Project
from annotation.models.draw import KNOWN_STRATEGIES
from learning.sampling import RandomDraw, inclusion_probabilities

Strategy = Draw.Strategy


def draws_by_item(project: Project) -> dict[int, tuple[Any, ...]]:
    """Cells for DRAW_COLUMNS, from each item's first random draw, which estimates need, or else its first."""
    taken_up = Assignment.objects.filter(draw=OuterRef("pk")).exclude(state=Assignment.State.OPEN)
    draws = Draw.of(project).exclude(strategy__in=(*KNOWN_STRATEGIES, Strategy.RECHECK)).order_by("id")
    rows = list(
        draws.annotate(is_taken_up=Exists(taken_up)).values_list(
            *("item_id", "item__group", "round__number", "strategy", "model__number", "probability"),
            *("corpus_items", "corpus_groups", "is_taken_up"),
            named=True,
        )
    )
    # An item that nobody got to goes back to the pool. Only a test item stays in its sample.
    kept = [row for row in rows if row.is_taken_up or not row.round__number or row.strategy == Strategy.TEST]
    drawn, reached = (Counter((row.strategy, row.round__number) for row in each) for each in (rows, kept))
    samples: dict[str, dict[int, RandomDraw]] = defaultdict(dict)
    for row in kept:
        if row.strategy in (Strategy.TEST, Strategy.RANDOM):
            key = row.strategy, row.round__number
            chance = row.probability * reached[key] / drawn[key]
            samples[row.strategy][row.item_id] = RandomDraw(
                row.round__number, row.item__group, chance, row.corpus_groups
            )
    overall = {
        item: probability
        for sample in samples.values()
        for item, probability in zip(sample, inclusion_probabilities(list(sample.values())), strict=True)
    }
    found: dict[int, tuple[Any, ...]] = {}
    for row in sorted(kept, key=lambda row: row.probability is None):
        inclusion = overall.get(row.item_id, row.probability) if row.round__number else row.probability
        cells = (
            row.round__number,
            row.strategy,
            row.model__number,
            inclusion,
            row.probability,
            row.corpus_items,
        )
        found.setdefault(row.item_id, cells)
    return found
