"""The loop's fast model: priors from the codebook, corrected by kernel ridge regression on the gold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from learning.adjustment import fit_adjustment
from learning.arrays import Bools, Floats, Rows, blocks, evenly
from learning.calibration import fit_calibration
from learning.codebook import Question
from learning.corpus import SAMPLE_ROWS, Corpus
from learning.encoders import Encoder
from learning.errors import NotEnoughGold
from learning.gold import Gold, centred_targets, row_weights
from learning.prior.combined import fit_priors
from learning.ridge import fit_ridge
from learning.weak import WeakLabels
from learning.weak.lexicon import keyword_counts, keyword_evidence

ROWS_AT_ONCE = 2048


@dataclass(frozen=True, eq=False)
class Fit:
    probabilities: Floats
    """(corpus rows, labels). Rows sum to one, unless the question is multi-label."""
    held_out: Floats
    """(gold rows, labels): what the model gives each gold row when that row is left out."""
    predict: Callable[[Sequence[str], Encoder], Floats]
    """The probabilities of new texts."""


def fit(
    question: Question,
    corpus: Corpus,
    encoder: Encoder,
    gold: Gold,
    weak: WeakLabels | None = None,
    trainable: Bools | None = None,
) -> Fit:
    """`weak` must be of this question and corpus. Only `trainable` rows lend a weak or pseudo-label."""
    if not question.labels:
        raise NotEnoughGold(f"The question '{question.name}' has no labels to learn.")
    unsettled = np.ones(len(corpus), bool) if trainable is None else trainable.copy()
    unsettled[gold.rows] = True
    if not unsettled.any():
        raise NotEnoughGold(
            f"The question '{question.name}' has no items outside the test reserve to learn from."
        )
    sample = evenly(np.flatnonzero(unsettled), SAMPLE_ROWS)
    # Trained on a gold row, a model of an outside source would look better on the gold than it is.
    unsettled[gold.rows] = False
    outside = (votes & unsettled[:, None] for votes in (weak.outside if weak else ()))
    counts = (
        keyword_counts(question, corpus.texts)
        if weak is None or weak.keyword_counts is None
        else weak.keyword_counts
    )
    priors = fit_priors(
        question, corpus, encoder, sample, keyword_evidence(question, counts[sample]), outside
    )
    known = corpus.features(gold.rows)
    ridge = fit_ridge(
        known,
        centred_targets(question, gold.chosen),
        row_weights(gold.chosen),
        priors.of(known, keyword_evidence(question, counts[gold.rows])),
        priors.assumed_weights,
    )

    def raw_scores(rows: Corpus, counts: Rows) -> Floats:
        scores = np.empty(counts.shape, np.float32)
        for block in blocks(len(rows), ROWS_AT_ONCE):
            features = rows.features(block)
            scores[block] = ridge.scores(
                features, priors.of(features, keyword_evidence(question, counts[block]))
            )
        return scores

    scores = raw_scores(corpus, counts)
    held_out = scores[gold.rows] - ridge.optimism
    adjust = fit_adjustment(question, scores[sample], held_out, gold.chosen)
    calibrate = fit_calibration(question, adjust(held_out), gold.chosen)
    for block in blocks(len(corpus), ROWS_AT_ONCE):
        scores[block] = calibrate(adjust(scores[block]))

    def predict(texts: Sequence[str], encoder: Encoder) -> Floats:
        return calibrate(adjust(raw_scores(corpus.beside(texts, encoder), keyword_counts(question, texts))))

    return Fit(scores, calibrate(adjust(held_out)), predict)
