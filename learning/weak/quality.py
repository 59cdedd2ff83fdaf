"""How much weak labels cover, how often they are right, and how well they separate."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.gold import Gold
from learning.weak import WeakLabels

SAMPLES = 12
CANDIDATES = 100
MAP_ROWS = 1200


def conflicting(weak: WeakLabels) -> Bools:
    """Rows on which two sources vote, and for no label in common."""
    votes = np.array(list(weak.sources.values()), bool).reshape(-1, *weak.chosen.shape)
    voters = votes.any(axis=2).sum(axis=0)
    return np.asarray((voters > 1) & (votes.sum(axis=0).max(axis=1) < voters))


class Coverage(NamedTuple):
    """All of a summary that takes a pass over the corpus. It holds for as long as the weak labels do."""

    covered: int
    conflicts: int
    by_source: dict[str, int]
    by_label: list[int]
    matches: list[Rows]
    """For each label, some of its rows."""
    conflicting: list[Rows]


def coverage(weak: WeakLabels) -> Coverage:
    conflicts, voted = conflicting(weak), np.any([weak.chosen & False, *weak.sources.values()], axis=0)
    return Coverage(
        int(weak.chosen.any(axis=1).sum()),
        int(conflicts.sum()),
        {name: int(votes.any(axis=1).sum()) for name, votes in weak.sources.items()},
        weak.chosen.sum(axis=0).tolist(),
        [_shuffled(np.flatnonzero(column)) for column in weak.chosen.T],
        [_shuffled(np.flatnonzero(conflicts & column)) for column in voted.T],
    )


def _shuffled(rows: Rows) -> Rows:
    """In one fixed order, so that an edit changes a sample only where it changes the matches."""
    return rows[np.argsort(rows.astype(np.uint32) * np.uint32(0x9E3779B1))[:CANDIDATES]]


def summarise(
    weak: WeakLabels,
    gold: Gold,
    column: int,
    may_show: Callable[[Rows], Bools],
    whole: Coverage | None = None,
) -> dict[str, Any]:
    """Counts for the question, and sample rows for the label in `column`. Ready for JSON."""
    from learning.evaluation import accuracy, macro_f1

    def against_gold(votes: Bools, covered: int) -> dict[str, int]:
        on_gold = votes[gold.rows]
        return {
            "covered": covered,
            "checked": int(on_gold.sum()),
            "right": int((on_gold & gold.chosen).sum()),
        }

    whole, on_gold = whole or coverage(weak), weak.chosen[gold.rows]
    wrong = gold.rows[on_gold[:, column] & ~gold.chosen[:, column]]
    figures = (each.sum(axis=0).tolist() for each in (on_gold, on_gold & gold.chosen, gold.chosen))
    samples = {
        "matches": whole.matches[column][~np.isin(whole.matches[column], wrong)],
        "wrong": _shuffled(wrong),
        "conflicts": whole.conflicting[column],
    }
    return {
        **against_gold(weak.chosen, whole.covered),
        "rows": len(weak.chosen),
        "conflicts": whole.conflicts,
        "gold": len(gold.rows),
        "accuracy": accuracy(gold.chosen, on_gold) if len(gold.rows) else None,
        "macro_f1": macro_f1(gold.chosen, on_gold),
        "sources": {name: against_gold(votes, whole.by_source[name]) for name, votes in weak.sources.items()},
        "labels": [
            dict(zip(("covered", "checked", "right", "gold"), counts, strict=True))
            for counts in zip(whole.by_label, *figures, strict=True)
        ],
        "samples": {name: rows[may_show(rows)][:SAMPLES].tolist() for name, rows in samples.items()},
    }


def layout(embeddings: Floats, chosen: Bools, candidates: Rows) -> dict[str, Any]:
    """A t-SNE map, from 0 to 1, of a sample of the rows with one weak label, and their silhouette score."""
    from sklearn.manifold import TSNE
    from sklearn.metrics import silhouette_score

    rows = np.random.default_rng(0).permutation(candidates[chosen[candidates].sum(axis=1) == 1])[:MAP_ROWS]
    labels, vectors = chosen[rows].argmax(axis=1), np.asarray(embeddings[rows], np.float32)
    if len(rows) < 5 or not 1 < len(set(labels.tolist())) < len(rows):
        return {"points": [], "silhouette": None}
    places = TSNE(perplexity=min(30, (len(rows) - 1) / 3), max_iter=500, random_state=0).fit_transform(
        vectors
    )
    places = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
    points = zip(labels.tolist(), *np.round(places.astype(float), 3).T.tolist(), strict=True)
    return {"points": list(points), "silhouette": float(silhouette_score(vectors, labels, metric="cosine"))}
