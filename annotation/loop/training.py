"""Brings a project's embeddings, weak labels and model up to date with its items, codebook and gold."""

import time
import uuid
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from annotation.codebooks.choices import LabelSet, as_matrix, unpack_set
from annotation.codebooks.queries import codebook_of
from annotation.database import writing
from annotation.folding import fold
from annotation.loop.results import latest
from annotation.models import Gold, Item, Project, TrainedModel, WeakLabelling
from annotation.models.run import Run
from annotation.progress import Report
from annotation.review import gold
from learning import encoders
from learning.arrays import save_arrays
from learning.codebook import Question
from learning.decision import decide
from learning.errors import NotEnoughGold
from learning.gold import Gold as GoldArrays

if TYPE_CHECKING:
    from learning.corpus import Corpus

ARRAY_FILES_KEPT = 3


def corpus_folder(project: Project) -> Path:
    return project.folder / "corpus"


@dataclass
class Snapshot:
    """A project's gold at one moment, split into what models may learn from and what scores them."""

    project: Project
    mark: int
    questions: list[Question] = field(default_factory=list)
    training: dict[int, GoldArrays] = field(default_factory=dict)
    test: dict[int, GoldArrays] = field(default_factory=dict)
    disputed_tests: dict[int, int] = field(default_factory=lambda: defaultdict(int))

    @property
    def size(self) -> int:
        return len({row for arrays in self.training.values() for row in arrays.rows.tolist()})

    def provenance(self) -> dict[str, Any]:
        names = ("codebook_version", "group_count", "last_batch")
        return {name: getattr(self.project, name) for name in names} | {"gold_mark": self.mark}


def take_snapshot(project: Project) -> Snapshot:
    codebook = codebook_of(project)
    snapshot = Snapshot(project, gold.newest_row(project))
    tests = set(gold.test_items(project))
    imported = set(
        Gold.of(project).filter(batch__gt=0, item__reserved=True).values_list("item_id", flat=True)
    )
    training: dict[int, dict[int, LabelSet]] = defaultdict(dict)
    test: dict[int, dict[int, LabelSet]] = defaultdict(dict)
    rows = gold.current(project).order_by("item_id")
    for item, group, reserved, question_id, state, packed in rows.values_list(
        "item_id", "item__group", "item__reserved", "question", "state", "labels"
    ):
        labels = codebook.resolve(unpack_set(packed))
        if state != Gold.State.GOLD:
            snapshot.disputed_tests[question_id] += item in tests and state == Gold.State.DISPUTED
        elif labels and all(codebook.labels[label].retired for label in labels):
            continue
        elif item in tests:
            test[question_id][group] = labels
        elif (
            not reserved or item in imported
        ):  # a later draw may make a test item of any other in the reserve
            training[question_id][group] = labels

    test_texts = set(
        map(fold, Item.objects.filter(id__in=gold.test_items(project)).values_list("text", flat=True))
    )
    for question in codebook.asked:
        snapshot.questions.append(_without(question, test_texts))
        for arrays, by_group in (
            (snapshot.training, training[question.id]),
            (snapshot.test, test[question.id]),
        ):
            arrays[question.id] = GoldArrays(
                np.array(list(by_group), np.int64), as_matrix(question, list(by_group.values()))
            )
    return snapshot


