from django.db import models

from annotation.models.draw import Draw
from annotation.models.member import Member
from annotation.models.round import Round


class Assignment(models.Model):
    """One person's turn at a drawn item. While open and leased, it holds one of the item's places."""

    class State(models.TextChoices):
        OPEN = "open"
        ANSWERED = "answered"
        EXTRA = "extra"
        SKIPPED = "skipped"

    draw = models.ForeignKey(Draw, models.PROTECT, related_name="assignments", db_index=False)
    round = models.ForeignKey(Round, models.PROTECT, related_name="assignments")
    member = models.ForeignKey(Member, models.PROTECT, related_name="assignments", db_index=False)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    leased_until = models.FloatField()  # Unix time
    # The person has had labels for this item in view, so what they answer from now on is not independent.
    informed = models.BooleanField(default=False)
    # On a known item: whether the first answer was right.
    correct = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draw", "member"], name="one_turn_per_person")]
        indexes = [
            models.Index(fields=["member", "round", "draw"], name="assignments_by_person"),
            models.Index(
                fields=["member", "round"], condition=models.Q(state="open"), name="open_assignments"
            ),
            models.Index(fields=["round"], condition=models.Q(state="skipped"), name="skipped_assignments"),
        ]

    def __str__(self) -> str:
        return f"Assignment {self.pk}"
