"""Small made-up corpora and questions for the learning tests."""

import numpy as np

from learning.codebook import Label, Question
from learning.corpus import build_corpus
from tests.learning.fake_encoder import FakeEncoder

TOPICS = {
    "sport": "sport goal match striker referee stadium league keeper",
    "cooking": "cooking oven garlic simmer recipe butter flour roast",
    "money": "money bank loan interest savings budget invoice wages",
}
FILLER = [f"filler{number}" for number in range(200)]


def question_of(*labels, **options):
    """Label ids start at 101, so that a test fails if an id is taken for a column."""
    fields = [{"name": label} if isinstance(label, str) else label for label in labels]
    return Question("q", tuple(Label(**each, id=101 + n) for n, each in enumerate(fields)), **options)


def topic_texts(count, seed=0):
    """Texts that take the three topics in turn, and their one-hot labels."""
    rng = np.random.default_rng(seed)
    topics = np.arange(count) % len(TOPICS)
    vocabularies = [vocabulary.split() for vocabulary in TOPICS.values()]
    texts = [" ".join([*rng.choice(vocabularies[topic], 4), *rng.choice(FILLER, 3)]) for topic in topics]
    return texts, np.eye(len(TOPICS), dtype=bool)[topics]


def corpus_of(texts):
    return build_corpus(texts, FakeEncoder())
