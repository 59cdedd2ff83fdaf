"""Agreement on a file of answers, with no project."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from analysis.votes import Kind, Votes
from annotation.agreement.figures import figures
from annotation.codebooks.codebook import Codebook
from annotation.columns import NO_LABELS
from annotation.corpus.column_names import landmarks
from annotation.corpus.import_options import Options
from annotation.corpus.label_rows import as_answers, label_names, read_answer
from annotation.corpus.tables import Row, Table
from annotation.corpus.wide_answers import REMEDY
from annotation.errors import Refused
from annotation.folding import fingerprint, fold
from annotation.ids import is_rounded, rounded_fault
from annotation.labelstudio.tasks import Tasks
from annotation.labelstudio.vocabulary import Vocabulary
from annotation.wording import listing, quote


class _Question:
    def __init__(self, name: str, order: Sequence[str]) -> None:
        self.name, self.order = name, order
        self.names = list(order)
        self.positions = {fold(label): position for position, label in enumerate(order)}
        self.spellings: dict[str, str] = {}
        self.kind: Kind = "ordinal" if order else "single"
        self.answers: list[tuple[int, int, tuple[int, ...]]] = []
        self.read = cache(self._read)

    def _read(self, cell: str) -> tuple[int, ...]:
        names = label_names(cell)
        if self.order and (len(names) != 1 or fold(names[0]) not in self.positions):
            raise Refused(f"{quote(cell)} is not on the scale given by --order: {listing(self.order)}.")
        for name in names:
            twin = self.spellings.setdefault(fold(name).rstrip("."), name)
            if fold(twin) != fold(name):
                raise Refused(
                    f"{quote(name)} differs from {quote(twin)} only by a full stop. Is it one label?"
                )
            if self.positions.setdefault(fold(name), len(self.names)) == len(self.names):
                self.names.append(name)
        if len(names) != 1:
            self.kind = "multi"
        return tuple(self.positions[fold(name)] for name in names)


def agreement_of_file(
    path: Path, order: Sequence[str], only: str = "", options: Options | None = None
) -> dict[str, Any]:
    """With one column for each annotator, `annotators` in the result says which were read."""
    options = options or Options("answers")
    platforms = [Tasks("answers", Vocabulary(Codebook()), {})]
    table = Table(path, landmarks("answers"), "", options.columns, options, platforms)
    wide = as_answers(table, options.annotators)
    # In a wide table, the row itself can be the item.
    by_row = wide is not None and not {"item_id", "id", "text"} & table.columns.keys()
    if not by_row:
        table.require("item_id", "id", "text")
    questions: dict[str, _Question] = {}
    items: dict[str, int] = defaultdict(lambda: len(items))
    people: dict[str, int] = defaultdict(lambda: len(people))
    folded = cache(fold)

    def visit(line: int, row: Row) -> None:
        answer = read_answer(table, row)
        if answer is None or not answer.independent:
            return
        name = answer.question or "label"
        if only and folded(name) != folded(only):
            return
        if not (answer.item or "text" in row or by_row):
            raise Refused("the item_id is missing.")
        if is_rounded(answer.item):
            raise Refused(rounded_fault(answer.item))
        if folded(name) not in questions:
            questions[folded(name)] = _Question(name, order)
        question = questions[folded(name)]
        item = items[str(line) if by_row else answer.item or fingerprint(row["text"], row.get("context", ""))]
        question.answers.append((item, people[folded(answer.annotator)], question.read(answer.label)))

    table.each(visit)
    if not questions:
        raise Refused(f"{table.name} has no answers" + (f" to {quote(only)}." if only else "."))
    measured = {each.name: each for each in questions.values()}
    if wide and not options.annotators:
        _check_people(measured.values(), {people[folded(name)]: name for name in wide.people})
    return {
        "questions": {
            name: figures(Votes.from_answers(each.answers, len(each.names), each.kind), each.names)
            for name, each in measured.items()
        }
    } | ({"annotators": list(wide.people)} if wide else {})


def _check_people(questions: Iterable[_Question], names: Mapping[int, str]) -> None:
    """With no codebook, a column of links or row numbers shows itself by values that nobody else gives."""
    given: dict[int, Counter[str]] = defaultdict(Counter)
    for question in questions:
        for _, person, labels in question.answers:
            given[person].update([question.names[label] for label in labels] or [NO_LABELS])
    givers = Counter(label for labels in given.values() for label in labels)
    for person, own in given.items():
        if 2 * sum(times for label, times in own.items() if givers[label] > 1) < own.total():
            raise Refused(
                f"Most values under {quote(names[person])} are in no other column, so it may not hold an"
                f" annotator's labels. To say which do, {REMEDY}"
            )
