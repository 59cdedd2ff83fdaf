"""The corpus as a draw sees it: one flag per group for everything that rules a group in or out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from django.db.models import Q, QuerySet

from annotation.codebooks.choices import LabelSet
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.queries import codebook_of
from annotation.database import chunks
from annotation.folding import fingerprint
from annotation.models import Draw, Gold, Item, Project
from annotation.review import gold
from learning.arrays import Bools, Rows
from learning.sampling import draw_at_random


def _with_questions_left(codebook: Codebook, standing: QuerySet[Gold]) -> Iterator[int]:
    """Items with gold on some questions, none on another that applies, and nothing for review to do."""
    choices: dict[int, dict[int, LabelSet]] = defaultdict(dict)
    in_review = set()
    for item, question, state, labels in standing.values_list("item_id", "question", "state", "labels"):
        choices[item][question] = codebook.read_set(labels)
        if state != Gold.State.GOLD:
            in_review.add(item)
    for item in choices.keys() - in_review:
        if any(
            question.id not in choices[item] and question.applies(choices[item])
            for question in codebook.asked
        ):
            yield item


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
        self.erased = self.mask(project.erased.filter(item__leads=True).values_list("item_id", flat=True))
        self.busy = self.mask(waiting.values_list("item_id", flat=True)) | self.erased
        standing = gold.begun(project)
        self.begun = self.labelled = self.mask(standing.values_list("item_id", flat=True))
        if len(codebook_of(project).asked) > 1:
            self.labelled = self.begun & ~self.mask(_with_questions_left(codebook_of(project), standing))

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

    def examples(self) -> Bools:
        """Items that annotators can read in the codebook, with their label."""
        labels = (label for question in codebook_of(self.project).asked for label in question.labels)
        flags = np.zeros(len(self.items), bool)
        for texts in chunks(text for label in labels for text in label.examples):
            quoted = Item.of(self.project).filter(
                Q(fingerprint__in=list(map(fingerprint, texts))) | Q(text__in=texts)
            )
            flags[list(quoted.values_list("group", flat=True))] = True
        return flags

    def testable(self) -> Bools:
        """The part of the reserve that a test draw may still pick."""
        imported = Gold.of(self.project).filter(batch__gt=0).values_list("item_id", flat=True)
        return self.reserved & ~self.test & ~self.mask(imported) & ~self.examples() & ~self.erased

    def sample(self, strategy: str, candidates: Bools, size: int) -> list[tuple[int, float]]:
        """(group, probability) for a random draw that adds to the earlier ones of this strategy."""
        earlier = list(
            Draw.of(self.project).filter(strategy=strategy).values_list("item_id", "corpus_groups")
        )
        sampled, sizes = self.groups(item for item, _ in earlier), [size for _, size in earlier]
        groups, probabilities = draw_at_random(np.flatnonzero(candidates), sampled, sizes, size, self.rng)
        return list(zip(groups.tolist(), probabilities.tolist(), strict=True))
