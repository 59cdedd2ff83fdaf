"""Holds some training gold back, to stop, calibrate and judge a model by."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from learning.arrays import Bools, Floats, Rows
from learning.calibration import ASSUMED_SLOPE, Calibration, fit_calibration
from learning.codebook import Question
from learning.errors import NotEnoughGold
from learning.gold import Gold
from learning.models.task import Task

VALIDATION_SHARE = 0.1


def is_held_out(texts: Sequence[str], rows: Rows) -> Bools:
    """By the text alone, so that a row stays held out whatever the seed, the model or the other gold."""
    folded = (" ".join(texts[row].casefold().split()).encode(errors="surrogatepass") for row in rows)
    digests = b"".join(hashlib.blake2b(text, digest_size=4, person=b"validation").digest() for text in folded)
    return np.frombuffer(digests, "<u4") < VALIDATION_SHARE * 2**32


def gold_of(task: Task, question: Question) -> Gold:
    return task.gold.get(question.id) or Gold.empty(len(question.labels))


def split_gold(task: Task) -> tuple[dict[int, Gold], dict[int, Gold]]:
    """The gold to train on and the gold to validate on, each with an entry for every question."""
    if not task.questions:
        raise NotEnoughGold("The codebook has no questions to learn.")
    training, validation = {}, {}
    for question in task.questions:
        if not question.labels:
            raise NotEnoughGold(f"The question '{question.name}' has no labels to learn.")
        gold = gold_of(task, question)
        held = is_held_out(task.corpus.texts, gold.rows)
        training[question.id], validation[question.id] = gold.only(~held), gold.only(held)
    return training, validation


def untrained_questions(questions: Sequence[Question], taught: Collection[int]) -> tuple[int, ...]:
    if not taught:
        raise NotEnoughGold("There is no gold to train on yet. Label a round, or import some gold.")
    return tuple(question.id for question in questions if question.id not in taught)


def label_columns(questions: Sequence[Question]) -> dict[int, slice]:
    """Where each question is among a model's logits, which hold all labels side by side."""
    edges = np.cumsum([0, *(len(question.labels) for question in questions)]).tolist()
    return {question.id: slice(*span) for question, span in zip(questions, pairwise(edges), strict=True)}


def calibrate_logits(question: Question, logits: Floats, chosen: Bools) -> Calibration:
    """With no validation gold, logits are taken at their word."""
    fitted = fit_calibration(question, logits / ASSUMED_SLOPE, chosen)
    return fitted._replace(slope=fitted.slope / ASSUMED_SLOPE)
