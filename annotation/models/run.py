"""What the worker has computed. The arrays themselves are files in the project's folder."""

from collections.abc import Mapping
from pathlib import Path

from django.db import models
from django.utils import timezone

from annotation.models.project import Project


class Run(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    codebook_version = models.PositiveIntegerField()
    group_count = models.PositiveIntegerField()
    last_batch = models.PositiveIntegerField()
    # Gold is append-only, so its newest row and the last batch name the snapshot that was used.
    gold_mark = models.BigIntegerField()
    weak_settings = models.JSONField()
    trained_on = models.PositiveIntegerField()
    # By question id: a model's scores, or the number of groups that each weak label got.
    results = models.JSONField()
    file = models.CharField(max_length=60)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def path(self) -> Path:
        return self.project.folder / self.file

    def stands_on(self, inputs: Mapping[str, object]) -> bool:
        return all(getattr(self, name) == value for name, value in inputs.items())


class WeakLabelling(Run):
    def __str__(self) -> str:
        return f"Weak labels for codebook version {self.codebook_version}"


class TrainedModel(Run):
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=30, default="fast")
    encoder = models.CharField(max_length=300)
    device = models.CharField(max_length=30)
    seconds = models.FloatField()
    # By question id: the learning curve and what follows from it. Filled in after the model is in use.
    assessment = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_model_per_number")]

    def __str__(self) -> str:
        return f"Model {self.number}"
