"""Stages an import in short transactions, and publishes it with one."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from django.db.models import Max

from annotation.corpus import item_rows
from annotation.corpus.item_rows import ItemRows
from annotation.corpus.turns import in_turns
from annotation.database import delete_rows, insert
from annotation.errors import Refused
from annotation.exports.pseudonyms import pseudonym
from annotation.folding import fold
from annotation.models import Answer, Draw, Follows, Gold, Item, Member, Project, Series, WeakSource
from annotation.models.staged import Staged
from annotation.progress import Report
from annotation.review import gold
from annotation.review.verdicts import Verdicts
from annotation.wording import count

GoldPlan = Callable[[Collection[int]], Iterable[tuple[int, Verdicts]]]
"""Given items, the gold rows that the import adds for them, as things stand at that moment."""


class Batch:
    """Use under the project's import lock."""

    def __init__(self, project: Project, report: Report) -> None:
        self.project = project
        self.report = report
        self.number = project.last_batch + 1
        self.rows = 0
        self._gold_plan: GoldPlan = lambda items: ()
        self._planned: set[int] = set()
        self._settled = self._disputed = 0
        self._overtaken: set[int] = set()
        self._gold_mark = 0

    def discard(self) -> None:
        """Removes what a failed or killed import staged."""
        for model in (Gold, Draw, Answer, WeakSource, Follows, Series, Item):
            staged = model.objects.filter(project=self.project, batch__gte=self.number)
            in_turns(list(staged.values_list("id", flat=True)), partial(delete_rows, model))
        named_only = self.project.members.filter(user=None, answers=None, assignments=None)
        # Checked again as it is deleted: an invitation may have given the name an account.
        in_turns(
            list(named_only.values_list("id", flat=True)), lambda ids: named_only.filter(id__in=ids).delete()
        )

    def members(self, names: Iterable[str]) -> dict[str, int]:
        """Folded name -> member. A new name becomes a member with no account and no role."""

        def stored() -> dict[str, int]:
            named = {fold(name): member for member, name in self.project.members.values_list("id", "name")}
            # The project's own export may come back with pseudonyms.
            return {pseudonym(self.project, member): member for member in named.values()} | named

        known = stored()
        new = (Member(project=self.project, name=name) for name in names if fold(name) not in known)
        in_turns(new, partial(Member.objects.bulk_create, ignore_conflicts=True))
        return stored()

    def stage(
        self,
        model: type[Staged],
        columns: Sequence[str],
        rows: Iterable[tuple[Any, ...]],
        total: int,
        **shared: Any,
    ) -> None:
        write = partial(insert, model, columns, project_id=self.project.pk, batch=self.number, **shared)
        self.rows += in_turns(rows, write, lambda done: self.report("Saving", done, total))

    def stage_items(self, items: ItemRows) -> list[str]:
        self.stage(Item, item_rows.COLUMNS, items.database_rows(), items.added)
        repeats = items.added - (items.group_count - self.project.group_count)
        grouped = f", of which {repeats:,} repeat a text and share its labels" if repeats else ""
        notes = [f"Added {count(items.added, 'item')}{grouped}."] if items.added else []
        erased = f"Left out {count(items.erased_rows, 'row')} whose text was erased on request."
        return notes + [erased] * bool(items.erased_rows)

    def leads(self) -> dict[int, int]:
        """Group -> the id of its leading item, staged ones included."""
        return dict(Item.objects.filter(project=self.project, leads=True).values_list("group", "id"))

    def stage_gold(self, items: Collection[int], plan: GoldPlan) -> None:
        self._gold_plan, self._gold_mark = plan, gold.newest_row(self.project)
        self._planned = set(items)
        rows = gold.rows_of(self._tallied(plan(items)))
        self.stage(Gold, gold.COLUMNS, rows, 0, codebook_version=self.project.codebook_version)
        # Skipping over the staged rows now leaves little to look at under the lock that publishes.
        self._note_overtaken()

    def _tallied(self, planned: Iterable[tuple[int, Verdicts]]) -> Iterator[tuple[int, Verdicts]]:
        for item, verdicts in planned:
            self._settled += any(verdict.is_gold for verdict in verdicts.values())
            self._disputed += any(verdict.is_disputed for verdict in verdicts.values())
            yield item, verdicts

    def _note_overtaken(self) -> None:
        """Gold that people made while this batch was staged must be weighed, not overwritten."""
        newest = Gold.objects.aggregate(newest=Max("id"))["newest"] or 0
        meanwhile = Gold.of(self.project).filter(id__gt=self._gold_mark, id__lte=newest)
        self._overtaken.update(
            item for item in meanwhile.values_list("item_id", flat=True) if item in self._planned
        )
        self._gold_mark = newest

    def gold_outcome(self) -> list[str]:
        outcomes = ((self._settled, "got gold"), (self._disputed, "went to review"))
        return [f"{count(number, 'item')} {outcome}." for number, outcome in outcomes if number]

    def publish(self, items: ItemRows | None) -> None:
        """Call inside a transaction."""
        project = self.project
        if self._planned:
            if Project.objects.get(pk=project.pk).codebook_version != project.codebook_version:
                raise Refused("The codebook changed during the import. Import the file again.")
            self._note_overtaken()
            Gold.objects.filter(item_id__in=self._overtaken, batch=self.number).delete()
            gold.append(project, self._gold_plan(self._overtaken), batch=self.number)

        project.last_batch = self.number
        if items:
            project.item_count += items.added
            project.group_count = items.group_count
            project.columns = list(dict.fromkeys([*project.columns, *items.metadata_columns]))
        project.save(update_fields=["last_batch", "item_count", "group_count", "columns"])
