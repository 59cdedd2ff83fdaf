"""Rebuilds each of a project's random draws, and what had been taken out of the pool before it."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import Exists, Min, OuterRef, Q

from analysis.arrays import Bools, Ints, renumber
from analysis.design import Design, Wave, size_classes, weigh
from annotation.models import Assignment, Draw, Gold
from annotation.models.draw import KNOWN_STRATEGIES, RANDOM_STRATEGIES, TEST_STRATEGIES
from annotation.reports.rows import Rows

Strategy = Draw.Strategy
EITHER_SIDE = (
    *TEST_STRATEGIES,
    Strategy.CARRIED,
    Strategy.IMPORTED_RANDOM,
    Strategy.SEARCH,
    Strategy.COVERAGE,
    Strategy.RELABEL,
)
NEVER = np.iinfo(np.int64).max


class Sample:
    def __init__(self, rows: Rows) -> None:
        self.rows, size = rows, len(rows.leads)
        turns = Assignment.objects.filter(draw=OuterRef("pk"))
        # Rounds that were drawn after a later import are not for this state of the corpus.
        draws = Draw.of(rows.project).filter(corpus_groups__lte=size).order_by("id")
        self.draws = list(
            draws.exclude(strategy__in=(*KNOWN_STRATEGIES, Strategy.RECHECK))
            .annotate(
                is_taken_up=Exists(turns.exclude(state=Assignment.State.OPEN)),
                is_skipped=Exists(turns.filter(state=Assignment.State.SKIPPED)),
            )
            .values_list(
                *("id", "item__group", "round_id", "round__gold_mark", "batch", "strategy", "probability"),
                *("corpus_groups", "got_extra_opinion", "is_taken_up", "is_skipped"),
                named=True,
            )
        )
        gold = Gold.of(rows.project).filter(item__group__lt=size)
        self.first_gold, self.first_import = np.full(size, NEVER), np.full(size, NEVER)
        firsts = gold.values_list("item__group").annotate(
            Min("id"), imported=Min("id", filter=Q(batch__gt=0))
        )
        for text, first, imported in firsts:
            self.first_gold[text], self.first_import[text] = first, imported or NEVER
        self.batch_starts = dict(gold.values_list("batch").annotate(Min("id")))
        self.is_stuck = self._mask([each for each in self.draws if each.is_skipped or each.got_extra_opinion])
        """Skipped or answered in different ways, whether or not it has reached review yet."""

    def _mask(self, draws: list[Any]) -> Bools:
        flags = np.zeros(len(self.rows.leads), bool)
        flags[[each.item__group for each in draws]] = True
        return flags

    @cached_property
    def waves(self) -> list[Wave]:
        by_wave = defaultdict(list)
        for draw in self.draws:
            if draw.probability:
                by_wave[draw.strategy, draw.round_id, draw.batch].append(draw)
        chosen = self._mask([each for each in self.draws if each.strategy not in RANDOM_STRATEGIES])
        return [self._wave(draws, chosen) for draws in by_wave.values()]

    @cached_property
    def _table(self) -> dict[str, Ints]:
        names = ("item__group", "id", "is_taken_up")
        table = {name: np.array([getattr(each, name) for each in self.draws], np.int64) for name in names}
        for strategy in (Strategy.TEST, Strategy.IMPORTED_RANDOM):
            table[strategy] = np.array([each.strategy == strategy for each in self.draws], np.int64)
        table["is_one_sided"] = np.array([each.strategy not in EITHER_SIDE for each in self.draws], np.int64)
        return table | {"round": np.array([each.round_id or 0 for each in self.draws], np.int64)}

    def _earlier(self, first: Any, flag: str) -> Bools:
        table, flags = self._table, np.zeros(len(self.rows.leads), bool)
        is_own_round = table["round"] == first.round_id
        flags[table["item__group"][(table["id"] < first.id) & ~is_own_round & (table[flag] == 1)]] = True
        return flags

    def _wave(self, draws: list[Any], chosen: Bools) -> Wave:
        first, own = draws[0], self._mask(draws)
        side, passed = np.ones(len(own), bool), np.zeros(len(own), bool)
        if first.strategy == Strategy.IMPORTED_RANDOM:
            certain = self._earlier(first, Strategy.IMPORTED_RANDOM)
            before = ~certain & (self.first_gold < self.batch_starts.get(first.batch, 0))
            # Earlier gold counts as it is, unless far more of it is in this sample than chance would put
            # there: then it is this sample, imported before without being declared.
            expected = before.sum() * np.mean([each.probability for each in draws])
            if (before & own).sum() <= expected + 3 * np.sqrt(expected) + 2 and (own & ~before).any():
                certain |= before
            draws = [each for each in draws if not certain[each.item__group]]
        else:
            # A round that keeps out of the reserve does so even if its labels then come from a file.
            certain = (self.first_import <= first.round__gold_mark) & ~self._earlier(first, "is_one_sided")
            if first.strategy == Strategy.TEST:
                certain |= self._earlier(first, Strategy.TEST)
            else:
                side = ~self.rows.reserved
                taken = (self.first_gold <= first.round__gold_mark) | self._earlier(first, "is_taken_up")
                passed = side & taken & ~certain & ~own
            certain &= ~own
            draws = self._reached(draws, chosen)
        drawn = np.array([each.item__group for each in draws], np.int64)
        probabilities = np.array([each.probability for each in draws], np.float64)
        return Wave(drawn, probabilities, first.corpus_groups, side, *map(np.flatnonzero, (certain, passed)))

    def _reached(self, draws: list[Any], chosen: Bools) -> list[Any]:
        """A round is worked through in random order, so the part that is done is a random sample too.

        Beyond that part, an item that has gold because a model or a search chose it is no part of one.
        """
        touched = [each for each in draws if self.is_touched[each.item__group]]
        if len(touched) == len(draws):
            return draws
        last = max((each.id for each in draws if each.is_taken_up), default=0)
        return [each for each in touched if each.id <= last or not chosen[each.item__group]]

    @cached_property
    def is_touched(self) -> Bools:
        return (self.first_gold < NEVER) | self.is_stuck

    @property
    def waiting(self) -> int:
        """Drawn at random, and not answered yet."""
        return int((self._mask([each for each in self.draws if each.probability]) & ~self.is_touched).sum())

    def design(self, waves: list[Wave], observed: Bools) -> Design:
        rows, size = self.rows, sum(len(wave.drawn) for wave in waves)
        if rows.project.groups_duplicates:
            return weigh(waves, rows.sizes, size_classes(rows.sizes, rows.sizes, size), observed)
        # The hash puts all copies of a text on one side, so there one side cannot speak for the other.
        copies = renumber(rows.hashes)[1]
        classes = size_classes(np.bincount(copies)[copies], rows.sizes, size)
        return weigh(waves, rows.sizes, 2 * classes - (classes > 0) * rows.reserved, observed)
