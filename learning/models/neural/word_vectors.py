"""Vectors for a corpus's words: FastText trained on that corpus, and what the encoder makes of each word."""

import math
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import numpy as np

from learning.arrays import Floats, blocks, load_arrays, save_arrays, unit_rows
from learning.models.neural.net import Run
from learning.text import clean, words

FASTTEXT_WIDTH = 300
MOST_WORDS = 50_000
NGRAM_BUCKETS = 200_000
WORDS_TO_LEARN_FROM = 500_000
"""A smaller corpus is read several times."""
MOST_PASSES = 10
RATE = 0.05
TEXTS_AT_ONCE = 500
LONGEST_WORD = 40
SECONDS_BETWEEN_REPORTS = 0.3


def split_words(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in words(clean(text))]


def word_vectors(run: Run) -> tuple[list[str], Floats]:
    """The most common words and their vectors. They are kept in the run's folder, for a resumed run."""
    path, made_for = run.folder / "words.npz", repr(run.recipe)
    if not path.exists() or load_arrays(path)["made_for"] != made_for:
        counts = _count_words(run)
        common = dict(counts.most_common(MOST_WORDS)) or {"": 1}
        parts = [_fasttext(run, common, counts.total())]
        if not run.recipe.study:
            # A few thousand texts teach FastText little more than spelling.
            parts.append(run.task.encoder.encode(list(common), partial(run.report, "Encoding words")))
        vectors = np.hstack([unit_rows(part - part.mean(axis=0)) for part in parts])
        save_arrays(path, made_for=made_for, words=list(common), vectors=vectors)
    stored = load_arrays(path)
    return stored["words"].tolist(), stored["vectors"]


def _count_words(run: Run) -> Counter[str]:
    texts, counts = run.task.corpus.texts, Counter[str]()
    for block in blocks(len(texts), TEXTS_AT_ONCE):
        counts.update(word for text in texts[block] for word in split_words(text))
        run.report("Counting words", block.stop, len(texts))
    return counts


def _fasttext(run: Run, counts: dict[str, int], total: int) -> Floats:
    # Imported here: a saved model does not need it.
    from gensim.models import FastText

    texts = run.task.corpus.texts
    to_read = len(texts) * min(MOST_PASSES, math.ceil(WORDS_TO_LEARN_FROM / max(total, 1)))
    read, stopped = 0, False

    def sentences() -> Iterator[list[str]]:
        nonlocal read
        while read < to_read and not stopped:
            yield split_words(texts[read % len(texts)])
            read += 1

    def learn() -> Floats:
        buckets = min(NGRAM_BUCKETS, 10 * len(counts))
        # One worker, since with more the result depends on their timing.
        model = FastText(
            vector_size=FASTTEXT_WIDTH,
            sg=1,
            alpha=RATE,
            min_count=1,
            bucket=buckets,
            workers=1,
            seed=run.recipe.seed,
        )
        model.build_vocab_from_freq(counts)
        model.train(sentences(), total_examples=to_read, epochs=1)
        return np.asarray(model.wv[list(counts)])

    # Reported from outside: gensim reads in a thread of its own, and would hang if that were cancelled.
    with ThreadPoolExecutor(1) as thread:
        learning = thread.submit(learn)
        try:
            while wait([learning], SECONDS_BETWEEN_REPORTS).not_done:
                run.report("Learning word vectors", read, to_read)
        finally:
            stopped = True
    return learning.result()
