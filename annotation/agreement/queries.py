from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from analysis.agreement import agreement, confusion, pair_agreement, person_agreement
from analysis.proportion import proportion
from analysis.votes import Votes
from annotation.access import READERS, Actor
from annotation.agreement.confusion_table import confusion_table
from annotation.agreement.figures import figures
from annotation.agreement.votes import AnswerTable, independent_answers, validation_answers
from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import Answer, Assignment, Gold, Round
from annotation.review import gold
from annotation.rounds.blindness import hidden_items
from annotation.rounds.qualification import check_record
from annotation.rounds.queries import marks_by_member, median_seconds
from annotation.wording import listing
from learning.codebook import Question

SUBSETS = {"random": "Randomly drawn items", "uncertain": "Items the model was unsure of"}
MOST_PEOPLE_IN_MAP = 20


class AgreementView:
    """Agreement as one person may see it: without the items that are still open to them."""

    def __init__(self, actor: Actor, round_number: int | None = None) -> None:
        actor.require(READERS)
        self.project = actor.project
        self.codebook = codebook_of(self.project)
        self.hidden = set(hidden_items(actor))
        self.answers = independent_answers(self.project, self.hidden)
        self.round_number = round_number

    @cached_property
    def validating(self) -> AnswerTable:
        return validation_answers(self.project, self.hidden)

    def mask(self, answers: AnswerTable) -> np.ndarray:
        if self.round_number is None:
            return np.ones(len(answers.items), bool)
        # Among validation answers, those with no round are the earlier labels.
        earlier = (answers.rounds == 0) & (answers is not self.answers)
        return np.asarray((answers.rounds == self.round_number) | earlier)

    def votes(self, question: Question) -> Votes:
        return self.answers.votes(question, self.mask(self.answers))

    def names(self, question: Question) -> list[str]:
        return [label.name for label in self.codebook.scale(question)]

    def as_json(self, order: Sequence[str] = (), only: str = "") -> dict[str, Any]:
        if (
            self.round_number is not None
            and not self.project.rounds.filter(number=self.round_number).exists()
        ):
            raise Refused(f"There is no round {self.round_number}.")
        questions = [self.codebook.question_named(only)] if only else self.codebook.asked
        ordered = [
            q
            for q in questions
            if order and q.kind != "multi" and set(map(fold, self.names(q))) <= set(map(fold, order))
        ]
        if order and not ordered:
            raise Refused(
                f"--order must list every label of a question, such as: {listing(self.names(questions[0]))}."
            )
        return {
            "questions": {q.name: self.question_json(q, order if q in ordered else ()) for q in questions}
        }

    def question_json(self, question: Question, order: Sequence[str] = ()) -> dict[str, Any]:
        votes, names = self.votes(question), self.names(question)
        if order:
            positions = [list(map(fold, order)).index(fold(name)) for name in names]
            sets = [(positions[label],) for (label,) in votes.sets]
            votes, names = replace(votes, sets=sets, label_count=len(order), kind="ordinal"), list(order)
        found = figures(votes, names)
        for subset in SUBSETS:
            part = agreement(
                self.answers.votes(question, self.mask(self.answers) & self.answers.drawn(subset))
            )
            if part.items:
                found[subset] = part.as_json()
        validating = self.validating.votes(question, self.mask(self.validating))
        validation = figures(validating, self.names(question))
        return found | {"validation": validation} if validation["items"] else found

    def trend(self, question: Question) -> list[dict[str, Any]]:
        rounds = self.answers.rounds
        points = []
        for number in np.unique(rounds[rounds > 0]).tolist():
            found = agreement(self.answers.votes(question, rounds == number))
            if found.items:
                points.append({"round": number, **found.as_json()})
        return points

    def pairs(self, votes: Votes) -> dict[str, Any]:
        """A heat map of the people with the most answers."""
        people, answers = np.unique(votes.people, return_counts=True)
        busiest = people[np.argsort(-answers, kind="stable")[:MOST_PEOPLE_IN_MAP]]
        members = list(self.project.members.filter(pk__in=busiest.tolist()).order_by("name"))
        cells = {}
        for pair in pair_agreement(votes.where(np.isin(votes.people, busiest))):
            cells[pair.first, pair.second] = cells[pair.second, pair.first] = pair
        rows = [(member, [cells.get((member.pk, other.pk)) for other in members]) for member in members]
        return {"members": members, "rows": rows, "left_out": len(people) - len(members)}

    def matrix(self, question: Question, votes: Votes) -> dict[str, Any]:
        return confusion_table(confusion(votes), self.codebook.scale(question))

    def people(self, question: Question, votes: Votes) -> list[dict[str, Any]]:
        project = self.project
        with_others = person_agreement(votes)
        position = {label.id: index for index, label in enumerate(self.codebook.scale(question))}
        # Gold that is one person's answer would only agree with itself.
        checked = gold.settled(project).filter(question=question.id).exclude(source=Gold.Source.SINGLE)

        @cache
        def positions(packed: str) -> tuple[int, ...]:
            return tuple(sorted(position[label] for label in self.codebook.read_set(packed)))

        truth = {item: positions(labels) for item, labels in checked.values_list("item_id", "labels")}
        hits: dict[int, list[bool]] = {person: [] for person in votes.people.tolist()}
        for item, person, choice in zip(
            votes.units.tolist(), votes.people.tolist(), votes.choices.tolist(), strict=True
        ):
            if item in truth:
                hits[person].append(votes.sets[choice] == truth[item])
        rounds = project.rounds.filter(kind=Round.Kind.LABEL)
        rounds = rounds.filter(number=self.round_number) if self.round_number else rounds
        marks = marks_by_member(Assignment.objects.filter(round__in=rounds.filter(check_share__gt=0)))
        pass_mark = (
            rounds.filter(check_share__gt=0).order_by("number").values_list("pass_mark", flat=True).last()
            or 0
        )
        seconds = median_seconds(Answer.objects.filter(assignment__round__in=rounds))
        answers = Counter(votes.people.tolist())
        people = []
        for member in project.members.order_by("name"):
            if member.pk in hits:
                checks, drifts = check_record(marks.get(member.pk, []), pass_mark)
                people.append(
                    {
                        "member": member,
                        "answers": answers[member.pk],
                        "others": with_others.get(member.pk),
                        "gold": proportion(sum(hits[member.pk]), len(hits[member.pk])),
                        "checks": checks,
                        "drifts": drifts,
                        "seconds": seconds.get(member.pk),
                    }
                )
        return people
