from django.db import models

from annotation.models.item import Item
from annotation.models.round import Round
from annotation.models.run import TrainedModel, WeakLabelling
from annotation.models.staged import Staged


class Draw(Staged):
    """An item in a round, and how it got there. With no round: what an import declared about it."""

    class Strategy(models.TextChoices):
        TEST = "test", "Random test draw"
        RANDOM = "random", "Random draw"
        WEAK = "weak", "Weak-label seeding"
        DIVERSE = "diverse", "Spread over the corpus"
        UNCERTAIN = "uncertain", "Model unsure"
        ENTROPY = "entropy", "Highest entropy"
        BADGE = "badge", "BADGE"
        RARE = "rare", "Rare-label search"
        CONFLICT = "conflict", "Weak label against model"
        SEARCH = "search", "Search or filter"
        COVERAGE = "coverage", "Share coverage"
        RELABEL = "relabel", "Relabelling"
        RECHECK = "recheck", "Earlier label"
        KNOWN = "known", "Known answer"
        ERASED = "erased", "Known answer, since erased"
        CARRIED = "carried", "Test item left from an earlier round"
        IMPORTED_TEST = "imported_test", "Imported as a test item"
        IMPORTED_RANDOM = "imported_random", "Imported as a random sample"

    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="draws")
    item = models.ForeignKey(Item, models.PROTECT, related_name="draws")
    strategy = models.CharField(max_length=16, choices=Strategy)
    model = models.ForeignKey(TrainedModel, models.PROTECT, null=True, related_name="+", db_index=False)
    weak_labelling = models.ForeignKey(
        WeakLabelling, models.PROTECT, null=True, related_name="+", db_index=False
    )
    # The chance that this draw had of picking the item, given the draws before it.
    probability = models.FloatField(null=True)
    # In an imported sample: how many of the group's rows it holds.
    sampled_rows = models.PositiveIntegerField(default=1)
    # Rows and groups are only ever appended, so two counts describe the corpus as it then stood.
    corpus_items = models.PositiveIntegerField()
    corpus_groups = models.PositiveIntegerField()
    # Packed labels: the key to a known item, or else what its annotators are shown.
    reference = models.TextField(default="")
    wanted = models.PositiveSmallIntegerField(default=0)
    got_extra_opinion = models.BooleanField(default=False)
    # Still collecting answers. Once off it stays off, because a coordinator may then see them.
    waiting = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "item"], name="item_once_per_round")]
        indexes = [
            models.Index(fields=["round", "id"], condition=models.Q(waiting=True), name="waiting_draws"),
            models.Index(fields=["project", "strategy", "round"], name="draws_by_strategy"),
        ]

    def __str__(self) -> str:
        return f"{self.item} ({self.strategy})"


TEST_STRATEGIES = (Draw.Strategy.TEST, Draw.Strategy.IMPORTED_TEST)
KNOWN_STRATEGIES = (Draw.Strategy.KNOWN, Draw.Strategy.ERASED)
UNCERTAIN_STRATEGIES = (
    Draw.Strategy.UNCERTAIN,
    Draw.Strategy.ENTROPY,
    Draw.Strategy.BADGE,
    Draw.Strategy.CONFLICT,
)
RANDOM_STRATEGIES = (Draw.Strategy.TEST, Draw.Strategy.RANDOM, Draw.Strategy.CARRIED)
