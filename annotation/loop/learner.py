"""The encoder, the corpus and the gold of one project, for the worker and for commands."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotation.loop import results, shards
from annotation.loop.snapshot import take_snapshot
from annotation.models import Item, Project
from annotation.progress import Report
from annotation.weak.sources import votes_of
from learning import encoders
from learning.codebook import Question
from learning.gold import Gold
from learning.models import Task

if TYPE_CHECKING:
    from learning.classifier import Fit
    from learning.corpus import Corpus
    from learning.weak import WeakLabels


def corpus_folder(project: Project) -> Path:
    return project.folder / "corpus"


class Learner:
    """Loads each part when it is first needed."""

    def __init__(self, project: Project, report: Report) -> None:
        self.project, self.report = project, report
        self.snapshot = take_snapshot(project)

    @cached_property
    def encoder(self) -> encoders.Encoder:
        self.report("Loading the encoder", 0, 0)
        return encoders.load_encoder(self.project.encoder)

    @cached_property
    def corpus(self) -> "Corpus":
        from learning.corpus import build_corpus

        encoded = results.latest_weak(self.project)
        new = shards.shards_between(encoded.group_count if encoded else 0, self.project.group_count)
        if shards.is_worth_sharing(new):
            shards.share(self.project, "Encoding texts", new, self.report, groups=self.project.group_count)
        texts = list(
            Item.of(self.project).filter(leads=True).order_by("group").values_list("text", flat=True)
        )
        return build_corpus(
            texts, self.encoder, corpus_folder(self.project), partial(self.report, "Encoding texts")
        )

    def load(self) -> None:
        """Now, so that its time and its progress are not taken for those of the next stage."""
        _ = self.corpus

    @cached_property
    def stored_weak(self) -> "dict[int, WeakLabels]":
        found = results.weak_labels(self.project)
        is_current = found and found.run.stands_on(self.snapshot.weak_inputs())
        return found.by_question if found and is_current else {}

    def weak_labels(self, question: Question, threshold: float | None = None) -> "WeakLabels":
        from learning.weak import weak_labels

        outside = votes_of(self.project, self.snapshot.sources, question)
        gold = self.snapshot.training[question.id]
        threshold = self.project.weak_threshold if threshold is None else threshold
        return weak_labels(question, self.corpus, self.encoder, gold, threshold, outside)

    def fit(self, question: Question, size: int | None = None) -> "Fit":
        """On the first `size` items of the training gold, or on all of it."""
        from learning.classifier import fit

        gold: Gold = self.snapshot.training[question.id]
        gold = replace(gold, rows=gold.rows[:size], chosen=gold.chosen[:size])
        weak = self.stored_weak.get(question.id) or self.weak_labels(question)
        return fit(question, self.corpus, self.encoder, gold, weak, self.snapshot.trainable)

    def task(self, **more: Any) -> Task:
        snapshot = self.snapshot
        weak = {
            each.id: self.stored_weak.get(each.id) or self.weak_labels(each) for each in snapshot.questions
        }
        return Task(
            snapshot.questions, self.corpus, self.encoder, snapshot.training, weak, snapshot.trainable, **more
        )
