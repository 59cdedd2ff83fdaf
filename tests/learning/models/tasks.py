"""Made-up tasks, and an encoder small enough to tune in a test."""

from dataclasses import replace

import numpy as np

from learning.decision import decide
from learning.gold import Gold
from learning.models import Task
from learning.models.network import Network
from tests.learning.fake_encoder import FakeEncoder
from tests.learning.samples import FILLER, TOPICS, corpus_of, question_of, topic_texts

TEXTS, TRUTH = topic_texts(240)
CORPUS = corpus_of(TEXTS)
TOPIC = replace(question_of("0", "1", "2", id=1), name="topic")
LABELLED = np.arange(150)


class Cancelled(BaseException):
    pass


def task_of(*questions_and_truths, rows=LABELLED, corpus=CORPUS, **more):
    questions_and_truths = questions_and_truths or [(TOPIC, TRUTH)]
    rows, posts = np.array(rows, int), np.arange(len(corpus))
    gold = {question.id: Gold(rows, truth[rows]) for question, truth in questions_and_truths}
    network = Network(posts % 7, posts.astype(float), posts, np.array([[0, 1], [1, 2]], np.int32), 7)
    questions = [question for question, _ in questions_and_truths]
    return Task(questions, corpus, FakeEncoder(), gold, **{"network": network} | more)


def unseen_accuracy(trained, question=TOPIC, truth=TRUTH):
    right = (decide(question, trained.probabilities[question.id]) == truth).all(axis=1)
    return right[len(LABELLED) :].mean()


def write_tiny_bert(folder, make="bert"):
    import torch
    from transformers import AutoConfig, AutoModel, BertTokenizerFast

    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        ".",
        "face",
        *" ".join(TOPICS.values()).split(),
        *FILLER,
    ]
    (folder / "vocab.txt").write_text("\n".join(words))
    BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    torch.manual_seed(0)
    config = AutoConfig.for_model(make, vocab_size=len(words), pad_token_id=0, initializer_range=0.1, **shape)
    model = AutoModel.from_config(config)
    # As in a sentence encoder, the first token starts as about the mean of the words.
    for name, layer in model.named_modules():
        if name.endswith(("value", "attention.output.dense", "v_lin", "out_lin")):
            layer.weight.data = 2 * torch.eye(32)
    model.embeddings.position_embeddings.weight.data *= 0.01
    model.save_pretrained(folder)
    return folder
