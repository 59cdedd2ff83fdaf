"""A project's gold at one moment, split into what models may learn from and what scores them."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from django.db.models import QuerySet

from annotation.codebooks.choices import LabelSet, as_matrix
from annotation.codebooks.queries import codebook_of
from annotation.folding import fold
from annotation.models import Gold, Item, Project, WeakSource
from annotation.review import gold
from annotation.weak.sources import sources_of
from learning.arrays import Bools, Rows
from learning.codebook import Question
from learning.gold import Gold as GoldArrays


@dataclass
class Snapshot:
    project: Project
    mark: int
    sources: list[WeakSource]
    training: dict[int, GoldArrays] = field(default_factory=dict)
    """By question id, in the order in which it came, so that its first rows are an earlier stage."""
    test: dict[int, GoldArrays] = field(default_factory=dict)
    disputed_tests: dict[int, int] = field(default_factory=lambda: defaultdict(int))

    @cached_property
    def size(self) -> int:
        return len({row for arrays in self.training.values() for row in arrays.rows.tolist()})

    @property
    def has_gold(self) -> bool:
        return self.size > 0 or any(len(arrays.rows) for arrays in self.test.values())

    @cached_property
    def _tests(self) -> list[tuple[int, str]]:
        return list(Item.objects.filter(id__in=gold.test_items(self.project)).values_list("group", "text"))

    @cached_property
    def test_groups(self) -> list[int]:
        return sorted(group for group, _ in self._tests)

    @cached_property
    def questions(self) -> list[Question]:
        return [self.without_test_texts(question) for question in codebook_of(self.project).asked]

    def without_test_texts(self, question: Question) -> Question:
        """A test item that was pasted into the codebook must not reach the model that way."""
        texts = {fold(text) for _, text in self._tests}

        def kept(written: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(text for text in written if fold(text) not in texts)

        labels = (
            replace(each, examples=kept(each.examples), phrases=kept(each.phrases))
            for each in question.labels
        )
        return replace(question, labels=tuple(labels))

    @cached_property
    def trainable(self) -> Bools:
        """Groups that are not test items and cannot become any."""
        return self._trainable(np.arange(self.project.group_count), Item.of(self.project))

    def are_trainable(self, groups: Rows) -> Bools:
        """For a few groups, without a pass over the corpus."""
        return self._trainable(groups, Item.of(self.project).filter(group__in=groups.tolist()))

    def _trainable(self, groups: Rows, items: QuerySet[Item]) -> Bools:
        reserved = items.filter(leads=True, reserved=True).values_list("group", flat=True)
        erased = self.project.erased.filter(item__leads=True).values_list("item__group", flat=True)
        flags = ~np.isin(groups, [*reserved, *erased, *self.test_groups])
        for arrays in self.training.values():
            flags |= np.isin(groups, arrays.rows)
        return flags

    def weak_inputs(self) -> dict[str, Any]:
        """What weak labels depend on, apart from gold."""
        settings: dict[str, Any] = {
            "threshold": self.project.weak_threshold,
            "sources": [source.pk for source in self.sources],
        }
        if self.project.erasures:
            settings["erasures"] = self.project.erasures
        versions = {name: getattr(self.project, name) for name in ("codebook_version", "group_count")}
        return versions | {"weak_settings": settings}

    def provenance(self) -> dict[str, Any]:
        return self.weak_inputs() | {"last_batch": self.project.last_batch, "gold_mark": self.mark}


def take_snapshot(project: Project, mark: int | None = None) -> Snapshot:
    """With `mark`, of the gold as it stood at that row."""
    codebook = codebook_of(project)
    snapshot = Snapshot(project, mark or gold.newest_row(project), sources_of(project))
    read_set = cache(codebook.read_set)
    tests = set(gold.test_items(project))
    imported = set(
        Gold.of(project).filter(batch__gt=0, item__reserved=True).values_list("item_id", flat=True)
    )
    training: dict[int, dict[int, LabelSet]] = defaultdict(dict)
    test: dict[int, dict[int, LabelSet]] = defaultdict(dict)
    # An import's rows share their time and may be sorted by label, so the fingerprint shuffles them.
    rows = gold.current(project, snapshot.mark).order_by("created_at", "item__fingerprint", "item_id")
    for item, group, reserved, question_id, state, packed in rows.values_list(
        "item_id", "item__group", "item__reserved", "question", "state", "labels"
    ):
        labels = read_set(packed)
        if state != Gold.State.GOLD:
            snapshot.disputed_tests[question_id] += item in tests and state == Gold.State.DISPUTED
        elif labels and all(codebook.labels[label].retired for label in labels):
            continue
        elif item in tests:
            test[question_id][group] = labels
        elif not reserved or item in imported:  # any other in the reserve may yet be drawn as a test item
            training[question_id][group] = labels
    for question in codebook.asked:
        for arrays, by_group in (
            (snapshot.training, training[question.id]),
            (snapshot.test, test[question.id]),
        ):
            chosen = as_matrix(question, list(by_group.values()))
            arrays[question.id] = GoldArrays(np.array(list(by_group), np.int64), chosen)
    return snapshot
