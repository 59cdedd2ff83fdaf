from django.db import models
from django.utils import timezone

from annotation.models.job import Job
from annotation.models.member import Member
from annotation.models.project import Project


class StoredReport(models.Model):
    """One report with one set of options: on its way, made, or refused. It can always be made again."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="reports")
    name = models.CharField(max_length=30)
    options = models.TextField()  # canonical JSON, so that equal options compare equal in SQL
    # The state of the project that it was made from.
    stamp = models.CharField(max_length=200, default="")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # JSON as text, because PostgreSQL's own type would lose the order of labels.
    content = models.TextField(default="")
    refusal = models.TextField(default="")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def is_pending(self) -> bool:
        return not self.stamp and self.job is not None and self.job.is_active


class ReportList(models.Model):
    """Names with a category each. Never changed: a person's newest list of a kind holds."""

    class Kind(models.TextChoices):
        GROUPS = "groups", "Groups of funders or authors"
        LEXICON = "lexicon", "Lexicon of effects"

    project = models.ForeignKey(Project, models.PROTECT, related_name="report_lists")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    entries = models.JSONField()  # [[name, category], ...]
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.get_kind_display()
