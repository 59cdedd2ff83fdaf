"""Stages an import in short transactions, and publishes it with one."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from annotation.corpus import item_rows
from annotation.corpus.item_rows import ItemRows
from annotation.database import chunks, execute, insert, writing
from annotation.errors import Refused
from annotation.models import Answer, Draw, Gold, Item, Project
from annotation.models.staged import Staged
from annotation.progress import Report
from annotation.review import gold
from annotation.review.verdicts import Verdicts

GoldPlan = Callable[[Collection[int]], Iterable[tuple[int, Verdicts]]]
"""Given items, the gold rows that the import adds for them, as things stand at that moment."""

# SQLite does not queue writers: a waiting annotator only gets in if the lock is free when they look.
PAUSE_SECONDS = 0.003


class Batch:
    """Use under the project's import lock."""

    def __init__(self, project: Project, report: Report) -> None:
        self.project = project
        self.report = report
        self.number = project.last_batch + 1
        self.rows = 0
        self._gold_plan: GoldPlan = lambda items: ()
        self._planned: Collection[int] = ()
        self._gold_mark = 0

    def discard(self) -> None:
        """Removes what a failed or killed import staged."""
        for model in (Gold, Draw, Answer, Item):
            staged = model.objects.filter(project=self.project, batch__gte=self.number)
            for some in chunks(list(staged.values_list("id", flat=True))):
                with writing():
                    execute(
                        f"DELETE FROM {model._meta.db_table} WHERE id IN ({','.join(map(str, some))})", {}
                    )
                time.sleep(PAUSE_SECONDS)

    def stage(
        self,
        model: type[Staged],
        columns: Sequence[str],
        rows: Iterable[tuple[Any, ...]],
        total: int,
        **shared: Any,
    ) -> None:
        done = 0
        for some in chunks(rows):
            self.report("Saving", done, total)
            with writing():
                insert(model, columns, some, project_id=self.project.pk, batch=self.number, **shared)
            time.sleep(PAUSE_SECONDS)
            done += len(some)
        self.rows += done

    def stage_items(self, items: ItemRows) -> None:
        self.stage(Item, item_rows.COLUMNS, items.database_rows(), len(items.new))

    def leads(self) -> dict[int, int]:
        """Group -> the id of its leading item, staged ones included."""
        return dict(Item.objects.filter(project=self.project, leads=True).values_list("group", "id"))

    def stage_gold(self, items: Collection[int], plan: GoldPlan) -> None:
        self._gold_plan, self._planned, self._gold_mark = plan, items, gold.newest_row(self.project)
        rows = list(gold.rows_of(plan(items)))
        self.stage(Gold, gold.COLUMNS, rows, len(rows), codebook_version=self.project.codebook_version)

    def publish(self, items: ItemRows) -> None:
        """Call inside a transaction."""
        project = self.project
        if Project.objects.get(pk=project.pk).codebook_version != project.codebook_version and self._planned:
            raise Refused("The codebook changed during the import. Import the file again.")
        # Gold that people made while this batch was staged must be weighed, not overwritten.
        meanwhile = Gold.of(project).filter(id__gt=self._gold_mark) if self._planned else Gold.objects.none()
        overtaken = {item for item in meanwhile.values_list("item_id", flat=True) if item in self._planned}
        Gold.objects.filter(item_id__in=overtaken, batch=self.number).delete()
        gold.append(project, self._gold_plan(overtaken), batch=self.number)

        project.last_batch = self.number
        project.item_count += len(items.new)
        project.group_count = items.group_count
        project.columns = list(dict.fromkeys([*project.columns, *items.metadata_columns]))
        project.save(update_fields=["last_batch", "item_count", "group_count", "columns"])
