"""The rules by which answers become gold or a dispute. Needs no database."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from annotation.codebooks.choices import Choices, LabelSet
from annotation.codebooks.codebook import Codebook
from annotation.models import Gold

State, Source, Cause = Gold.State, Gold.Source, Gold.Cause
DECIDED = (Source.ADJUDICATED, Source.AGGREGATED)
UNFINISHED = (Cause.INCOMPLETE, Cause.SKIPPED)


class Verdict(NamedTuple):
    """A gold row, as far as these rules care."""

    state: str
    labels: LabelSet = ()
    source: str = ""
    cause: str = ""
    answers: int = 0
    draw: int | None = None
    claims: str = ""
    id: int = 0

    @property
    def is_gold(self) -> bool:
        return self.state == State.GOLD

    @property
    def is_disputed(self) -> bool:
        return self.state == State.DISPUTED


Verdicts = Mapping[int, Verdict]
"""By question id."""

NOT_ASKED = Verdict(State.NONE)


def dispute(cause: str, label_sets: Iterable[LabelSet], answers: int = 0) -> Verdict:
    labels = tuple(sorted({label for labels in label_sets for label in labels}))
    return Verdict(State.DISPUTED, labels, cause=cause, answers=answers)


def gold_choices(verdicts: Verdicts) -> Choices:
    return {question: verdict.labels for question, verdict in verdicts.items() if verdict.is_gold}


def judge(
    codebook: Codebook, answers: Sequence[Choices], wanted: int, doubt: bool = False
) -> dict[int, Verdict]:
    verdicts: dict[int, Verdict] = {}
    for question in codebook.asked:
        given = [codebook.resolve(answer[question.id]) for answer in answers if question.id in answer]
        if not given:
            continue
        upstream = next((verdicts[q] for q in question.when if verdicts.get(q, NOT_ASKED).is_disputed), None)
        if doubt:
            verdict = dispute(Cause.DOUBT, given, len(given))
        elif len(set(given)) > 1:
            verdict = dispute(Cause.DISAGREEMENT, given, len(given))
        elif upstream:
            verdict = dispute(upstream.cause, given, len(given))
        elif len(given) < wanted:
            verdict = dispute(Cause.INCOMPLETE, given, len(given))
        else:
            source = Source.UNANIMOUS if len(given) > 1 else Source.SINGLE
            verdict = Verdict(State.GOLD, given[0], source, answers=len(given))
        verdicts[question.id] = verdict
    return verdicts


def as_validated(verdicts: Verdicts) -> dict[int, Verdict]:
    return {
        question: verdict._replace(source=Source.VALIDATED) if verdict.source == Source.UNANIMOUS else verdict
        for question, verdict in verdicts.items()
    }


def judge_validation(
    codebook: Codebook, answers: Sequence[Choices], earlier: Choices, doubt: bool
) -> dict[int, Verdict]:
    return as_validated(judge(codebook, [earlier, *answers], 1, doubt))


def judge_final(codebook: Codebook, answer: Choices, earlier: Choices, doubt: bool) -> dict[int, Verdict]:
    def source(question: int, verdict: Verdict) -> str:
        kept = question in earlier and codebook.resolve(earlier[question]) == verdict.labels
        return Source.VALIDATED if kept else Source.ADJUDICATED

    return {
        question: verdict._replace(source=source(question, verdict)) if verdict.is_gold else verdict
        for question, verdict in judge(codebook, [answer], 1, doubt).items()
    }


def unanswered(codebook: Codebook, standing: Verdicts) -> dict[int, Verdict]:
    asked = (question.id for question in codebook.asked if not question.when)
    return {
        question: dispute(Cause.SKIPPED, [standing.get(question, NOT_ASKED).labels]) for question in asked
    }


def is_ruling(verdict: Verdict) -> bool:
    return verdict.source in DECIDED or verdict.state == State.ASIDE


def reconcile(
    standing: Verdicts,
    fresh: Verdicts,
    gives_way: Callable[[Verdict], bool],
    is_final: Callable[[Verdict], bool],
) -> dict[int, Verdict]:
    """Of the verdicts that answers give, those that take effect.

    What stands either gives way, is final, or holds until answers object to it, which sends it to review.
    """
    accepted = {}
    for question, verdict in fresh.items():
        before = standing.get(question, NOT_ASKED)
        objects = verdict.cause == Cause.DOUBT or (verdict.answers and verdict.labels != before.labels)
        if before.state == State.NONE or gives_way(before):
            accepted[question] = verdict
        elif before.is_gold and objects and not is_final(before):
            cause = Cause.DOUBT if verdict.cause == Cause.DOUBT else Cause.CONFLICT
            accepted[question] = dispute(cause, [before.labels, verdict.labels], verdict.answers)
    return accepted


def news(codebook: Codebook, standing: Verdicts, fresh: Verdicts) -> dict[int, Verdict]:
    """The rows to store: what differs from what stands, and an end to questions that no longer apply."""
    after = {**standing, **fresh}
    ruled_out: set[int] = set()
    for question in codebook.asked:
        for parent, wanted in question.when.items():
            above = after.get(parent, NOT_ASKED)
            if parent in ruled_out or (above.is_gold and set(above.labels).isdisjoint(wanted)):
                ruled_out.add(question.id)
                after[question.id] = NOT_ASKED

    def is_new(verdict: Verdict, before: Verdict) -> bool:
        return verdict[:5] != before[:5] or verdict.claims not in ("", before.claims)

    return {q: verdict for q, verdict in after.items() if is_new(verdict, standing.get(q, NOT_ASKED))}
