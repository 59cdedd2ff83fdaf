"""Proposes a codebook from the labels in a file of gold or of answers. Needs no database."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from annotation.codebooks import edits
from annotation.codebooks.checks import LONGEST_NAME, MOST_LABELS, check
from annotation.codebooks.codebook import Codebook
from annotation.columns import column_key, own_columns
from annotation.corpus.column_names import SYNONYMS
from annotation.corpus.import_options import Layout
from annotation.corpus.label_rows import label_names
from annotation.corpus.tables import Row, Table
from annotation.errors import Refused
from annotation.folding import fold
from annotation.labelstudio.tasks import Tasks
from annotation.labelstudio.vocabulary import Vocabulary
from annotation.wording import listing, quote
from learning.codebook import Question

MOST_CELLS = 20_000
"""Different ones in a column. Sets of several labels can make far more than there are labels."""
MOST_GUESSED_LABELS = 100
_NO_LABELS = {
    *(name for role in ("text", "id", "author", "created_at", "context", "date") for name in SYNONYMS[role]),
    *("lang", "language", "url", "notes", "note"),
}


def with_question(codebook: Codebook, name: str, cells: Iterable[str]) -> Codebook:
    """Its labels are those in the cells, each as it is first spelled."""
    listed = [label_names(cell) for cell in dict.fromkeys(cells)]
    names = {fold(name): name for each in reversed(listed) for name in each}
    is_single = all(len(each) == 1 for each in listed)
    question = Question(name, (), "single" if is_single else "multi", id=codebook.next_id())
    are_numbers = all(key.removeprefix("-").isdecimal() and len(key) < 10 for key in names)
    order = sorted(names, key=int) if are_numbers else sorted(names)
    return edits.add_labels(codebook, question, [names[key] for key in order])


def propose(path: Path, name: str = "", columns: Sequence[str] = ()) -> Codebook:
    """`columns` hold labels. Without them: `label`, or else the columns that repeat a few short values."""
    wanted = [column_key(column) for column in columns]
    platforms = [Tasks("answers", Vocabulary(Codebook()), {})]
    table = Table(path, ("text", "id", "label", *wanted), name, None, Layout(), platforms)
    cells: dict[str, Counter[str]] = defaultdict(Counter)
    answers: dict[str, Counter[str]] = defaultdict(Counter)

    def visit(line: int, row: Row) -> None:
        if "annotator" in row and "label" in row:
            answers[row.get("question", "label").strip()][row["label"]] += 1
        for key, cell in row.items():
            if len(cells[key]) <= MOST_CELLS and (key not in _NO_LABELS or key in wanted):
                cells[key][cell[: MOST_LABELS * 10]] += 1

    table.each(visit)
    if not cells and not answers:
        raise Refused(f"{table.name} has no rows with labels.")
    if missing := [key for key in wanted if key not in table.columns]:
        raise table.missing(missing[:1])
    if answers and not wanted:
        questions = {fold(question): question for question in reversed(answers)}
        found = {
            question: [
                cell
                for each in answers
                if fold(each) == fold(question)
                for cell in _usual_first(answers[each])
            ]
            for question in answers
            if question in questions.values()
        }
    else:
        found = {table.columns[key]: _usual_first(cells[key]) for key in wanted or _label_columns(cells)}
    if not found:
        raise Refused(
            f"No column of {table.name} looks like labels. Its columns are:"
            f" {listing(map(quote, table.columns.values()), 20)}."
            " Name those that hold labels (--questions a,b)."
        )
    codebook = Codebook()
    for question, values in found.items():
        codebook = with_question(codebook, question, values)
    check(codebook)
    return codebook


def _usual_first(cells: Counter[str]) -> list[str]:
    return [cell for cell, _ in cells.most_common()]


def _label_columns(cells: Mapping[str, Counter[str]]) -> list[str]:
    filled = [key for key in cells if cells[key]]
    # A gold export says which of its columns are questions.
    if exported := [key for key in filled if f"{key}_source" in filled and f"{key}_answers" in filled]:
        return exported
    if named := [key for key in filled if key in ("label", "labels")]:
        return named[:1]
    taken = own_columns(filled)
    fitting = [key for key in filled if key not in taken and not key.endswith("_id") and _fits(cells[key])]
    repeating = [key for key in fitting if 2 * len(_names(cells[key])) <= cells[key].total()]
    # In a file of a few rows nothing repeats, and a lone column beside the text is its label all the same.
    return repeating or (fitting if len(fitting) == 1 else [])


def _names(cells: Iterable[str]) -> set[str]:
    return {fold(name) for cell in cells for name in label_names(cell)}


def _fits(cells: Counter[str]) -> bool:
    names = _names(cells)
    # Counts, such as of likes, repeat too, but take more values than a scale has.
    most = 11 if all(name.lstrip("-").replace(".", "").isdecimal() for name in names) else MOST_GUESSED_LABELS
    return 2 <= len(names) <= most and max(map(len, names)) <= LONGEST_NAME
