"""What every aggregation method returns, and the step from class probabilities to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analysis.arrays import Bools, Floats, Ints, renumber
from analysis.votes import Votes

TIE_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Consensus:
    """One entry per answered unit, in order of id.

    A tie goes to the first label on the scale or, where several labels may apply, leaves the label out.
    """

    units: Ints
    labels: list[tuple[int, ...]]
    confidence: Floats
    tied: Bools


@dataclass(frozen=True)
class Ballot:
    """One choice among classes per answer. Units and people are numbered from zero."""

    units: Ints
    people: Ints
    classes: Ints
    unit_count: int
    person_count: int
    class_count: int

    @cached_property
    def cells(self) -> Ints:
        """Each answer's place in a flattened table of people by classes."""
        return self.people * self.class_count + self.classes

    def vote_shares(self) -> Floats:
        """Classes by units."""
        shape = (self.class_count, self.unit_count)
        cells = self.classes * self.unit_count + self.units
        counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        shares: Floats = counts / np.maximum(counts.sum(axis=0), 1)
        return shares


def decide(votes: Votes, method: Callable[[Ballot], Floats], combine: np.ufunc) -> Consensus:
    """Apply a method that scores classes by units. `combine` joins the confidences of a label set."""
    unit_ids, units = renumber(votes.units)
    person_ids, people = renumber(votes.people)
    confidence, tied = np.ones(len(unit_ids)), np.zeros(len(unit_ids), dtype=bool)
    if not len(unit_ids):
        return Consensus(unit_ids, [], confidence, tied)

    def winners(classes: Ints, class_count: int) -> tuple[Ints, Floats, Bools]:
        scores = method(Ballot(units, people, classes, len(unit_ids), len(person_ids), class_count))
        best = scores.max(axis=0)
        leading = scores >= best - TIE_TOLERANCE
        return leading.argmax(axis=0), best, leading.sum(axis=0) > 1

    if votes.kind != "multi":
        chosen, confidence, tied = winners(votes.single_labels(), votes.label_count)
        return Consensus(unit_ids, [(label,) for label in chosen.tolist()], confidence, tied)

    labels: list[tuple[int, ...]] = [()] * len(unit_ids)
    for label, in_set in enumerate(votes.membership().T):
        applies, label_confidence, label_tied = winners(in_set[votes.choices].astype(np.int64), 2)
        confidence = combine(confidence, label_confidence)
        tied |= label_tied
        for unit in np.flatnonzero(applies).tolist():
            labels[unit] += (label,)
    return Consensus(unit_ids, labels, confidence, tied)
