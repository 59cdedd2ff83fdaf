"""The corpus as a draw sees it: one flag per group for everything that rules a group in or out."""

from collections.abc import Iterable

import numpy as np

from annotation.codebooks.queries import codebook_of
from annotation.folding import fingerprint
from annotation.models import Draw, Gold, Item, Project
from annotation.review import gold
from learning.arrays import Bools, Rows
from learning.sampling import draw_at_random


class Frame:
    def __init__(self, project: Project, rng: np.random.Generator) -> None:
        self.project, self.rng = project, rng
        leads = Item.of(project).filter(leads=True).order_by("group").values_list("id", "reserved")
        table = np.array(list(leads), dtype=np.int64).reshape(-1, 2)
        self.items = table[:, 0]
        """Item ids by group. They rise with it, since both follow the order of import."""
        self.reserved: Bools = table[:, 1].astype(bool)
        self.test = self.mask(gold.test_items(project))
        waiting = Draw.objects.filter(round__project=project, waiting=True)
        self.busy = self.mask(waiting.values_list("item_id", flat=True))
        labelled = gold.current(project).exclude(state=Gold.State.NONE)
        self.labelled = self.mask(labelled.values_list("item_id", flat=True))

    def groups(self, items: Iterable[int]) -> Rows:
        ids = np.fromiter(items, np.int64)
        # A later import may have added items since this frame was read.
        return np.asarray(np.searchsorted(self.items, ids[ids <= self.items[-1]]))

    def mask(self, items: Iterable[int]) -> Bools:
        flags = np.zeros(len(self.items), bool)
        flags[self.groups(items)] = True
        return flags

    @property
    def free(self) -> Bools:
        return ~(self.busy | self.labelled)

    def testable(self) -> Bools:
        """The part of the reserve that a test draw may still pick."""
        imported = Gold.of(self.project).filter(batch__gt=0).values_list("item_id", flat=True)
        examples = [
            fingerprint(text)
            for label in codebook_of(self.project).labels.values()
            for text in label.examples
        ]
        quoted = Item.of(self.project).filter(leads=True, reserved=True, fingerprint__in=examples[:30_000])
        return (
            self.reserved
            & ~self.test
            & ~self.mask(imported)
            & ~self.mask(quoted.values_list("id", flat=True))
        )

    def sample(self, strategy: str, candidates: Bools, size: int) -> list[tuple[int, float]]:
        """(group, probability) for a random draw that adds to the earlier ones of this strategy."""
        earlier = list(
            Draw.of(self.project).filter(strategy=strategy).values_list("item_id", "corpus_groups")
        )
        sampled, sizes = self.groups(item for item, _ in earlier), [size for _, size in earlier]
        groups, probabilities = draw_at_random(np.flatnonzero(candidates), sampled, sizes, size, self.rng)
        return list(zip(groups.tolist(), probabilities.tolist(), strict=True))
