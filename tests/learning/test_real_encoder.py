"""With the real default model, loaded by name."""

import socket
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import numpy as np
import pytest

from learning import encoders
from learning.classifier import fit
from learning.corpus import build_corpus
from learning.encoders import ENGLISH_ENCODER, MULTILINGUAL_ENCODER, default_encoder, load_encoder
from learning.errors import EncoderUnavailable
from learning.gold import Gold
from learning.weak import weak_labels
from tests.learning.samples import question_of

TEXTS = ["I booked my vaccine for Tuesday.", "Rain again", "The striker scored twice in the second half."]


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(ENGLISH_ENCODER)


@pytest.fixture
def connections(monkeypatch):
    """Cuts the network, and lists the attempts to use it."""
    attempts = []

    def refuse(*arguments, **options):
        attempts.append(arguments)
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    huggingface_hub.close_session()  # An open connection would get past the cut.
    return attempts


def test_default_by_language():
    assert {default_encoder(language) for language in ("en", "en-GB", "EN_us")} == {ENGLISH_ENCODER}
    assert default_encoder("fr") == MULTILINGUAL_ENCODER


def test_vectors_agree_with_the_library(encoder):
    from sentence_transformers import SentenceTransformer

    expected = SentenceTransformer(ENGLISH_ENCODER, local_files_only=True).encode(TEXTS)
    vectors = encoder.encode(TEXTS)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose((vectors * expected).sum(axis=1), 1, atol=1e-3)


def test_texts_equal_after_cleaning_are_encoded_once(encoder):
    reports = []
    texts = ["Jabs & boosters", "RT @bob: Jabs &amp; boosters https://t.co/x"]
    first, second = encoder.encode(texts, lambda *report: reports.append(report))
    np.testing.assert_array_equal(first, second)
    assert reports[-1] == (1, 1)


def test_odd_texts(encoder):
    vectors = encoder.encode(["", " ", "\ud83d", "x" * 5000, "word " * 400 + "\u200b" * 300])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert encoder.encode([]).shape == (0, 384)


def test_threads_share_one_encoder(encoder):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: load_encoder(ENGLISH_ENCODER).encode(TEXTS), range(8)))
    assert load_encoder(ENGLISH_ENCODER) is encoder
    np.testing.assert_allclose(results, [encoder.encode(TEXTS)] * 8, atol=1e-3)


def test_a_cached_model_loads_in_silence_and_without_the_network(encoder, connections, monkeypatch, capfd):
    monkeypatch.setattr(encoders, "_loaded", {})
    assert load_encoder(ENGLISH_ENCODER) is not encoder
    assert connections == []
    assert capfd.readouterr() == ("", "")


def test_an_unreachable_model_fails_after_one_attempt(connections):
    with pytest.raises(EncoderUnavailable, match="'nobody/no-model' could not be loaded"):
        load_encoder("nobody/no-model")
    assert len(connections) <= 1


def test_a_missing_or_empty_folder(tmp_path):
    with pytest.raises(EncoderUnavailable, match="does not exist"):
        load_encoder(str(tmp_path / "missing"))
    with pytest.raises(EncoderUnavailable, match="could not be loaded"):
        load_encoder(str(tmp_path))


def test_phrases_match_by_meaning(encoder):
    question = question_of(
        {"name": "A", "phrases": ("My vaccination appointment is next week",)},
        {"name": "B", "phrases": ("A footballer scored two goals",)},
    )
    weak = weak_labels(question, build_corpus(TEXTS, encoder), encoder)
    assert weak.chosen.tolist() == [[True, False], [False, False], [False, True]]


def test_the_last_sentence_of_3000_words_is_used(encoder):
    rng = np.random.default_rng(0)
    people = ["The clerk", "A neighbour", "Our chair", "The treasurer", "One visitor", "The caretaker"]
    verbs = ["asked about", "wrote notes on", "walked past", "talked over", "looked into", "forgot about"]
    things = ["the old bridge", "the parking plan", "the school roof", "the spring fair", "the bus route"]
    # The clues of the gold and of the rest share few words, so word counts alone cannot pass this.
    clues = [
        ["I refuse to take the vaccine.", "My bank card was stolen."],
        ["Nobody will ever immunise me.", "A thief took our wallet and money."],
    ]
    texts = [
        " ".join(f"{rng.choice(people)} {rng.choice(verbs)} {rng.choice(things)}." for _ in range(430))
        + f" {clues[row >= 8][row % 2]}"
        for row in range(16)
    ]
    assert min(len(text.split()) for text in texts) >= 3000
    truth = np.eye(2, dtype=bool)[np.arange(16) % 2]
    model = fit(question_of("0", "1"), build_corpus(texts, encoder), encoder, Gold(np.arange(8), truth[:8]))
    assert model.probabilities[8:].argmax(axis=1).tolist() == [0, 1] * 4
