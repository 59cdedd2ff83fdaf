from django.db import models
from django.utils import timezone

from annotation.models.staged import Staged


class Series(Staged):
    """Figures from outside, by day, such as deaths or a survey's shares. The newest row of a name holds."""

    name = models.CharField(max_length=100)
    points = models.JSONField()  # [["2021-03-04", 12.5], ...], in order, each day once
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
