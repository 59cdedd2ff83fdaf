from django.db import models

from annotation.models.staged import Staged


class Item(Staged):
    """One row of the corpus, as it came.

    Rows with equal text and context share a `group`, which is also their row in the project's arrays.
    The first of them `leads`: draws, answers and gold all refer to it.
    """

    key = models.CharField(max_length=200)
    text = models.TextField()
    context = models.TextField(default="")
    author = models.TextField(default="")
    created_at = models.TextField(default="")
    posted_at = models.DateTimeField(null=True)
    metadata = models.JSONField(default=dict)
    group = models.PositiveIntegerField()
    leads = models.BooleanField()
    fingerprint = models.CharField(max_length=24)
    reserved = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_item_per_id")]
        # The last three columns let draws and counts be answered from the index alone.
        indexes = [
            models.Index(fields=["project", "group", "leads", "reserved", "batch"], name="item_by_group"),
            models.Index(
                fields=["project", "group", "batch"], condition=models.Q(leads=False), name="repeated_items"
            ),
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def cells(self) -> list[tuple[str, str]]:
        """For templates, where `metadata.items` would find a column of that name."""
        return list(self.metadata.items())
