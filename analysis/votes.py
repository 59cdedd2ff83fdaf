"""One question's answers, in the form that every statistic here takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from analysis.arrays import Bools, Ints

Kind = Literal["single", "multi", "ordinal"]


@dataclass(frozen=True)
class Votes:
    """Answers in long form, at most one per unit and person.

    `units` and `people` hold any non-negative ids. `choices` index `sets`, the distinct label sets.
    Labels are positions on the whole declared scale of `label_count` labels.
    """

    units: Ints
    people: Ints
    choices: Ints
    sets: Sequence[tuple[int, ...]]
    label_count: int
    kind: Kind

    def __post_init__(self) -> None:
        for column in ("units", "people", "choices"):
            object.__setattr__(self, column, np.asarray(getattr(self, column), dtype=np.int64))
        if self.kind not in get_args(Kind):
            raise ValueError(f"The kind must be single, multi or ordinal, not {self.kind!r}.")
        if not len(self.units) == len(self.people) == len(self.choices):
            raise ValueError("Units, people and choices must have the same length.")
        if ((self.choices < 0) | (self.choices >= len(self.sets))).any():
            raise ValueError(f"Every choice must index one of the {len(self.sets)} label sets.")
        for labels in self.sets:
            if self.kind != "multi" and len(labels) != 1:
                raise ValueError(f"An answer to this question has exactly one label, not {labels}.")
            if not all(0 <= label < self.label_count for label in labels):
                raise ValueError(f"The answer {labels} is outside the scale of {self.label_count} labels.")

    @classmethod
    def from_answers(
        cls, answers: Iterable[tuple[int, int, tuple[int, ...]]], label_count: int, kind: Kind
    ) -> "Votes":
        """Read (unit, person, labels) rows. The last row of a repeated unit and person wins."""
        latest = {(unit, person): labels for unit, person, labels in answers}
        ordered = {labels: tuple(sorted(set(labels))) for labels in set(latest.values())}
        sets = sorted(set(ordered.values()))
        choice_of = {labels: choice for choice, labels in enumerate(sets)}
        units, people = np.array(list(latest), dtype=np.int64).reshape(-1, 2).T.copy()
        choices = np.array([choice_of[ordered[labels]] for labels in latest.values()], dtype=np.int64)
        return cls(units, people, choices, sets, label_count, kind)

    def where(self, mask: Bools) -> "Votes":
        """The answers for which the mask is true."""
        keep = np.asarray(mask, dtype=bool)
        return replace(self, units=self.units[keep], people=self.people[keep], choices=self.choices[keep])

    def membership(self) -> Bools:
        """For each label set and label, whether the set holds the label."""
        holds = np.zeros((len(self.sets), self.label_count), dtype=bool)
        rows = [row for row, labels in enumerate(self.sets) for _ in labels]
        holds[rows, [label for labels in self.sets for label in labels]] = True
        return holds

    def single_labels(self) -> Ints:
        """The label of each answer to a single-choice or ordinal question."""
        return np.array([label for (label,) in self.sets], dtype=np.int64)[self.choices]
