import zipfile
from dataclasses import replace

import numpy as np
import pytest
import transformers

from learning.encoders import ENGLISH_ENCODER
from learning.errors import LearningError
from learning.models import fast, load
from learning.models.neural import scoring
from learning.models.neural.pretrained import open_base
from learning.text import clean
from tests.learning.models.tasks import TEXTS, TOPIC, TRUTH, task_of, write_tiny_bert
from tests.learning.samples import FILLER, corpus_of, question_of

SUBJECTS = replace(question_of("é/a", "b", kind="multi", id=2), name="subjects")
ODD_TEXTS = ["RT @goal: bank &amp; loan https://example.org/oven 😀", " ".join([*FILLER * 15, TEXTS[1]])]


def plain_scores(folder, question, texts):
    answers = transformers.pipeline("text-classification", str(folder))(texts, truncation=True, top_k=None)
    scores = [{each["label"]: each["score"] for each in answer} for answer in answers]
    return np.array([[each[label.name] for label in question.labels] for each in scores])


@pytest.mark.parametrize(
    ("make", "study"), [("bert", False), ("bert", True), ("roberta", False), ("distilbert", False)]
)
def test_plain_transformers_gives_the_same_probabilities(run, tmp_path, make, study):
    base = write_tiny_bert(tmp_path, make)
    trained = run(
        "transformer", task_of((TOPIC, TRUTH), (SUBJECTS, TRUTH[:, :2])), base=str(base), study=study
    )
    trained.save(tmp_path / "saved")
    texts = [*TEXTS[200:210], *ODD_TEXTS]
    ours = load(tmp_path / "saved").predict_proba(texts)
    for number, question in enumerate((TOPIC, SUBJECTS), 1):
        plain = plain_scores(tmp_path / "saved" / f"question-{number}", question, texts)
        np.testing.assert_allclose(plain, ours[question.name], atol=0.04)
        np.testing.assert_allclose(plain[:10], trained.probabilities[question.id][200:210], atol=0.04)


def test_a_real_encoder_learns_a_last_sentence_after_3000_words_and_loads_from_its_folder(run, tmp_path):
    rng, endings = np.random.default_rng(0), ["I loved it, it was wonderful.", "I hated it, it was awful."]
    words = "the meeting was about a report on roads and the town plan for next year".split()  # noqa: SIM905
    texts = [f"{' '.join(rng.choice(words, 3000))}. {endings[row % 2]}" for row in range(20)]
    question, truth = question_of("0", "1", id=1), np.eye(2, dtype=bool)[np.arange(20) % 2]
    task = task_of((question, truth), rows=range(14), corpus=corpus_of([text[-2000:] for text in texts]))
    trained = run("transformer", task, base=ENGLISH_ENCODER, learning_rate=None, batch_size=4, epochs=3)
    trained.save(tmp_path / "saved")
    assert [answer["q"] for answer in load(tmp_path / "saved").predict(texts[14:])] == list("010101")
    assert plain_scores(tmp_path / "saved", question, texts[14:16]).argmax(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize("name", ["transformer", "multitask", "cnn", "bilstm", "svm", "bayes"])
def test_the_end_of_a_long_text_is_read(run, tmp_path, name):
    run(name, task_of(), **{"epochs": 2} if name not in ("svm", "bayes") else {}).save(tmp_path / "saved")
    texts = [" ".join([*["unknown"] * 3000, ending]) for ending in ("goal match referee", "bank loan wages")]
    sport, money = load(tmp_path / "saved").predict_proba(texts)["topic"]
    assert sport[0] - sport[2] > money[0] - money[2]


def test_the_tokenizer_cleans_as_the_encoder_does_and_spells_emoji(tiny_bert):
    read = open_base(str(tiny_bert), 20, spell_emoji=True)[1]

    def ids(text):
        return read([text]).batch(np.array([0]))[0][0].tolist()

    for text in ["RT @goal: bank\nRT loan", "goal@bank WWW.bank.org/x @match oven", "bank &amp; loan <url>"]:
        assert ids(text) == ids(clean(text))
    assert ids("RT @goal: bank http://oven") == ids("bank")
    assert len({ids(text)[1] for text in ("😀", "😡", "unknown")}) == 3
    long = ids(f"goal {'oven ' * 500}bank")
    assert len(long) <= 20
    assert (long[1], long[-2]) == (ids("goal")[1], ids("bank")[1])


def test_scoring_in_blocks_keeps_the_order_of_the_rows(run, monkeypatch):
    whole = run("graph", task_of(), epochs=1).probabilities[1]
    monkeypatch.setattr(scoring, "ROWS_READ_AT_ONCE", 50)
    np.testing.assert_allclose(run("graph", task_of(), epochs=1).probabilities[1], whole, atol=0.02)


def test_the_fast_model_of_a_large_corpus_is_saved_from_a_sample(fake_encoder, monkeypatch, tmp_path):
    monkeypatch.setattr(fast, "ROWS_SAVED", 60)
    fast.save(task_of(rows=range(200, 230)), tmp_path)
    assert len(np.load(tmp_path / "corpus.npz")["vectors"]) <= 90
    assert [answer["topic"] for answer in load(tmp_path).predict(TEXTS[:6])] == list("012012")


def test_what_is_not_a_model_is_refused_in_plain_words(run, tmp_path):
    run("svm", task_of()).save(tmp_path / "saved")
    with pytest.raises(LearningError, match="list of texts"):
        load(tmp_path / "saved").predict("one text")
    (tmp_path / "saved" / "weights.npz").write_bytes(b"cut short")
    for path, message in (
        ("nowhere", "There is no model at"),
        (".", "not a Goldloop model"),
        ("saved/README.md", "not a model's zip file"),
        ("saved", "damaged or incomplete"),
    ):
        with pytest.raises(LearningError, match=message):
            load(tmp_path / path)


def test_a_zip_writes_nothing_outside_its_folder_and_leaves_nothing(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    with zipfile.ZipFile(tmp_path / "model.zip", "w") as archive:
        archive.writestr("../../outside", "")
    with pytest.raises(LearningError, match="not a Goldloop model"):
        load(tmp_path / "model.zip")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model.zip", "temporary"]
