"""The fast model behind the shared interface. It is saved as its inputs, and fitted again on loading."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from learning import encoders
from learning.arrays import Floats, evenly, load_arrays, save_arrays
from learning.classifier import fit
from learning.corpus import Corpus
from learning.gold import Gold
from learning.models.saved import Manifest, Scorer
from learning.models.settings import Settings
from learning.models.task import Task, Trained, Watch
from learning.models.validation import gold_of, is_held_out, split_gold
from learning.tfidf import Vocabulary
from learning.weak import WeakLabels
from learning.weak.lexicon import keyword_counts

ROWS_SAVED = 50_000
"""Of a larger corpus, the gold and a sample this large stand for the rest."""


def train(
    name: str, task: Task, settings: Settings, folder: Path, watch: Watch, warm_start: Path | None
) -> Trained:
    validation = split_gold(task)[1]
    probabilities, held_out = {}, {}
    for done, question in enumerate(task.questions, 1):
        gold = gold_of(task, question)
        fitted = fit(question, task.corpus, task.encoder, gold, task.weak.get(question.id), task.trainable)
        probabilities[question.id] = fitted.probabilities
        # It trains on all the gold, since leaving a row out has a closed form.
        held_out[question.id] = fitted.held_out[is_held_out(task.corpus.texts, gold.rows)]
        watch("Training", done, len(task.questions), [])
    resolved = {"seed": settings.seed, "base": task.encoder.name}
    stopped = "It is solved in one step."
    return Trained(probabilities, validation, held_out, stopped, resolved, lambda to: save(task, to))


def save(task: Task, folder: Path) -> None:
    """Needs no fitted model, so it can be called for a download without training first."""
    corpus, golds = task.corpus, [gold_of(task, question) for question in task.questions]
    rows = np.unique(np.concatenate([evenly(np.arange(len(corpus)), ROWS_SAVED), *(g.rows for g in golds)]))
    tfidf = corpus.tfidf[rows]
    save_arrays(
        folder / "corpus.npz",
        embeddings=corpus.embeddings[rows],
        vectors=corpus.vectors[rows],
        trainable=np.ones(len(rows), bool) if task.trainable is None else task.trainable[rows],
        **{part: getattr(tfidf, part) for part in ("data", "indices", "indptr")},
        **{part: getattr(corpus, part) for part in ("centre", "word_columns", "word_vectors")},
        **corpus.vocabulary._asdict(),
    )
    for number, (question, gold) in enumerate(zip(task.questions, golds, strict=True)):
        weak = task.weak.get(question.id)
        save_arrays(
            folder / f"labels-{number}.npz",
            rows=np.searchsorted(rows, gold.rows),
            chosen=gold.chosen,
            counts=keyword_counts(question, [corpus.texts[row] for row in rows]),
            outside=np.array([votes[rows] for votes in weak.outside] if weak else [], bool),
        )
    Manifest("fast", task.questions, {"base": task.encoder.name}).write(folder)


def restore(folder: Path, manifest: Manifest) -> Scorer:
    stored = load_arrays(folder / "corpus.npz")
    corpus, encoder = _textless_corpus(stored), encoders.load_encoder(manifest.settings["base"])
    fits = []
    for number, question in enumerate(manifest.questions):
        labels = load_arrays(folder / f"labels-{number}.npz")
        outside = {f"outside {place}": votes for place, votes in enumerate(labels["outside"])}
        unused = np.zeros(labels["counts"].shape, np.float32)
        weak = WeakLabels(unused > 0, unused, sources=outside, keyword_counts=labels["counts"])
        gold = Gold(labels["rows"], labels["chosen"])
        fits.append(fit(question, corpus, encoder, gold, weak, stored["trainable"]))

    def score(texts: Sequence[str]) -> Floats:
        return np.hstack([fitted.predict(texts, encoder) for fitted in fits])

    return score


def _textless_corpus(stored: dict[str, Any]) -> Corpus:
    shape = len(stored["vectors"]), len(stored["buckets"])
    return Corpus(
        texts=[""] * shape[0],
        tfidf=csr_array((stored["data"], stored["indices"], stored["indptr"]), shape),
        vocabulary=Vocabulary(stored["buckets"], stored["rarity"]),
        **{
            part: stored[part] for part in ("embeddings", "vectors", "centre", "word_columns", "word_vectors")
        },
    )
