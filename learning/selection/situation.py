"""What a strategy may know when it picks rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from learning.arrays import Floats, Rows
from learning.codebook import Question
from learning.gold import Gold
from learning.weak import WeakLabels


@dataclass(frozen=True, eq=False)
class Situation:
    """The mappings are by question id, and may leave any question out."""

    vectors: Floats
    questions: Sequence[Question]
    probabilities: Mapping[int, Floats] = field(default_factory=dict)
    weak: Mapping[int, WeakLabels] = field(default_factory=dict)
    gold: Mapping[int, Gold] = field(default_factory=dict)
    """Training gold only."""

    def gold_counts(self, question: Question) -> Rows:
        return np.asarray(self.gold.get(question.id, Gold.empty(len(question.labels))).chosen.sum(axis=0))

    def modelled(self, rows: Rows) -> list[tuple[Question, Floats, Floats]]:
        """Each question with a model, its probabilities for these rows, and the chance that it is asked."""
        found: dict[int, tuple[Question, Floats, Floats]] = {}
        for question in self.questions:
            if question.id not in self.probabilities:
                continue
            asked: Floats = np.ones(len(rows))
            # A condition on a question with no model says nothing either way.
            for parent_id in question.when.keys() & found.keys():
                parent, probabilities, parent_asked = found[parent_id]
                chance = _chance(parent, probabilities, question.when[parent_id])
                asked = np.minimum(asked, parent_asked) * chance
            found[question.id] = question, self.probabilities[question.id][rows], asked
        return list(found.values())


def _chance(question: Question, probabilities: Floats, label_ids: Sequence[int]) -> Floats:
    """That the answer holds any of these labels."""
    wanted = probabilities[:, [label.id in label_ids for label in question.labels]]
    return np.asarray(1 - (1 - wanted).prod(axis=1) if question.kind == "multi" else wanted.sum(axis=1))
