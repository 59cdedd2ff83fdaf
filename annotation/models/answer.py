from django.db import models
from django.utils import timezone

from annotation.models.assignment import Assignment
from annotation.models.item import Item
from annotation.models.member import Member
from annotation.models.staged import Staged


class Answer(Staged):
    """Append-only: a change of mind is the next revision. An imported answer has no assignment."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="answers")
    member = models.ForeignKey(Member, models.PROTECT, related_name="answers")
    assignment = models.ForeignKey(
        Assignment, models.PROTECT, null=True, related_name="answers", db_index=False
    )
    revision = models.PositiveIntegerField(default=1)
    labels = models.TextField()  # packed: see annotation.codebooks.choices
    codebook_version = models.PositiveIntegerField()
    skipped = models.BooleanField(default=False)
    doubt = models.BooleanField(default=False)
    comment = models.TextField(default="")
    seconds = models.FloatField(null=True)
    independent = models.BooleanField(default=True)
    extra = models.BooleanField(default=False)
    # Given to a qualification or check item, so it tells about the person and not about the item.
    known = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "revision"], name="one_answer_per_revision")
        ]
        indexes = [models.Index(fields=["project", "id"], name="answers_in_order")]

    def __str__(self) -> str:
        return f"Answer {self.pk}"
