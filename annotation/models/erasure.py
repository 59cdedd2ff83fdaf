from django.db import models
from django.utils import timezone

from annotation.models.item import Item
from annotation.models.project import Project


class Erasure(models.Model):
    """An item that was emptied on request. Its row stays, so that a later import does not bring it back."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="erased")
    item = models.OneToOneField(Item, models.PROTECT, related_name="erasure")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Erasure of {self.item}"
