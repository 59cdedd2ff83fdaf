"""How much weak labels cover, how often they are right, and how well they separate."""

from typing import Any

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.gold import Gold
from learning.weak import WeakLabels

SAMPLES = 12
MAP_ROWS = 1200


def conflicting(weak: WeakLabels) -> Bools:
    """Rows on which two sources vote, and for no label in common."""
    votes = np.array(list(weak.sources.values()), bool).reshape(-1, *weak.chosen.shape)
    voters = votes.any(axis=2).sum(axis=0)
    return np.asarray((voters > 1) & (votes.sum(axis=0).max(axis=1) < voters))


def summarise(weak: WeakLabels, gold: Gold, column: int, showable: Bools) -> dict[str, Any]:
    """Counts for the question, and sample rows for the label in `column`. Ready for JSON."""
    from learning.evaluation import accuracy, macro_f1

    def against_gold(votes: Bools) -> dict[str, int]:
        on_gold = votes[gold.rows]
        right = int((on_gold & gold.chosen).sum())
        return {"covered": int(votes.any(axis=1).sum()), "checked": int(on_gold.sum()), "right": right}

    def sample(rows: Bools) -> list[int]:
        # One fixed order, so that an edit changes the sample only where it changes the matches.
        return list(order[(rows & showable)[order]][:SAMPLES].tolist())

    order = np.random.default_rng(0).permutation(len(showable))
    on_gold, conflicts = weak.chosen[gold.rows], conflicting(weak)
    wrong = np.zeros(len(showable), bool)
    wrong[gold.rows] = on_gold[:, column] & ~gold.chosen[:, column]
    voted = np.any([votes[:, column] for votes in weak.sources.values()], axis=0)
    figures = (weak.chosen, on_gold, on_gold & gold.chosen, gold.chosen)
    return {
        **against_gold(weak.chosen),
        "rows": len(showable),
        "conflicts": int(conflicts.sum()),
        "gold": len(gold.rows),
        "accuracy": accuracy(gold.chosen, on_gold) if len(gold.rows) else None,
        "macro_f1": macro_f1(gold.chosen, on_gold),
        "sources": {name: against_gold(votes) for name, votes in weak.sources.items()},
        "labels": [
            dict(zip(("covered", "checked", "right", "gold"), counts, strict=True))
            for counts in zip(*(each.sum(axis=0).tolist() for each in figures), strict=True)
        ],
        "samples": {
            "matches": sample(weak.chosen[:, column] & ~wrong),
            "wrong": sample(wrong),
            "conflicts": sample(conflicts & voted),
        },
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
