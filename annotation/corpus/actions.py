from dataclasses import asdict
from pathlib import Path
from typing import IO

from annotation.access import COORDINATORS, Actor
from annotation.corpus import uploads
from annotation.corpus.batch import Batch
from annotation.corpus.importers import IMPORTERS, Options
from annotation.corpus.opening import open_table
from annotation.corpus.readers.cells import storable
from annotation.database import writing
from annotation.errors import Refused
from annotation.jobs.actions import enqueue, request_learning
from annotation.models import Event, Job
from annotation.progress import Report, silent


def import_file(actor: Actor, path: Path, options: Options, name: str = "", report: Report = silent) -> str:
    """Imports all of the file or none of it, and says what happened."""
    actor.require(COORDINATORS)
    options.check()
    project = actor.project
    with project.lock("import"):
        project.refresh_from_db()
        table = open_table(project, path, name, options)
        importer = IMPORTERS[options.kind](project, table, options)
        items = importer.items
        table.each(importer.read, report)
        if items:
            items.settle_dates()

        batch = Batch(project, report)
        # A marker outlives a killed import, so that the next one knows to look for its leftovers.
        unfinished = project.folder / "import.unfinished"
        if unfinished.exists():
            batch.discard()
        unfinished.touch()
        try:
            notes = [*(batch.stage_items(items) if items else ()), *importer.stage(batch), *table.notes]
            if batch.rows:
                with writing():
                    batch.publish(items)
                    actor.log(
                        Event.Topic.IMPORT, f"Imported {table.name} as {options.kind}. {' '.join(notes)}"
                    )
                    if items:
                        request_learning(project)
        except BaseException:
            project.refresh_from_db()
            Batch(project, report).discard()
            raise
        unfinished.unlink()
    return " ".join(notes if batch.rows else ["Nothing new in this file.", *notes])


def keep_upload(actor: Actor, upload: IO[bytes], name: str) -> str:
    """Keeps a file for a preview, and returns its key."""
    actor.require(COORDINATORS)
    uploads.remove_stale()
    return uploads.key_of(uploads.store(actor.project, upload, name))


def discard_upload(actor: Actor, key: str) -> None:
    actor.require(COORDINATORS)
    uploads.find(actor.project, key).unlink(missing_ok=True)


def import_kept(actor: Actor, key: str, name: str, options: Options) -> Job:
    actor.require(COORDINATORS)
    options.check()
    # Under a new name, so that a second click finds nothing to import.
    path = uploads.new_path(actor.project)
    try:
        uploads.find(actor.project, key).rename(path)
    except FileNotFoundError as error:
        raise Refused(uploads.GONE) from error
    arguments = {"file": path.name, "name": storable(name), "options": asdict(options)}
    with writing():
        return enqueue(actor.project, Job.Kind.IMPORT, actor.member, **arguments)


def import_upload(actor: Actor, upload: IO[bytes], name: str, options: Options) -> Job:
    options.check()
    return import_kept(actor, keep_upload(actor, upload, name), name, options)
