from django.db import models
from django.utils import timezone

from annotation.models.staged import Staged


class Follows(Staged):
    """Who follows whom. The newest row holds, and its file has all the pairs imported so far."""

    file = models.CharField(max_length=80)  # named after its content
    users = models.PositiveIntegerField()
    pairs = models.PositiveBigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.pairs:,} follows"
