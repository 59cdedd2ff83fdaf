"""`svm` and `bayes`: linear models on the corpus's TF-IDF."""

from pathlib import Path

import numpy as np
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from learning.arrays import Bools, Floats, blocks, load_arrays, save_arrays
from learning.gold import row_weights
from learning.models.outcome import calibrated_outcome
from learning.models.saved import Manifest, Scorer
from learning.models.settings import Settings
from learning.models.task import Task, Trained, Watch
from learning.models.validation import split_gold, untrained_questions
from learning.tfidf import Sparse, Vocabulary

SVM_C = 0.5
SVM_LOGITS = 3.0
"""About what a margin of one is worth."""
SMOOTHING = 0.1
CERTAIN = 6.0
ROWS_AT_ONCE = 20_000


def train(
    name: str, task: Task, settings: Settings, folder: Path, watch: Watch, warm_start: Path | None
) -> Trained:
    training, validation = split_gold(task)
    untrained = untrained_questions(task.questions, [key for key, gold in training.items() if len(gold.rows)])
    tfidf = task.corpus.tfidf
    # A term that no training row has gets no weight, and a large corpus has millions of them.
    terms = np.unique(np.concatenate([tfidf[gold.rows].indices for gold in training.values()]))
    lines: list[tuple[Floats, float]] = []
    total = sum(len(question.labels) for question in task.questions)
    for gold in training.values():
        features = tfidf[gold.rows][:, terms]
        for applies in gold.chosen.T:
            watch("Training", len(lines), total, [])
            lines.append(_one_against_rest(name, features, applies, settings.seed))
    weights = np.array([slopes for slopes, _ in lines], np.float32).T.copy()
    biases = np.array([bias for _, bias in lines], np.float32)

    logits = np.empty((len(task.corpus), total), np.float32)
    for block in blocks(len(logits), ROWS_AT_ONCE):
        logits[block] = tfidf[block][:, terms] @ weights + biases
        watch("Scoring", block.stop, len(logits), [])

    def write(to: Path, manifest: Manifest) -> None:
        vocabulary = task.corpus.vocabulary._asdict()
        save_arrays(to / "weights.npz", terms=terms, weights=weights, biases=biases, **vocabulary)
        manifest.write(to)

    resolved = {"seed": settings.seed} | ({"c": SVM_C} if name == "svm" else {"smoothing": SMOOTHING})
    manifest = Manifest(name, task.questions, resolved, untrained=untrained)
    return calibrated_outcome(manifest, logits, validation, "It was fitted in one step.", write)


def restore(folder: Path, manifest: Manifest) -> Scorer:
    stored = load_arrays(folder / "weights.npz")
    vocabulary = Vocabulary(stored["buckets"], stored["rarity"])
    return lambda texts: vocabulary.rows(texts)[:, stored["terms"]] @ stored["weights"] + stored["biases"]


def _one_against_rest(name: str, features: Sparse, applies: Bools, seed: int) -> tuple[Floats, float]:
    """The weights and bias of one label's logit."""
    if applies.all() or not applies.any() or not features.nnz:
        share = applies.mean() if len(applies) else 0.5
        return np.zeros(features.shape[1]), CERTAIN * (2 * share - 1)
    # liblinear takes only 32-bit indices.
    features.indices, features.indptr = features.indices.astype(np.int32), features.indptr.astype(np.int32)
    if name == "svm":
        svm = LinearSVC(C=SVM_C, random_state=seed).fit(features, applies, row_weights(applies[:, None]))
        return SVM_LOGITS * svm.coef_[0], SVM_LOGITS * svm.intercept_[0]
    # With equal mass on both sides, or smoothing would wash out the rarer one.
    share = applies.mean()
    bayes = MultinomialNB(alpha=SMOOTHING).fit(features, applies, 0.5 / np.where(applies, share, 1 - share))
    return np.diff(bayes.feature_log_prob_, axis=0)[0], float(np.log(share / (1 - share)) / 2)
