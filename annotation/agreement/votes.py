"""A project's answers, as the votes that statistics take."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models import IntegerField, QuerySet
from django.db.models.functions import Coalesce

from analysis.votes import Votes
from annotation.codebooks.choices import unpack
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.queries import codebook_of
from annotation.database import select
from annotation.models import Answer, Draw, Project, Round
from annotation.models.draw import RANDOM_STRATEGIES, UNCERTAIN_STRATEGIES
from annotation.rounds.answers import given_answers
from learning.codebook import Question

EARLIER_LABEL = 0  # stands for a person in validation agreement; no member has this id
RECENT_ANSWERS = 5000

_ORIGINS = """
    SELECT a.id, r.number, d.strategy FROM annotation_round r
    JOIN annotation_assignment a ON a.round_id = r.id JOIN annotation_draw d ON d.id = a.draw_id
    WHERE r.project_id = %(project)s AND a.state <> 'open'
"""


@dataclass
class AnswerTable:
    """Answers and their revisions in order, as columns. `packed` indexes `distinct`."""

    project: Project
    items: np.ndarray
    people: np.ndarray
    assignments: np.ndarray
    packed: np.ndarray
    distinct: list[str]

    @classmethod
    def of(
        cls, project: Project, rows: Iterable[tuple[int, int, int, str]], hidden: Collection[int]
    ) -> "AnswerTable":
        codes: dict[str, int] = {}
        numbers = [(*row[:3], codes.setdefault(row[3], len(codes))) for row in rows if row[0] not in hidden]
        items, people, assignments, packed = np.array(numbers, np.int64).reshape(-1, 4).T
        return cls(project, items, people, assignments, packed, list(codes))

    @cached_property
    def _origins(self) -> tuple[np.ndarray, np.ndarray]:
        origins = {
            turn: (number, how) for turn, number, how in select(_ORIGINS, {"project": self.project.pk})
        }
        each = [origins.get(turn, (0, "")) for turn in self.assignments.tolist()]
        return np.array([number for number, _ in each], np.int64), np.array([how for _, how in each], str)

    @property
    def rounds(self) -> np.ndarray:
        """Each answer's round number; 0 if it was imported."""
        return self._origins[0]

    def drawn(self, how: str) -> np.ndarray:
        return np.isin(self._origins[1], RANDOM_STRATEGIES if how == "random" else UNCERTAIN_STRATEGIES)

    def votes(self, question: Question, mask: np.ndarray | None = None) -> Votes:
        """Each person's latest answer among the masked ones."""
        codebook = codebook_of(self.project)
        sets, choice_of = _label_sets(codebook, question, self.distinct)
        rows = (np.arange(len(self.items)) if mask is None else np.flatnonzero(mask))[::-1]
        pairs = self.items[rows] * (self.people.max(initial=0) + 1) + self.people[rows]
        rows = rows[np.unique(pairs, return_index=True)[1]]
        rows = rows[choice_of[self.packed[rows]] >= 0]
        scale = len(codebook.scale(question))
        return Votes(
            self.items[rows], self.people[rows], choice_of[self.packed[rows]], sets, scale, question.kind
        )


def _label_sets(
    codebook: Codebook, question: Question, distinct: list[str]
) -> tuple[list[tuple[int, ...]], np.ndarray]:
    position = {label.id: index for index, label in enumerate(codebook.scale(question))}
    sets: dict[tuple[int, ...], int] = {}
    choice_of = np.full(len(distinct), -1)
    for code, packed in enumerate(distinct):
        if (labels := unpack(packed).get(question.id)) is not None:
            choice_of[code] = sets.setdefault(
                tuple(sorted(position[label] for label in codebook.resolve(labels))), len(sets)
            )
    return list(sets), choice_of


def _rows(answers: QuerySet[Answer]) -> Iterable[tuple[int, int, int, str]]:
    return answers.annotate(turn=Coalesce("assignment_id", 0, output_field=IntegerField())).values_list(
        "item_id", "member_id", "turn", "labels"
    )


def independent_answers(project: Project, hidden: Collection[int] = ()) -> AnswerTable:
    return AnswerTable.of(project, _rows(given_answers(project).filter(independent=True)), hidden)


def validation_answers(project: Project, hidden: Collection[int] = ()) -> AnswerTable:
    """Validators' answers, and beside them the label that they had in view."""
    shown = Draw.objects.filter(round__project=project, round__kind=Round.Kind.VALIDATION).order_by("id")
    earlier = [(item, EARLIER_LABEL, 0, labels) for item, labels in shown.values_list("item_id", "reference")]
    validating = given_answers(project).filter(assignment__round__kind=Round.Kind.VALIDATION)
    return AnswerTable.of(project, [*earlier, *_rows(validating)] if earlier else [], hidden)


def recent_answers(project: Project, hidden: Collection[int]) -> tuple[AnswerTable, bool]:
    """All independent answers to the items answered last, and whether that is every answer there is."""
    items = list(Answer.of(project).order_by("-id").values_list("item_id", flat=True)[:RECENT_ANSWERS])
    answers = given_answers(project, set(items)).filter(independent=True)
    return AnswerTable.of(project, _rows(answers), hidden), len(items) < RECENT_ANSWERS
