from django.db import models
from django.utils import timezone

from annotation.models.item import Item
from annotation.models.member import Member
from annotation.models.project import Project


class Event(models.Model):
    """One entry in the audit trail. With no member, a command or Goldloop itself acted."""

    class Topic(models.TextChoices):
        PROJECT = "project"
        PEOPLE = "people"
        CODEBOOK = "codebook"
        IMPORT = "import"
        ROUND = "round"
        REVIEW = "review"
        RELEASE = "release"
        ERASURE = "erasure"

    project = models.ForeignKey(Project, models.PROTECT, related_name="events")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    topic = models.CharField(max_length=10, choices=Topic)
    text = models.TextField()
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
