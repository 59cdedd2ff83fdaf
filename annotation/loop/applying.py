"""Labels a file with a downloaded model, with no project or database."""

from collections.abc import Iterator
from pathlib import Path

from annotation.columns import column_key
from annotation.corpus.tables import Row, Table
from annotation.exports.table import Cells, Export, Kind, label_kind, unique_names
from annotation.progress import Report
from annotation.wording import count
from learning.arrays import blocks
from learning.models import load

ROWS_AT_ONCE = 2048


def apply_model(model_path: Path, file: Path, text_column: str, report: Report) -> Export:
    """The file's rows, each with a label and its probability for every question."""
    table, rows = Table(file, ("text", "id"), renames={"text": text_column}), list[Row]()
    table.require("text")
    table.each(lambda line, row: rows.append(row), report)
    report("Loading the model", 0, 0)
    model = load(model_path)
    added: dict[str, Kind] = {}
    for question in model.questions:
        added |= {question.name: label_kind(question), f"{question.name}_probability": Kind.NUMBER}
    own = unique_names(list(table.columns.values()), set(map(column_key, added)))

    def labelled() -> Iterator[Cells]:
        places = [{label.name: at for at, label in enumerate(each.labels)} for each in model.questions]
        for block in blocks(len(rows), ROWS_AT_ONCE):
            report("Labelling", block.start, len(rows))
            probabilities = model.predict_proba([row.get("text", "") for row in rows[block]])
            for at, (row, answer) in enumerate(zip(rows[block], model.answers(probabilities), strict=True)):
                cells: list[object] = [row.get(key) for key in table.columns]
                for (name, value), place in zip(answer.items(), places, strict=True):
                    value = value if "text" in row else None
                    labels = [value] if isinstance(value, str) else value or []
                    each = [round(float(probabilities[name][at, place[label]]), 4) for label in labels]
                    cells += [value, min(each, default=None)]
                yield tuple(cells)

    empty = sum("text" not in row for row in rows)
    notes = [f"{count(empty, 'row')} had no text, and got no label."] if empty else []
    return Export(dict.fromkeys(own, Kind.TEXT) | added, labelled(), len(rows), notes)
