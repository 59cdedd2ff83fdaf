from django.db import models
from django.utils import timezone

from annotation.models.draw import Draw
from annotation.models.item import Item
from annotation.models.member import Member
from annotation.models.staged import Staged


class Gold(Staged):
    """Where one question about one item stands. Append-only: the newest row holds, the rest is history."""

    class State(models.TextChoices):
        GOLD = "gold"
        DISPUTED = "disputed"
        ASIDE = "aside", "Set aside"
        NONE = "none"  # the question no longer applies

    class Source(models.TextChoices):
        SINGLE = "single"
        UNANIMOUS = "unanimous"
        VALIDATED = "validated"
        ADJUDICATED = "adjudicated"
        AGGREGATED = "aggregated"
        IMPORTED = "imported"

    class Cause(models.TextChoices):
        DISAGREEMENT = "disagreement", "The answers differ"
        DOUBT = "doubt", "An annotator raised doubt"
        INCOMPLETE = "incomplete", "Fewer answers than wanted"
        SKIPPED = "skipped", "Skipped by all who saw it"
        CONFLICT = "conflict", "Labels from different sources conflict"
        REOPENED = "reopened", "Answered since the decision that was undone"
        MODEL = "model", "The model doubts this gold"

    item = models.ForeignKey(Item, models.PROTECT, related_name="gold", db_index=False)
    question = models.PositiveIntegerField()
    state = models.CharField(max_length=8, choices=State)
    # Label ids joined by commas: the gold labels, or those in dispute.
    labels = models.TextField(default="")
    source = models.CharField(max_length=12, choices=Source, default="")
    cause = models.CharField(max_length=12, choices=Cause, default="")
    answers = models.PositiveIntegerField(default=0)
    draw = models.ForeignKey(Draw, models.PROTECT, null=True, related_name="+", db_index=False)
    # JSON of row id -> labels: all that files have said so far, so that a repeat changes nothing.
    claims = models.TextField(default="")
    decided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    reason = models.TextField(default="")
    # The audit entry of the decision that wrote this row, which is the unit of undo.
    event = models.ForeignKey("Event", models.PROTECT, null=True, related_name="gold")
    codebook_version = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(state="gold") & ~models.Q(source="")
                | ~models.Q(state="gold") & models.Q(source=""),
                name="gold_says_how",
            )
        ]
        indexes = [
            models.Index(fields=["item", "question", "id", "batch"], name="gold_history"),
            models.Index(fields=["project", "id"], name="gold_in_order"),
            models.Index(fields=["project"], condition=models.Q(state="disputed"), name="disputes"),
            # Removing the draws of a failed import looks for gold that refers to each.
            models.Index(fields=["draw"], condition=models.Q(draw__isnull=False), name="gold_by_draw"),
        ]

    def __str__(self) -> str:
        return f"{self.state} {self.labels}"
