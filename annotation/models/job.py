from django.db import models
from django.utils import timezone

from annotation.models.member import Member
from annotation.models.project import Project


class Job(models.Model):
    """Work for the worker. The queue carries only the id; this row says what to do and how it went."""

    class Kind(models.TextChoices):
        IMPORT = "import", "Import"
        LEARN = "learn", "Learning"
        DRAW = "draw", "Drawing a round"
        TRAIN = "train", "Training"
        SHARDS = "shards", "Sharing the work"
        REPORT = "report", "Making a report"
        EXCHANGE = "exchange", "Exchange with Label Studio"
        PROBE = "probe", "Working it out"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    project = models.ForeignKey(Project, models.PROTECT, related_name="jobs")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    stage = models.CharField(max_length=100, default="")
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    message = models.TextField(default="")
    result = models.JSONField(null=True)
    cancelling = models.BooleanField(default=False)
    retried = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Past this Unix time the job counts as lost, by the queue or by a killed worker, and is sent again.
    leased_until = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def title(self) -> str:
        if self.kind == Job.Kind.TRAIN:
            return f"Training the {self.arguments['model']} model"
        return f"{self} of {self.arguments['name']}" if self.arguments.get("name") else str(self)

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE

    @property
    def can_be_retried(self) -> bool:
        """A failed import's upload is gone, and so is a failed draw's round."""
        spent = (Job.Kind.IMPORT, Job.Kind.DRAW, Job.Kind.PROBE)
        return self.status == Job.Status.FAILED and self.kind not in spent and not self.retried


ACTIVE = (Job.Status.QUEUED, Job.Status.RUNNING)
