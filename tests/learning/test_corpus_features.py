import numpy as np
import pytest

from learning import corpus as corpus_module
from learning import embeddings, neighbours
from learning.arrays import load_vectors, unit_rows
from learning.corpus import build_corpus
from learning.errors import LearningError
from learning.neighbours import nearest_neighbours
from learning.weak.suggestions import similar_rows
from tests.learning.fake_encoder import FakeEncoder
from tests.learning.samples import corpus_of, topic_texts

TEXTS, _ = topic_texts(50)


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(embeddings, "SHARD_ROWS", 8)


def encoded_by_build(texts, folder, name="fake"):
    encoder = FakeEncoder(name)
    corpus = build_corpus(texts, encoder, folder)
    np.testing.assert_allclose(corpus.vectors, corpus_of(texts).vectors, atol=1e-6)
    np.testing.assert_array_equal(load_vectors(folder, len(texts)), corpus.vectors)
    return [text for text in encoder.encoded if " " in text]  # The common words are encoded too.


def test_only_appended_rows_are_encoded(tmp_path):
    assert encoded_by_build(TEXTS[:21], tmp_path) == TEXTS[:21]
    assert encoded_by_build(TEXTS, tmp_path) == TEXTS[21:]
    assert encoded_by_build(TEXTS[:30], tmp_path) == []
    assert encoded_by_build(TEXTS, tmp_path) == []


def test_cancelled_encoding_resumes(tmp_path):
    def cancel(done, total):
        assert total == len(TEXTS)
        if done > 16:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        build_corpus(TEXTS, FakeEncoder(), tmp_path, cancel)
    assert encoded_by_build(TEXTS, tmp_path) == TEXTS[16:]


def test_files_of_other_texts_or_another_encoder_are_not_trusted(tmp_path):
    build_corpus(TEXTS, FakeEncoder(), tmp_path)
    assert encoded_by_build(TEXTS, tmp_path, "other") == TEXTS
    assert encoded_by_build(TEXTS[::-1], tmp_path, "other") == TEXTS[::-1]


def test_an_unchanged_corpus_derives_nothing_again(tmp_path, monkeypatch):
    first = build_corpus(TEXTS, FakeEncoder(), tmp_path)
    monkeypatch.delattr(corpus_module, "_derive")
    second = build_corpus(TEXTS, FakeEncoder(), tmp_path)
    np.testing.assert_array_equal(second.tfidf.toarray(), first.tfidf.toarray())
    np.testing.assert_array_equal(second.centre, first.centre)


def test_no_texts_is_a_plain_error():
    with pytest.raises(LearningError, match="no texts"):
        corpus_of([])


@pytest.mark.parametrize(("exact_up_to", "recall"), [(10_000, 0.999), (100, 0.9)])
def test_neighbours_against_brute_force(monkeypatch, exact_up_to, recall):
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", exact_up_to)
    vectors = unit_rows(np.random.default_rng(0).normal(size=(2000, 8)).astype(np.float32))
    true = np.argsort(-vectors @ vectors.T, axis=1)[:, 1:6]
    found = neighbours.nearest_neighbours(vectors, 5)
    assert (found[:, :, None] == true[:, None]).any(axis=2).mean() >= recall


def test_a_walk_along_neighbours_finds_the_similar_rows():
    rng = np.random.default_rng(0)
    vectors = unit_rows(np.repeat(rng.normal(size=(40, 16)), 25, axis=0) + 0.2 * rng.normal(size=(1000, 16)))
    neighbours = nearest_neighbours(vectors.astype(np.float32), 10)
    for row in (0, 512, 999):
        np.testing.assert_array_equal(
            similar_rows(vectors, row, 10, neighbours)[0], similar_rows(vectors, row, 10)[0]
        )