def _without(question: Question, texts: set[str]) -> Question:
    """A test item that was pasted into the codebook must not reach the model that way."""

    def kept(written: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(text for text in written if fold(text) not in texts)

    labels = (
        replace(label, examples=kept(label.examples), phrases=kept(label.phrases))
        for label in question.labels
    )
    return replace(question, labels=tuple(labels))


def refresh(project: Project, report: Report) -> None:
    """Does only what is out of date. Leaves `project` as it stood when its data was read."""
    from learning.corpus import build_corpus

    with project.lock("learn"):
        report("Reading gold", 0, 0)
        project.refresh_from_db()
        if not project.group_count:
            return
        snapshot = take_snapshot(project)
        model, weak = latest(TrainedModel, project), latest(WeakLabelling, project)
        needs_model = snapshot.size > 0 and not _stands_on(model, snapshot.provenance())
        same_inputs = {"codebook_version": project.codebook_version, "group_count": project.group_count}
        # Gold only weighs the sources against each other, so it takes twice as much to be worth a new run.
        needs_weak = not (weak and _stands_on(weak, same_inputs) and snapshot.size <= 2 * weak.trained_on)
        if not (needs_model or needs_weak):
            return
        report("Loading the encoder", 0, 0)
        encoder = encoders.load_encoder(project.encoder)
        texts = list(Item.of(project).filter(leads=True).order_by("group").values_list("text", flat=True))
        corpus = build_corpus(texts, encoder, corpus_folder(project), partial(report, "Encoding texts"))
        if needs_model:
            _train(snapshot, corpus, encoder, report, number=model.number + 1 if model else 1)
        if needs_weak:
            _label_weakly(snapshot, corpus, encoder, report)


def _stands_on(run: Run | None, inputs: dict[str, Any]) -> bool:
    return run is not None and all(getattr(run, name) == value for name, value in inputs.items())


def _train(
    snapshot: Snapshot, corpus: "Corpus", encoder: encoders.Encoder, report: Report, number: int
) -> None:
    from learning.classifier import fit
    from learning.evaluation import evaluate

    started = time.perf_counter()
    arrays = {}
    scores: dict[int, dict[str, Any]] = {}
    for done, question in enumerate(snapshot.questions):
        report("Training", done, len(snapshot.questions))
        training, test = snapshot.training[question.id], snapshot.test[question.id]
        try:
            fitted = fit(question, corpus, encoder, training)
        except NotEnoughGold as lack:
            scores[question.id] = {"missing": str(lack)}
            continue
        arrays[f"probabilities{question.id}"] = fitted.probabilities
        has_test = len(test.rows) > 0
        truth, guessed = (
            (test.chosen, fitted.probabilities[test.rows]) if has_test else (training.chosen, fitted.held_out)
        )
        scores[question.id] = evaluate(
            question, truth, decide(question, guessed), np.random.default_rng(0)
        ) | {
            "method": "test" if has_test else "cross-validated",
            "scored_items": len(truth),
            "test_items": len(test.rows),
            "training_items": len(training.rows),
            "disputed_test_items": snapshot.disputed_tests[question.id],
        }
    details = {"number": number, "encoder": encoder.name, "device": encoder.device}
    _publish(TrainedModel, snapshot, arrays, scores, seconds=time.perf_counter() - started, **details)


def _label_weakly(snapshot: Snapshot, corpus: "Corpus", encoder: encoders.Encoder, report: Report) -> None:
    from learning.weak import weak_labels

    arrays: dict[str, np.ndarray] = {}
    counts = {}
    chosen: dict[int, tuple[Question, np.ndarray]] = {}
    for done, question in enumerate(snapshot.questions):
        report("Finding weak labels", done, len(snapshot.questions))
        training = snapshot.training[question.id]
        weak = weak_labels(question, corpus, encoder, training if len(training.rows) else None)
        for parent_id, wanted in question.when.items():
            parent, above = chosen[parent_id]
            ruled_out = above.any(axis=1) & ~above[:, [label.id in wanted for label in parent.labels]].any(
                axis=1
            )
            weak.chosen[ruled_out] = False
        chosen[question.id] = question, weak.chosen
        arrays |= {f"chosen{question.id}": weak.chosen, f"scores{question.id}": weak.scores}
        counts[question.id] = {
            "covered": int(weak.chosen.any(axis=1).sum()),
            "labels": weak.chosen.sum(axis=0).tolist(),
        }
    _publish(WeakLabelling, snapshot, arrays, counts)


def _publish(
    kind: type[TrainedModel | WeakLabelling],
    snapshot: Snapshot,
    arrays: dict[str, Any],
    results: Any,
    **details: Any,
) -> None:
    project = snapshot.project
    file = f"runs/{uuid.uuid4().hex}.npz"
    save_arrays(project.folder / file, **arrays)
    with writing():
        kind.objects.create(
            project=project,
            file=file,
            results=results,
            trained_on=snapshot.size,
            **snapshot.provenance(),
            **details,
        )
    for old in (
        kind.objects.filter(project=project).order_by("-id").values_list("file", flat=True)[ARRAY_FILES_KEPT:]
    ):
        (project.folder / old).unlink(missing_ok=True)
