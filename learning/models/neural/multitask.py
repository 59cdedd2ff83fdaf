"""`multitask`: a frozen encoder's token embeddings, one BiLSTM for all questions, and a head for each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn

from learning.codebook import Question
from learning.models.neural.inputs import Tokens
from learning.models.neural.layers import BiLSTM, Dropout, Heads, initialise, masked_mean
from learning.models.neural.net import Net, Run
from learning.models.neural.pretrained import ENCODER_FOLDER, TOKENS, FrozenEncoder, open_base
from learning.models.saved import Manifest

STUDY_TOKENS = 100
LSTM_WIDTH = 256
DROPOUT = 0.2
BYPASS_GAIN = 2.0
TOKEN_VALUES_KEPT = 2**28
"""Half a gigabyte."""


class Multitask(Net):
    def __init__(self, encoder: FrozenEncoder, questions: Sequence[Question], study: bool) -> None:
        super().__init__()
        self.encoder, self._study = encoder, study
        self.dropout, self.lstm = Dropout(DROPOUT), BiLSTM(encoder.width, LSTM_WIDTH)
        self.heads = Heads(2 * LSTM_WIDTH + (0 if study else encoder.width), questions, DROPOUT)
        self._embedded: dict[bytes, Tensor] = {}
        self._room = TOKEN_VALUES_KEPT

    @classmethod
    def create(cls, run: Run) -> Self:
        study = run.recipe.study
        encoder = FrozenEncoder(*open_base(run.recipe.base, STUDY_TOKENS if study else TOKENS, not study))
        net = cls(encoder, run.task.questions, study)
        initialise([net.lstm, net.heads], run.recipe.seed)
        return net

    @classmethod
    def restore(cls, folder: Path, manifest: Manifest) -> Self:
        encoder = FrozenEncoder.restore(folder / ENCODER_FOLDER)
        return cls(encoder, manifest.questions, manifest.settings["study"]).with_weights(folder)

    def write(self, folder: Path, manifest: Manifest) -> None:
        self.encoder.write(folder / ENCODER_FOLDER)
        super().write(folder, manifest)

    def read(self, texts: Sequence[str]) -> Tokens:
        return self.encoder.read(texts)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        tokens = self._embed(ids, mask) if ids.is_cpu else self.encoder(ids, mask)
        features = masked_mean(self.lstm(self.dropout(tokens), mask), mask)
        if not self._study:
            # With little gold the LSTM cannot learn to pass on what the encoder knows, so that goes round it.
            around = nn.functional.layer_norm(masked_mean(tokens, mask), tokens.shape[-1:])
            features = torch.cat([features, BYPASS_GAIN * around], dim=1)
        logits: Tensor = self.heads(features)
        return logits

    def head_parameters(self) -> list[nn.Parameter]:
        return list(self.heads.parameters())

    def _embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Keeps what it can for the next epoch, since on a CPU the encoder is most of the work."""
        lengths = mask.sum(dim=1).tolist()
        keys = [row[:length].tobytes() for row, length in zip(ids.numpy(), lengths, strict=True)]
        found = [self._embedded.get(key, torch.empty(0)) for key in keys]
        if missing := [row for row, states in enumerate(found) if not len(states)]:
            for row, states in zip(missing, self.encoder(ids[missing], mask[missing]), strict=True):
                found[row] = states[: lengths[row]].half()
                if self.training and self._room > 0:
                    self._embedded[keys[row]] = found[row]
                    self._room -= found[row].numel()
        return torch.zeros(*mask.shape, self.encoder.width).index_put(
            (mask,), torch.cat([each.float() for each in found])
        )
