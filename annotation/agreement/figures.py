"""Agreement as the command and the API give it. Needs no database."""

from collections.abc import Sequence
from typing import Any

from analysis.agreement import agreement, label_agreement
from analysis.votes import Votes

MEASURES = {
    "aoa": ("Observed agreement", "The share of pairs of answers to an item that are the same (AOA)."),
    "cohen": (
        "Cohen's kappa",
        "Agreement beyond chance, given each person's own habits. 0 is chance, 1 is perfect.",
    ),
    "weighted_cohen": (
        "Weighted kappa",
        "Cohen's kappa with near misses on the scale counted as partly right.",
    ),
    "fleiss": ("Fleiss' kappa", "Agreement beyond chance, given how often the team uses each label."),
    "krippendorff": (
        "Krippendorff's alpha",
        "Beyond chance, for any pattern of gaps. 0.80 is firm, 0.67 tentative.",
    ),
    "gwet": ("Gwet's AC1", "Like kappa, but it does not collapse when one label dominates."),
}


def figures(votes: Votes, names: Sequence[str]) -> dict[str, Any]:
    per_label = {name: each.as_json() for name, each in zip(names, label_agreement(votes), strict=True)}
    return {"kind": votes.kind, **agreement(votes).as_json(), "labels": per_label}
