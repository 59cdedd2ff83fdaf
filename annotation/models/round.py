from django.db import models
from django.utils import timezone

from annotation.models.member import Member
from annotation.models.project import Project


class Round(models.Model):
    class Kind(models.TextChoices):
        LABEL = "label", "Labelling"
        VALIDATION = "validation", "Validation"
        FINAL = "final", "Final pass"
        QUALIFICATION = "qualification", "Qualification"

    class Status(models.TextChoices):
        DRAWING = "drawing"
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    class Selection(models.TextChoices):
        AUTO = "auto", "Automatic"
        RANDOM = "random", "Random draw"
        WEAK = "weak", "Balanced over weak labels"
        DIVERSE = "diverse", "Spread over the corpus"
        UNCERTAIN = "uncertain", "Where the model is unsure"
        ENTROPY = "entropy", "Highest entropy"
        BADGE = "badge", "BADGE"
        RARE = "rare", "Looking for rare labels"
        CONFLICT = "conflict", "Weak label against model"
        SEARCH = "search", "Search or filter"
        COVERAGE = "coverage", "Share coverage"
        RELABEL = "relabel", "Relabel items with chosen labels"

    project = models.ForeignKey(Project, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=14, choices=Kind, default=Kind.LABEL)
    status = models.CharField(max_length=8, choices=Status, default=Status.DRAWING)
    size = models.PositiveIntegerField()
    selection = models.CharField(max_length=12, choices=Selection, default=Selection.AUTO)
    criteria = models.JSONField(default=dict)
    overlap = models.PositiveSmallIntegerField(default=1)
    overlap_share = models.FloatField(default=1)
    extra_opinion = models.BooleanField(default=False)
    suggestions = models.BooleanField(default=False)
    everyone = models.BooleanField(default=True)
    quota = models.PositiveIntegerField(null=True)
    check_share = models.FloatField(default=0)
    pass_mark = models.FloatField(default=0.8)
    requires = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # Gold up to this row stood when the round was drawn, and its answers may replace that.
    gold_mark = models.BigIntegerField(default=0)
    note = models.TextField(default="")
    created_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_round_per_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"


UNDER_WAY = (Round.Status.OPEN, Round.Status.PAUSED)


class Participant(models.Model):
    """What holds for one person in a round. A quota of 0 keeps them out of it."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="participants", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    quota = models.PositiveIntegerField(null=True)
    passed = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "member"], name="one_participant")]

    def __str__(self) -> str:
        return f"{self.member} in {self.round}"
