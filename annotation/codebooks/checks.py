"""What every codebook must satisfy, however it was written."""

from collections import Counter
from collections.abc import Callable, Iterable

from annotation.codebooks.codebook import Codebook
from annotation.columns import NO_LABELS, column_key, own_columns
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import quote
from learning.codebook import Question

MOST_QUESTIONS = 50
MOST_LABELS = 1000
LONGEST_NAME = 100


def check(codebook: Codebook) -> None:
    if not 1 <= len(codebook.asked) <= MOST_QUESTIONS:
        raise Refused(
            f"A codebook needs 1 to {MOST_QUESTIONS} questions; this one has {len(codebook.asked)}."
        )
    _check_names((question.name for question in codebook.questions), "question", column_key)
    taken = own_columns(question.name for question in codebook.asked)
    earlier: dict[int, Question] = {}
    for question in codebook.asked:
        if column_key(question.name) in taken:
            raise Refused(
                f"A question cannot be named {quote(question.name)}: exports have a column of that name."
            )
        _check_labels(codebook, question)
        for parent, labels in question.when.items():
            if parent not in earlier:
                raise Refused(
                    f"{quote(question.name)} can only depend on a question that is asked before it."
                )
            if not labels or not set(labels) <= {label.id for label in earlier[parent].labels}:
                raise Refused(
                    f"{quote(question.name)} depends on a label that is not offered. Change that first."
                )
        earlier[question.id] = question


def _check_labels(codebook: Codebook, question: Question) -> None:
    fewest = 1 if question.kind == "multi" else 2
    if not fewest <= len(question.labels) <= MOST_LABELS:
        raise Refused(
            f"{quote(question.name)} needs {fewest} to {MOST_LABELS:,} labels, not {len(question.labels):,}."
        )
    _check_names((label.name for label in codebook.by_id[question.id].labels), "label", fold)
    for label in question.labels:
        if label.name == NO_LABELS:
            raise Refused(f'A label cannot be named {NO_LABELS}, which means "none apply" in files.')
        if "|" in label.name:
            raise Refused(f'The label {quote(label.name)} has a "|", which separates labels in files.')


def _check_names(names: Iterable[str], what: str, key: Callable[[str], str]) -> None:
    for name, times in Counter(map(key, names)).items():
        if not 1 <= len(name) <= LONGEST_NAME:
            raise Refused(f"A {what} needs a name of 1 to {LONGEST_NAME} characters.")
        if times > 1:
            raise Refused(f"The {what} {quote(name)} appears {times} times (case and spacing do not count).")
