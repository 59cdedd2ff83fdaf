import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from filelock import FileLock


class Project(models.Model):
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    title = models.CharField(max_length=100)
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    language = models.CharField(max_length=12, default="en")
    encoder = models.CharField(max_length=300)
    groups_duplicates = models.BooleanField(default=True)
    test_share = models.FloatField(default=0.2)
    retrain_every = models.PositiveIntegerField(default=50)
    weak_threshold = models.FloatField(default=0.5)
    wanted_margin = models.FloatField(default=0.05)
    columns = models.JSONField(default=list)
    shown_columns = models.JSONField(default=list)
    codebook_version = models.PositiveIntegerField(default=0)
    # Rows of a later batch are being staged. Raising this number publishes them all at once.
    last_batch = models.PositiveIntegerField(default=0)
    item_count = models.PositiveIntegerField(default=0)
    group_count = models.PositiveIntegerField(default=0)
    searchable_groups = models.PositiveIntegerField(default=0)
    # The newest gold row that retraining has been asked to cover.
    queued_gold = models.BigIntegerField(default=0)
    # The model that follows each gold batch: a name, "none", or "auto" for the transformer if there is a GPU.
    deep_model = models.CharField(max_length=30, default="auto")
    deep_settings = models.JSONField(default=dict)
    # How many erasures there have been. Whatever was computed from the texts before one is out of date.
    erasures = models.PositiveIntegerField(default=0)
    deleted_at = models.DateTimeField(null=True)
    former_slug = models.CharField(max_length=100, default="")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(test_share__gte=0, test_share__lte=0.5), name="test_share_in_range"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def folder(self) -> Path:
        folder = Path(settings.HOME) / "projects" / self.uid.hex
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    def lock(self, work: str) -> FileLock:
        """Lets one process at a time do this kind of work. A killed process lets go by itself."""
        return FileLock(self.folder / f"{work}.lock")


class CodebookVersion(models.Model):
    """Changed only by an erasure: an edit makes the next version."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="codebook_versions")
    number = models.PositiveIntegerField()
    content = models.JSONField()
    changes = models.JSONField(default=list)
    author = models.ForeignKey("Member", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_codebook_version")]

    def __str__(self) -> str:
        return f"Version {self.number}"
