from django.db import models

from annotation.models.project import Project
from annotation.models.round import Round


class StudioServer(models.Model):
    """The installation's one Label Studio server. No page, response or log holds its token."""

    address = models.CharField(max_length=500)
    token = models.TextField()

    def __str__(self) -> str:
        return self.address


class StudioProject(models.Model):
    """A project in Label Studio: one that a round was sent to or, with no round, the one this came from."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="studio_projects")
    round = models.OneToOneField(Round, models.CASCADE, null=True, related_name="studio_project")
    config = models.TextField()  # its labelling interface, as XML
    codebook_version = models.PositiveIntegerField()  # the one whose names the interface uses
    number = models.PositiveIntegerField(null=True)  # its id there. None: only its interface is known
    # When it was made there, which tells it from another server's project of that number.
    made_at = models.CharField(max_length=40, default="")
    title = models.TextField(default="")
    is_filled = models.BooleanField(default=False)  # all of the round's items have arrived
    pulled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(round=None), name="one_label_studio_origin"
            )
        ]

    def __str__(self) -> str:
        return self.title
