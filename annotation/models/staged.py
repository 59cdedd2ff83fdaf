from collections.abc import Collection
from typing import Self

from django.db import models

from annotation.models.project import Project


class Staged(models.Model):
    """A row that an import may add. It does not exist for readers until its batch is published."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="+", db_index=False)
    batch = models.PositiveIntegerField(default=0)  # 0: not imported

    class Meta:
        abstract = True

    @classmethod
    def of(cls, project: Project) -> models.QuerySet[Self]:
        return cls._default_manager.filter(project=project, batch__lte=project.last_batch)

    @classmethod
    def on(cls, project: Project, items: Collection[int]) -> models.QuerySet[Self]:
        """Does not name the project, or SQLite would read all of its rows rather than look up the items."""
        return cls._default_manager.filter(item_id__in=items, batch__lte=project.last_batch)
