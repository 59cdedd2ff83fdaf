"""What leaves for Label Studio with a round: what its annotators would see here, and nothing more."""

from collections.abc import Collection, Iterator
from typing import Any

from django.utils.html import escape, format_html_join, linebreaks

from annotation.codebooks.queries import codebook_of
from annotation.corpus.readers.reading import Record
from annotation.labelstudio import config
from annotation.labelstudio.config import ITEM_KEY
from annotation.models import Item, Round

LONGEST_TITLE = 50


def marker(round: Round) -> str:
    """By this a second attempt finds the project that the first one made."""
    return f"Round {round.number} of a Goldloop project ({round.project.uid.hex[:12]}-{round.pk})."


def project_settings(round: Round) -> dict[str, Any]:
    project, ending = round.project, f": round {round.number}"
    codebook = codebook_of(project)
    has_context = round.draws.exclude(item__context="").exists()
    definitions = (
        (label.name, label.definition)
        for question in codebook.asked
        for label in question.labels
        if label.definition
    )
    instructions = linebreaks(escape(codebook.guidelines)) if codebook.guidelines else ""
    return {
        "title": project.title[: LONGEST_TITLE - len(ending)] + ending,
        "description": marker(round),
        "label_config": config.write(codebook, context=has_context, details=bool(project.shown_columns)),
        "expert_instruction": instructions + format_html_join("", "<p><b>{}</b>: {}</p>", definitions),
        "maximum_annotations": round.overlap,
        "skip_queue": "REQUEUE_FOR_OTHERS",
        "enable_empty_annotation": False,
        "show_collab_predictions": False,
        "show_annotation_history": False,
    }


def tasks_of(round: Round, xml: str, already: Collection[str]) -> Iterator[Record]:
    """In the order of their draws, which is shuffled, so that it does not tell test items from the rest."""
    for draw in round.draws.filter(waiting=True).select_related("item").order_by("id").iterator(2000):
        item = draw.item
        if item.key not in already:
            extras = {"context": item.context, "details": _details(item, round.project.shown_columns)}
            shown = {name: text for name, text in extras.items() if f'"${name}"' in xml}
            yield {"data": {ITEM_KEY: item.key, "text": item.text, **shown}}


def _details(item: Item, columns: list[str]) -> str:
    cells = item.metadata | {"author": item.author, "created_at": item.created_at}
    return "\n".join(f"{name}: {cells[name]}" for name in columns if cells.get(name))
