from django.conf import settings
from django.db import models
from django.utils import timezone

from annotation.models.project import Project


class Role(models.TextChoices):
    ANNOTATOR = "annotator"
    COORDINATOR = "coordinator"
    RESEARCHER = "researcher"


class Member(models.Model):
    """A person in a project. With no role they have no access: removed, or known only from a file."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="members")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=12, choices=Role, blank=True)
    # A former researcher could read everything, so cannot label blind in the rounds up to this number.
    sighted_through = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="one_member_per_name"),
            models.UniqueConstraint(fields=["user", "project"], name="one_member_per_user"),
            models.CheckConstraint(
                condition=models.Q(role="") | models.Q(user__isnull=False), name="role_needs_account"
            ),
        ]

    def __str__(self) -> str:
        return self.name
