"""`cnn` and `bilstm`: networks over fixed word vectors."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from learning.arrays import Floats, load_arrays, save_arrays
from learning.codebook import Question
from learning.models.neural.inputs import Tokens
from learning.models.neural.layers import BiLSTM, Dropout, Heads, initialise, masked_max
from learning.models.neural.net import Net, Run
from learning.models.neural.word_vectors import split_words, word_vectors
from learning.models.saved import Manifest

FILTERS = 256
FILTER_WIDTHS = (3, 4, 5)
LSTM_WIDTH = 128
STUDY_DROPOUT = 0.1
DROPOUT = 0.3
WORDS_AT_EACH_END = 128
VECTOR_LENGTH = 8.0
UNKNOWN = 0
WORDS_FILE = "words.npz"


class Convolutions(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Linear(inputs * width, FILTERS) for width in FILTER_WIDTHS)

    def forward(self, values: Tensor, mask: Tensor) -> Tensor:
        """Each filter's response to the words that start at each place. Padding is all zeros."""
        padded = nn.functional.pad(values, (0, 0, 0, max(FILTER_WIDTHS) - 1))
        # As products of matrices, which unlike a convolution need no new kernel for each shape of batch.
        windows = torch.cat(
            [padded[:, start : start + mask.shape[1]] for start in range(max(FILTER_WIDTHS))], -1
        )
        parts = (windows[..., : width * values.shape[-1]] for width in FILTER_WIDTHS)
        return torch.cat(
            [layer(part) for layer, part in zip(self.filters, parts, strict=True)], dim=-1
        ).relu()


class WordNet(Net):
    _table: Tensor

    def __init__(
        self, name: str, words: list[str], vectors: Floats, questions: Sequence[Question], study: bool
    ) -> None:
        super().__init__()
        self._ids, self._vectors = {word: number for number, word in enumerate(words, 1)}, vectors
        table = VECTOR_LENGTH * torch.from_numpy(np.insert(vectors, UNKNOWN, 0, axis=0))
        self.register_buffer("_table", table, persistent=False)
        width, dropout = vectors.shape[1], STUDY_DROPOUT if study else DROPOUT
        self.dropout = Dropout(dropout)
        self.body = Convolutions(width) if name == "cnn" else BiLSTM(width, LSTM_WIDTH)
        self.heads = Heads(
            FILTERS * len(FILTER_WIDTHS) if name == "cnn" else 2 * LSTM_WIDTH, questions, dropout
        )

    @classmethod
    def create(cls, run: Run) -> Self:
        net = cls(run.name, *word_vectors(run), run.task.questions, run.recipe.study)
        initialise([net], run.recipe.seed)
        return net

    @classmethod
    def restore(cls, folder: Path, manifest: Manifest) -> Self:
        stored = load_arrays(folder / WORDS_FILE)
        known = stored["words"].tolist(), stored["vectors"]
        return cls(manifest.name, *known, manifest.questions, manifest.settings["study"]).with_weights(folder)

    def write(self, folder: Path, manifest: Manifest) -> None:
        save_arrays(folder / WORDS_FILE, words=list(self._ids), vectors=self._vectors)
        super().write(folder, manifest)

    def read(self, texts: Sequence[str]) -> Tokens:
        sequences = [[self._ids.get(word, UNKNOWN) for word in split_words(text)] for text in texts]
        for ids in sequences:
            del ids[WORDS_AT_EACH_END:-WORDS_AT_EACH_END]
        return Tokens(sequences, UNKNOWN)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.heads(masked_max(self.body(self.dropout(self._table[ids]), mask), mask))
        return logits

    def head_parameters(self) -> list[nn.Parameter]:
        return list(self.heads.parameters())
