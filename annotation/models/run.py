"""What the worker has computed. The arrays themselves are files in the project's folder."""

from collections.abc import Mapping
from pathlib import Path

from django.db import models
from django.utils import timezone

from annotation.models.project import Project

FAST, BLEND = "fast", "blend"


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

    @property
    def has_arrays(self) -> bool:
        """Old ones are pruned, and a backup may have been made as one was."""
        return self.path.is_file()

    def stands_on(self, inputs: Mapping[str, object]) -> bool:
        return all(getattr(self, name) == value for name, value in inputs.items())


class WeakLabelling(Run):
    def __str__(self) -> str:
        return f"Weak labels for codebook version {self.codebook_version}"


class TrainedModel(Run):
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=30, default=FAST)
    encoder = models.CharField(max_length=300)
    device = models.CharField(max_length=30)
    seconds = models.FloatField()
    # By question id: the learning curve and what follows from it. Filled in after the model is in use.
    assessment = models.JSONField(default=dict)
    # One model of a project gives its predictions, and chooses its items.
    in_use = models.BooleanField(default=False)
    # For a blend: the number of its deep model, and that model's weight by question id.
    settings = models.JSONField(default=dict)
    epochs = models.JSONField(default=list)
    stopped = models.TextField(default="")
    # By question id: ROC curves, the length effect, and the labels that it gave the items it was scored on.
    analysis = models.JSONField(default=dict)
    # The folder of the model itself. Empty for a fast model until someone wants it, and once it is pruned.
    saved = models.CharField(max_length=60, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_model_per_number"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(in_use=True), name="one_model_in_use"
            ),
        ]

    def __str__(self) -> str:
        return f"Model {self.number}" + ("" if self.name == FAST else f" ({self.name})")

    @property
    def is_deep(self) -> bool:
        return self.name not in (FAST, BLEND)

    def deep_weight(self, question: int) -> float:
        """How much of its answer to this question comes from a deep model."""
        return float(self.settings["weights"].get(str(question), 0) if self.name == BLEND else self.is_deep)

    @property
    def shown_settings(self) -> list[tuple[str, object]]:
        return [
            (name.replace("_", " "), "yes" if value is True else value)
            for name, value in sorted(self.settings.items())
            if (value or name == "seed") and not isinstance(value, list | dict)
        ]
