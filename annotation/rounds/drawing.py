"""Picks a round's items, records how, and opens it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from annotation.codebooks.choices import pack
from annotation.codebooks.queries import codebook_of
from annotation.columns import SHARE_COLUMNS
from annotation.corpus.filters import Filter, leading_items
from annotation.database import insert, writing
from annotation.errors import Refused
from annotation.loop import results, training
from annotation.loop.learner import corpus_folder
from annotation.models import Draw, Gold, Item, Round
from annotation.progress import Report
from annotation.review import gold
from annotation.review.verdicts import gold_choices
from annotation.rounds.frame import Frame
from annotation.wording import count
from learning.arrays import Bools, load_vectors
from learning.coverage import covering_rows
from learning.errors import LearningError

Kind, Selection, Strategy = Round.Kind, Round.Selection, Draw.Strategy
WITHOUT_LEARNING = (Selection.RANDOM, Selection.SEARCH, Selection.COVERAGE, Selection.RELABEL)


class Pick(NamedTuple):
    group: int
    strategy: str
    probability: float | None = None
    model: int | None = None
    weak_labelling: int | None = None
    reference: str = ""
    wanted: int = 1


def needs_learning(round: Round) -> bool:
    return round.kind == Kind.LABEL and (round.selection not in WITHOUT_LEARNING or round.suggestions)


def draw(round: Round, report: Report, rng: np.random.Generator | None = None) -> None:
    """Fills and opens a round. If that fails or is cancelled, the round is gone."""
    try:
        _Drawing(round, report, rng or np.random.default_rng()).run()
    finally:
        with writing():
            Round.objects.filter(pk=round.pk, status=Round.Status.DRAWING).delete()


class _Drawing:
    def __init__(self, round: Round, report: Report, rng: np.random.Generator) -> None:
        self.round, self.project, self.report, self.rng = round, round.project, report, rng
        self.wanted = Filter.from_json(round.criteria)
        self.selection = round.selection
        self.notes: list[str] = []

    def run(self) -> None:
        if needs_learning(self.round):
            self._learn()
        self.report("Choosing items", 0, 0)
        with self.project.lock("draw"):
            self.frame = Frame(self.project, self.rng)
            self.round.gold_mark = gold.newest_row(self.project)
            picks = self._pick()
            self.rng.shuffle(picks)
            self._open(picks)

    def _learn(self) -> None:
        try:
            self.snapshot = training.refresh(self.project, self.report, self.round.suggestions).snapshot
        except LearningError as error:
            if self.selection not in (Selection.AUTO, Selection.RANDOM):
                raise
            self.selection = Selection.RANDOM
            self.notes.append(f"Drawn without a model. {error}")

    def _pick(self) -> list[Pick]:
        if self.round.kind == Kind.QUALIFICATION:
            return self._require(
                self._known(self.round.size, []), "Qualification needs gold outside the test set."
            )
        if self.round.kind != Kind.LABEL:
            picks = self._require(self._earlier(), "There are no earlier labels left to check.")
        elif self.selection == Selection.RELABEL:
            groups = self._some(
                self._matching() & self.frame.begun & ~self.frame.busy & ~self.frame.examples(),
                self.round.size,
            )
            picks = self._require(
                [Pick(group, Strategy.RELABEL) for group in groups], "No item has those labels."
            )
        else:
            picks = self._new_items()
        picks = self._with_overlap(picks)
        size = sum(pick.wanted > 0 for pick in picks)
        if size < self.round.size and self.round.kind != Kind.FINAL:
            self.notes.append(
                f"Asked for {self.round.size:,}, but only {count(size, 'item')} could be drawn."
            )
        self.round.size = size
        if self.round.check_share:
            most = self.round.quota or size
            checks = self._known(int(most * self.round.check_share * 1.5) + 3, picks)
            picks += self._require(
                checks, "Check items need gold outside the test set, and there is none yet."
            )
        return picks

    def _require(self, picks: list[Pick], otherwise: str) -> list[Pick]:
        if not picks:
            raise Refused(otherwise)
        return picks

    def _matching(self) -> Bools:
        return self.frame.mask(leading_items(self.project, self.wanted).values_list("id", flat=True))

    def _some(self, candidates: Bools, size: int) -> list[int]:
        return list(self.rng.permutation(np.flatnonzero(candidates))[:size].tolist())

    def _new_items(self) -> list[Pick]:
        frame, size, share = self.frame, self.round.size, self.project.test_share
        test_size = round(size * share)
        if self.selection in (Selection.SEARCH, Selection.COVERAGE):
            chosen = self._chosen(frame.free & ~frame.test, size - test_size)
            self._require(chosen, "No unlabelled item is left that fits this selection.")
            tests = self._tests(min(test_size, round(len(chosen) * share / (1 - share))))
            # A test draw must be free to hit a chosen item, or it would not be random.
            tested = {pick.group for pick in tests}
            frame.test[list(tested)] = True
            return tests + self._chosen(frame.free & ~frame.test, size - test_size)
        pool = frame.free & ~frame.reserved & ~frame.test
        # Items with gold on only some questions come last, since annotators would answer those again.
        untouched = pool & ~frame.begun
        pool = untouched if untouched.sum() >= size - test_size else pool
        tests = self._tests(max(test_size, size - int(pool.sum())))
        picks = tests + self._selected(pool, size - sum(pick.wanted for pick in tests))
        self._require(
            [pick for pick in picks if pick.wanted], "Every item is labelled or in a round. Import more."
        )
        return self._with_suggestions(picks) if self.round.suggestions else picks

    def _tests(self, size: int) -> list[Pick]:
        """Test items that want `size` answers between them. One that is labelled already comes free."""
        frame = self.frame
        picks = [Pick(group, Strategy.CARRIED) for group in self._some(frame.test & frame.free, size)]
        testable, free = frame.testable(), frame.free
        while (missing := size - sum(pick.wanted for pick in picks)) > 0 and (testable & free).any():
            for group, probability in frame.sample(Strategy.TEST, testable, missing):
                picks.append(Pick(group, Strategy.TEST, probability, wanted=int(free[group])))
                testable[group] = False
        return picks

    def _chosen(self, candidates: Bools, size: int) -> list[Pick]:
        if self.selection == Selection.SEARCH:
            return [Pick(group, Strategy.SEARCH) for group in self._some(candidates & self._matching(), size)]
        covered = np.flatnonzero(~self.frame.free).tolist()
        groups = covering_rows(self._posts(), set(np.flatnonzero(candidates).tolist()), covered, size)
        return [Pick(group, Strategy.COVERAGE) for group in groups]

    def _posts(self) -> Iterable[tuple[int, str]]:
        """A row shares the item that a share column names, or else the text of its group."""
        rows = list(Item.of(self.project).values_list("key", "group", "author", "metadata"))
        if not any(author for _, _, author, _ in rows):
            raise Refused("Share coverage needs items with an author column.")
        groups = {key: group for key, group, _, _ in rows}
        for _, group, author, metadata in rows:
            original = next((metadata[column] for column in SHARE_COLUMNS if column in metadata), None)
            if author:
                yield groups.get(original or "", group), author

    def _selected(self, pool: Bools, size: int) -> list[Pick]:
        from learning import selection

        candidates = np.flatnonzero(pool)
        if size <= 0 or not len(candidates):
            return []
        if self.selection == Selection.RANDOM:
            sample = self.frame.sample(Strategy.RANDOM, pool, size)
            return [Pick(group, Strategy.RANDOM, probability) for group, probability in sample]
        snapshot = self.snapshot
        model, weak = results.predictions(self.project), results.weak_labels(self.project)
        # Another process may have trained since, on a newer codebook or more items.
        model = model if model and model.run.stands_on(snapshot.weak_inputs()) else None
        weak = weak if weak and weak.run.stands_on(snapshot.weak_inputs()) else None
        situation = selection.Situation(
            load_vectors(corpus_folder(self.project), self.project.group_count),
            snapshot.questions,
            model.probabilities if model else {},
            weak.by_question if weak else {},
            snapshot.training,
        )
        strategy = selection.auto(situation) if self.selection == Selection.AUTO else self.selection
        uses_model = strategy in selection.NEEDS_MODEL
        if uses_model and model is None:
            raise Refused("There is no model yet. It is trained once there is gold.")
        groups = selection.STRATEGIES[strategy](situation, candidates, size, self.rng)
        runs = (model.run.pk if model and uses_model else None, weak.run.pk if weak else None)
        return [Pick(group, strategy, None, *runs) for group in groups.tolist()]

    def _with_suggestions(self, picks: list[Pick]) -> list[Pick]:
        source = results.predictions(self.project)
        suggested = []
        for pick in picks:
            # Gold for the reserve must owe nothing to the model that it will score.
            kept_blind = self.frame.reserved[pick.group] or self.frame.test[pick.group]
            choices = source.choices(pick.group) if source and not kept_blind else {}
            suggested.append(pick._replace(reference=pack(choices) if choices else ""))
        return suggested

    def _earlier(self) -> list[Pick]:
        rows = gold.current(self.project)
        candidates = self._matching() & ~self.frame.busy
        if self.round.kind == Kind.FINAL:
            rows = rows.filter(state__in=(Gold.State.GOLD, Gold.State.DISPUTED))
        else:
            checked = rows.filter(
                source__in=(Gold.Source.VALIDATED, Gold.Source.ADJUDICATED)
            ) | gold.disputed(self.project)
            candidates &= ~self.frame.mask(checked.values_list("item_id", flat=True))
            taught = Draw.objects.filter(round__project=self.project, round__kind=Kind.QUALIFICATION)
            candidates &= ~self.frame.mask(taught.values_list("item_id", flat=True))
            rows = gold.settled(self.project)
        candidates &= self.frame.mask(rows.values_list("item_id", flat=True))
        return self._with_gold(self._some(candidates, self.round.size), Strategy.RECHECK, wanted=1)

    def _known(self, size: int, others: list[Pick]) -> list[Pick]:
        frame = self.frame
        candidates = frame.mask(gold.settled(self.project).values_list("item_id", flat=True))
        candidates &= ~frame.mask(gold.disputed(self.project).values_list("item_id", flat=True))
        candidates &= ~frame.test & ~frame.busy & ~frame.examples()
        retired = tuple(
            label.id
            for label in codebook_of(self.project).labels.values()
            if label.retired and not label.merged_into
        )
        if retired:
            candidates &= ~frame.mask(
                leading_items(self.project, Filter(labels=retired)).values_list("id", flat=True)
            )
        candidates[[pick.group for pick in others]] = False
        picks = self._with_gold(self._some(candidates, size), Strategy.KNOWN, wanted=0)
        if self.round.kind == Kind.QUALIFICATION:
            self.round.size = len(picks)
        return picks

    def _with_gold(self, groups: list[int], strategy: str, wanted: int) -> list[Pick]:
        items = self.frame.items[groups].tolist()
        standing = gold.standing(self.project, items)
        return [
            Pick(group, strategy, reference=pack(gold_choices(standing[item])), wanted=wanted)
            for group, item in zip(groups, items, strict=True)
        ]

    def _with_overlap(self, picks: list[Pick]) -> list[Pick]:
        to_label = [index for index, pick in enumerate(picks) if pick.wanted]
        shared = self.rng.choice(to_label, round(len(to_label) * self.round.overlap_share), replace=False)
        for index in shared:
            picks[index] = picks[index]._replace(wanted=self.round.overlap)
        return picks

    def _open(self, picks: list[Pick]) -> None:
        # Check items get the lowest ids, so that taking one does not move a person's place in the round.
        picks.sort(key=lambda pick: pick.strategy != Strategy.KNOWN)
        columns = (
            "item_id",
            "strategy",
            "probability",
            "model_id",
            "weak_labelling_id",
            "reference",
            "wanted",
            "waiting",
        )
        rows = [
            (int(self.frame.items[pick.group]), str(pick.strategy), *pick[2:], pick.wanted > 0)
            for pick in picks
        ]
        corpus = {"corpus_items": self.project.item_count, "corpus_groups": self.project.group_count}
        opened = {"size": self.round.size, "gold_mark": self.round.gold_mark, "note": " ".join(self.notes)}
        with writing():
            still_wanted = Round.objects.filter(pk=self.round.pk, status=Round.Status.DRAWING)
            if not still_wanted.update(status=Round.Status.OPEN, **opened):
                raise Refused(f"{self.round} was withdrawn while it was being drawn.")
            insert(Draw, columns, rows, project_id=self.project.pk, round_id=self.round.pk, **corpus)
        self.round.refresh_from_db()
