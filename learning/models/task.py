"""What every model is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from learning.arrays import Bools, Floats
    from learning.codebook import Question
    from learning.corpus import Corpus
    from learning.encoders import Encoder
    from learning.gold import Gold
    from learning.models.network import Network
    from learning.weak import WeakLabels


@dataclass(frozen=True, eq=False)
class Task:
    questions: Sequence[Question]
    corpus: Corpus
    encoder: Encoder
    gold: Mapping[int, Gold]
    """By question id. Never test items."""
    weak: Mapping[int, WeakLabels] = field(default_factory=dict)
    trainable: Bools | None = None
    """Only these rows may lend weak labels."""
    network: Network | None = None
    base_model: Path | None = None
    """For `graph`: a saved `transformer` whose encoder embeds the posts, in place of the corpus's."""
    score_saved: Callable[[Callable[[Path], None]], Mapping[int, Floats]] | None = None
    """Scores the corpus elsewhere for a neural text model, given a function that saves that model."""


class Epoch(NamedTuple):
    number: int
    """Counted from one, through all stages."""
    stage: str
    training_loss: float
    validation_loss: float | None
    """After calibration. None, like the F1, while no gold is held out."""
    validation_f1: float | None


Watch = Callable[[str, int, int, Sequence[Epoch]], None]
"""Called with (stage, done, total, epochs so far). It may raise to cancel the run."""


@dataclass(frozen=True, eq=False)
class Trained:
    probabilities: Mapping[int, Floats]
    """By question id: (corpus rows, labels), calibrated."""
    validation: Mapping[int, Gold]
    held_out: Mapping[int, Floats]
    """The probabilities of the validation rows, from a model that did not train on them."""
    stopped: str
    settings: dict[str, Any]
    save: Callable[[Path], None]
    """Writes a folder that `load` reads."""
    device: str = "cpu"
    epochs: list[Epoch] = field(default_factory=list)
    untrained: tuple[int, ...] = ()
    """The ids of the questions that had nothing to learn from. Their probabilities say nothing."""
    warm_started: bool = False
    notes: tuple[str, ...] = ()
    """What the user should know of this run, such as why it did not start warm."""
