from django.db import models
from django.utils import timezone

from annotation.models.staged import Staged


class WeakSource(Staged):
    """Labels from outside, such as an LLM's. The newest row of a name holds; the labels are in its file."""

    name = models.CharField(max_length=100)
    file = models.CharField(max_length=80)  # named after its content
    items = models.PositiveIntegerField()
    removed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
