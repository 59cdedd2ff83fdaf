"""An export as the bytes of a file, for the API and the command alike."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from annotation.access import Actor
from annotation.errors import Refused
from annotation.exports import dataset, formats, queries
from annotation.exports.pseudonyms import pseudonyms
from annotation.exports.queries import Sharing

DATASETS, LABEL_STUDIO = "datasets", "label-studio"
FORMATS = (*formats.FORMATS, DATASETS, LABEL_STUDIO)


class Download(NamedTuple):
    name: str
    media_type: str
    pieces: Iterator[bytes]
    notes: list[str]
    size: int | None = None


def download(
    actor: Actor, what: str, form: str, sharing: Sharing, exact: bool = False, model: str = ""
) -> Download:
    """Any refusal comes from this call, before a byte is sent."""
    stem = f"{actor.project.slug}-{what}"
    if form == LABEL_STUDIO:
        found = _for_label_studio(actor, what, sharing)
    else:
        table = queries.export(actor, what, sharing, model)
        if form == DATASETS:
            name, media_type = f"{stem}.zip", "application/zip"
            pieces = iter(dataset.zipped_dataset(table, actor.project.title))
        else:
            name, media_type = f"{stem}.{form}", formats.FORMATS[form].media_type
            pieces = formats.pieces_of(table, form, exact)
        found = Download(name, media_type, pieces, table.notes, table.size)
    return found._replace(pieces=chain(list(islice(found.pieces, 1)), found.pieces))


def _for_label_studio(actor: Actor, what: str, sharing: Sharing) -> Download:
    from annotation.labelstudio.export import write_tasks

    if what not in ("gold", "answers"):
        raise Refused("Label Studio's format holds items with their answers. Export `answers` in it.")
    aliases, notes = pseudonyms(actor.project) if sharing.pseudonymise else None, list[str]()
    pieces = formats.through_file(
        lambda file: notes.extend(write_tasks(actor, file, pseudonyms=aliases, with_texts=sharing.with_texts))
    )
    return Download(f"{actor.project.slug}-label-studio.json", "application/json", pieces, notes)
