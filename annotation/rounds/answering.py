"""Stores an answer, and with it all that follows: the item's gold, and the end of the round."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404

from annotation.codebooks.choices import Choices, pack, unpack
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.queries import codebook_of
from annotation.database import IS_SQLITE, execute, insert, select
from annotation.errors import Refused
from annotation.models import Answer, Assignment, Draw, Project, Round
from annotation.models.draw import KNOWN_STRATEGIES
from annotation.review import gold
from annotation.review.verdicts import judge
from annotation.rounds import qualification
from annotation.rounds.settling import Drawn, Given, counted, finish_full, settle

State = Assignment.State
LONGEST_COMMENT = 5000


@dataclass(frozen=True)
class Submission:
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    skipped: bool = False
    doubt: bool = False
    comment: str = ""
    seconds: float | None = None
    codebook_version: int | None = None
    """The version whose names `labels` uses. An answer that waited offline may be older than a rename."""


class Turn(NamedTuple):
    """An assignment, with all that storing its answer needs to know."""

    state: str
    informed: bool
    correct: bool | None
    member: int
    item: int
    waiting: bool
    asks_extra_opinion: bool
    others_waiting: bool
    has_gold: bool
    is_erased: bool
    round: int
    draw: Drawn
    project: Project


_TURN = """
    SELECT a.state, a.informed, a.correct, a.member_id, d.item_id, d.waiting,
        r.extra_opinion,
        EXISTS (SELECT 1 FROM annotation_draw o WHERE o.round_id = r.id AND o.waiting AND o.id <> d.id),
        EXISTS (SELECT 1 FROM annotation_gold g WHERE g.item_id = d.item_id),
        EXISTS (SELECT 1 FROM annotation_erasure x WHERE x.item_id = d.item_id),
        r.id, d.id, d.wanted, d.got_extra_opinion, d.strategy, d.reference, r.kind, r.gold_mark,
        p.id, p.uid, p.codebook_version, p.last_batch
    FROM annotation_assignment a
    JOIN annotation_member m ON m.id = a.member_id
    JOIN annotation_draw d ON d.id = a.draw_id
    JOIN annotation_round r ON r.id = a.round_id
    JOIN annotation_project p ON p.id = r.project_id
    WHERE a.id = %(assignment)s AND m.user_id = %(user)s AND m.role IN ('annotator', 'coordinator')
        AND p.deleted_at IS NULL
"""

# The ids are one parameter, so that SQLite compiles the statement once.
_AMONG_DRAWS = "IN (SELECT value FROM json_each(%(draws)s))" if IS_SQLITE else "= ANY(%(draws)s)"
_ANSWERS = f"""
    SELECT a.draw_id, a.id, a.state, n.labels, n.doubt, n.comment, n.revision, n.independent
    FROM annotation_assignment a JOIN annotation_answer n ON n.assignment_id = a.id
    WHERE a.draw_id {_AMONG_DRAWS} ORDER BY n.id
