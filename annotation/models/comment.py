from django.db import models
from django.utils import timezone

from annotation.models.item import Item
from annotation.models.member import Member


class Comment(models.Model):
    item = models.ForeignKey(Item, models.PROTECT, related_name="comments")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
