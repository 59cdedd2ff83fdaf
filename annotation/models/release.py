from pathlib import Path

from django.db import models
from django.utils import timezone

from annotation.models.member import Member
from annotation.models.project import Project


class Release(models.Model):
    """Gold, frozen as an archive. Only an erasure ever changes the file."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases")
    name = models.CharField(max_length=60)
    file = models.CharField(max_length=60)
    checksum = models.CharField(max_length=64)
    rows = models.JSONField()  # by split
    with_texts = models.BooleanField()
    pseudonymised = models.BooleanField()
    erased_rows = models.PositiveIntegerField(default=0)
    codebook_version = models.PositiveIntegerField()
    created_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_release_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        return self.project.folder / self.file
