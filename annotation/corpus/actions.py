import shutil
import uuid
from dataclasses import asdict
from pathlib import Path
from typing import IO

from annotation.access import COORDINATORS, Actor
from annotation.corpus.batch import Batch
from annotation.corpus.importers import IMPORTERS, Options
from annotation.database import writing
from annotation.errors import Refused
from annotation.jobs.actions import enqueue, request_learning
from annotation.models import Event, Job
from annotation.progress import Report, silent
from annotation.wording import count


def import_file(actor: Actor, path: Path, options: Options, name: str = "", report: Report = silent) -> str:
    """Imports all of the file or none of it, and says what happened."""
    actor.require(COORDINATORS)
    if options.random_sample and options.kind != "gold":
        raise Refused("Only gold can be declared a random sample.")
    project = actor.project
    with project.lock("import"):
        project.refresh_from_db()
        importer = IMPORTERS[options.kind](project, path, name, options)
        items = importer.items
        importer.table.each(importer.read, report)
        if items:
            items.settle_dates(options.date_order)

        notes = []
        if items and items.new:
            repeats = len(items.new) - (items.group_count - project.group_count)
            grouped = f", of which {repeats:,} repeat a text and share its labels" if repeats else ""
            notes.append(f"Added {count(len(items.new), 'item')}{grouped}.")
        batch = Batch(project, report)
        # A marker outlives a killed import, so that the next one knows to look for its leftovers.
        unfinished = project.folder / "import.unfinished"
        if unfinished.exists():
            batch.discard()
        unfinished.touch()
        try:
            if items:
                batch.stage_items(items)
            notes += [*importer.stage(batch), *importer.table.doubts]
            if batch.rows:
                with writing():
                    batch.publish(items)
                    actor.log(
                        Event.Topic.IMPORT,
                        f"Imported {importer.table.name} as {options.kind}. {' '.join(notes)}",
                    )
                    if items:
                        request_learning(project)
        except BaseException:
            project.refresh_from_db()
            Batch(project, report).discard()
            raise
        unfinished.unlink()
    return " ".join(notes if batch.rows else ["Nothing new in this file.", *notes])


def import_upload(actor: Actor, upload: IO[bytes], name: str, options: Options) -> Job:
    actor.require(COORDINATORS)
    stored = f"upload-{uuid.uuid4().hex}"
    with (actor.project.folder / stored).open("wb") as file:
        shutil.copyfileobj(upload, file)
    with writing():
        return enqueue(
            actor.project, Job.Kind.IMPORT, actor.member, file=stored, name=name, options=asdict(options)
        )
