"""Agreement on a file of answers, with no project."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from analysis.votes import Kind, Votes
from annotation.agreement.figures import figures
from annotation.corpus.label_rows import answer_table, label_names, read_answer
from annotation.corpus.tables import Row
from annotation.errors import Refused
from annotation.folding import fingerprint, fold
from annotation.ids import is_rounded, rounded_fault
from annotation.wording import listing, quote


class _Question:
    def __init__(self, name: str, order: Sequence[str]) -> None:
        self.name, self.order = name, order
        self.names = list(order)
        self.positions = {fold(label): position for position, label in enumerate(order)}
        self.kind: Kind = "ordinal" if order else "single"
        self.answers: list[tuple[int, int, tuple[int, ...]]] = []
        self.read = cache(self._read)

    def _read(self, cell: str) -> tuple[int, ...]:
        names = label_names(cell)
        if self.order and (len(names) != 1 or fold(names[0]) not in self.positions):
            raise Refused(f"{quote(cell)} is not on the scale given by --order: {listing(self.order)}.")
        for name in names:
            if self.positions.setdefault(fold(name), len(self.names)) == len(self.names):
                self.names.append(name)
        if len(names) != 1:
            self.kind = "multi"
        return tuple(self.positions[fold(name)] for name in names)


def agreement_of_file(path: Path, order: Sequence[str], only: str = "") -> dict[str, Any]:
    table = answer_table(path)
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
        if not (answer.item or "text" in row):
            raise Refused("the item_id is missing.")
        if is_rounded(answer.item):
            raise Refused(rounded_fault(answer.item))
        if folded(name) not in questions:
            questions[folded(name)] = _Question(name, order)
        question = questions[folded(name)]
        item = items[answer.item or fingerprint(row["text"], row.get("context", ""))]
        question.answers.append((item, people[folded(answer.annotator)], question.read(answer.label)))

    table.each(visit)
    if not questions:
        raise Refused(f"{table.name} has no answers" + (f" to {quote(only)}." if only else "."))
    return {
        "questions": {
            each.name: figures(Votes.from_answers(each.answers, len(each.names), each.kind), each.names)
            for each in questions.values()
        }
    }