"""


def given_on(draws: Sequence[int]) -> dict[int, dict[int, Given]]:
    """By draw, then assignment."""
    found: dict[int, dict[int, Given]] = {draw: {} for draw in draws}
    for draw, assignment, *answer in select(
        _ANSWERS, {"draws": json.dumps(draws) if IS_SQLITE else list(draws)}
    ):
        found[draw][assignment] = Given._make(answer)
    return found


def _turn(user: int, assignment: int) -> Turn:
    rows = select(_TURN, {"user": user, "assignment": assignment}) if assignment < 2**63 else []
    if not rows:
        raise Http404("There is no such assignment of yours.")
    *own, project, uid, version, last_batch = rows[0]
    partial_project = Project(id=project, uid=UUID(str(uid)), codebook_version=version, last_batch=last_batch)
    return Turn._make((*own[:11], Drawn._make(own[11:]), partial_project))


def store(user: int, assignment: int, submission: Submission) -> dict[str, Any]:
    """Call inside a transaction."""
    turn = _turn(user, assignment)
    if len(submission.comment) > LONGEST_COMMENT:
        raise Refused(f"A comment can be at most {LONGEST_COMMENT:,} characters.")
    if turn.is_erased:
        submission = replace(submission, comment="")
    version = submission.codebook_version or turn.project.codebook_version
    choices = {} if submission.skipped else codebook_of(turn.project, version).read_choices(submission.labels)
    codebook = codebook_of(turn.project)
    answers = given_on([turn.draw.id])[turn.draw.id]
    before = answers.get(assignment)
    is_known = turn.draw.strategy in KNOWN_STRATEGIES
    given = Given(_state(turn, submission, answers), pack(choices), submission.doubt, submission.comment)

    correct = turn.correct
    if before and given[:4] == before[:4]:
        given = before
    else:
        given = given._replace(revision=before.revision + 1 if before else 1, independent=not turn.informed)
        answers[assignment] = given
        _append(turn, assignment, given, submission, version)
        if is_known and correct is None and (choices or turn.draw.kind == Round.Kind.QUALIFICATION):
            correct = _matches(codebook, choices, unpack(turn.draw.reference))
        execute(
            "UPDATE annotation_assignment SET state = %(state)s, correct = %(correct)s WHERE id = %(id)s",
            {"state": given.state, "correct": correct, "id": assignment},
        )
        if turn.draw.kind == Round.Kind.QUALIFICATION:
            qualification.grade(turn.round, turn.member)
        elif not (is_known or turn.is_erased):
            _move_on(turn, codebook, list(answers.values()))

    receipt = {"id": assignment, "revision": given.revision, "extra": given.state == State.EXTRA}
    if turn.draw.kind == Round.Kind.QUALIFICATION:
        return receipt | {
            "feedback": {"correct": bool(correct), "labels": codebook.named(unpack(turn.draw.reference))}
        }
    return receipt


def _state(turn: Turn, submission: Submission, answers: Mapping[int, Given]) -> str:
    if submission.skipped:
        return State.SKIPPED.value
    if turn.state in (State.ANSWERED, State.EXTRA):
        return turn.state
    if turn.draw.strategy in KNOWN_STRATEGIES:
        return State.ANSWERED.value
    # Whoever skipped an item may then have read its answers, and so cannot take a blind place.
    has_looked = turn.state == State.SKIPPED and turn.informed and not turn.draw.reference
    is_full = len(counted(answers.values())) >= turn.draw.wanted
    return (State.EXTRA if is_full or has_looked else State.ANSWERED).value


def _append(turn: Turn, assignment: int, given: Given, submission: Submission, version: int) -> None:
    row = {
        "project_id": turn.project.pk,
        "item_id": turn.item,
        "member_id": turn.member,
        "assignment_id": assignment,
        "revision": given.revision,
        "labels": given.labels,
        "codebook_version": version,
        "skipped": submission.skipped,
        "doubt": submission.doubt,
        "comment": submission.comment,
        "seconds": submission.seconds,
        "independent": given.independent,
        "extra": given.state == State.EXTRA,
        "known": turn.draw.strategy in KNOWN_STRATEGIES,
    }
    insert(Answer, list(row), [tuple(row.values())])


def _matches(codebook: Codebook, choices: Choices, key: Choices) -> bool:
    """Leaves out questions whose right answer has been retired, which nobody can give."""
    answered, right = codebook.resolve_choices(choices), codebook.resolve_choices(key)
    return all(
        answered.get(question.id) == right[question.id]
        for question in codebook.asked
        if question.id in right and not any(codebook.labels[label].retired for label in right[question.id])
    )


def _move_on(turn: Turn, codebook: Codebook, answers: list[Given]) -> None:
    if turn.waiting:
        counting = [unpack(answer.labels) for answer in counted(answers)]
        if len(counting) < turn.draw.wanted:
            return
        may_ask_again = turn.asks_extra_opinion and not turn.draw.got_extra_opinion
        if may_ask_again and any(verdict.is_disputed for verdict in judge(codebook, counting, 1).values()):
            Draw.objects.filter(pk=turn.draw.id).update(wanted=turn.draw.wanted + 1, got_extra_opinion=True)
            return
        execute("UPDATE annotation_draw SET waiting = FALSE WHERE id = %(id)s", {"id": turn.draw.id})
    standing = gold.standing(turn.project, [turn.item])[turn.item] if turn.has_gold else {}
    decider = turn.member if turn.draw.kind == Round.Kind.FINAL else None
    gold.append(
        turn.project, [(turn.item, settle(codebook, turn.draw, answers, standing))], decided_by_id=decider
    )
    if turn.waiting and not turn.others_waiting:
        finish_full(Round.objects.select_related("project").get(pk=turn.round))
