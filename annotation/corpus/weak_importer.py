"""Imports outside labels, such as an LLM's, as one more source of weak labels."""

from pathlib import Path

from annotation.corpus.batch import Batch
from annotation.corpus.gold_importer import GoldImporter, by_question
from annotation.errors import Refused
from annotation.models import WeakSource
from annotation.weak import sources
from annotation.wording import count, quote

LONGEST_NAME = 100


class WeakImporter(GoldImporter):
    """The rows are those of a gold file. A file of the same name replaces its earlier labels."""

    def stage(self, batch: Batch) -> list[str]:
        from learning.weak import OWN_SOURCES

        name = (self.options.source or Path(self.table.name.removesuffix(".gz")).stem).strip()[:LONGEST_NAME]
        if name in ("", *OWN_SOURCES):
            raise Refused(f"Outside labels cannot be named {quote(name)}. Rename the file, or give --source.")
        pairs: list[tuple[int, int]] = []
        mixed = 0
        for group, claims in self.claims.items():
            for rows in by_question(claims).values():
                first, *others = {labels for sets in rows.values() for labels in sets}
                mixed += bool(others)
                pairs += [] if others else [(group, label) for label in first]
        labelled = len({group for group, _ in pairs})
        file = sources.store(self.project, pairs)
        standing = {source.name: source.file for source in sources.sources_of(self.project)}
        if standing.get(name) == file or not (pairs or name in standing):
            return []
        batch.stage(WeakSource, ("name", "file", "items"), [(name, file, labelled)], 1)
        notes = [f"The source {quote(name)} now has weak labels for {count(labelled, 'text')}."]
        if mixed:
            notes.append(f"Left out {count(mixed, 'label')} on which rows with the same text differ.")
        return notes
