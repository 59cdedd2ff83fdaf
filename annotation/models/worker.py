import time

from django.db import models
from django.utils import timezone

SILENCE_SECONDS = 20


class Worker(models.Model):
    """A process that runs jobs. It writes here every few seconds while it lives."""

    name = models.CharField(max_length=300, unique=True)  # host and process id
    device = models.CharField(max_length=100, default="")  # empty until it has looked
    has_gpu = models.BooleanField(default=False)
    seen_at = models.FloatField()  # Unix time
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def alive(cls) -> "models.QuerySet[Worker]":
        return cls.objects.filter(seen_at__gt=time.time() - SILENCE_SECONDS)
