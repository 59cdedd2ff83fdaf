"""The network of `graph`: histories, two graph layers, and the post itself."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from learning import encoders
from learning.arrays import Floats, Rows
from learning.codebook import Question
from learning.errors import LearningError
from learning.models.neural.device import Device
from learning.models.neural.graph.inputs import NEAR_USERS, Posts, Surroundings
from learning.models.neural.graph.layers import WIDTH, History, Layer, rings_of
from learning.models.neural.layers import Dropout, initialise, masked_mean
from learning.models.neural.net import WEIGHTS_FILE, Net, Run
from learning.models.neural.pretrained import ENCODER_FOLDER, FrozenEncoder
from learning.models.neural.scoring import score_all
from learning.models.neural.transformer import tuned_encoder
from learning.models.saved import Manifest
from learning.progress import Progress

POST_WIDTH = 256
DROPOUT = 0.3
SPREAD = 0.5


class GraphNet(Net):
    centre: Tensor
    scale: Tensor

    def __init__(
        self,
        width: int,
        questions: Sequence[Question],
        settings: Mapping[str, Any],
        encoder: FrozenEncoder | None,
    ) -> None:
        """Without a tuned `encoder`, the one that the settings name embeds new texts."""
        super().__init__()
        self.encoder, self._base, self._rings = encoder, settings["base"], rings_of(settings["layer"])
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.zeros(()))
        self.dropout = Dropout(DROPOUT)
        self.post, self.earlier = nn.Linear(width, POST_WIDTH), nn.Linear(width, WIDTH)
        self.history = History(settings["history"])
        self.first = Layer(settings["layer"], WIDTH)
        self.second = Layer(settings["layer"], self.first.outputs)
        features = POST_WIDTH + WIDTH + self.first.outputs + self.second.outputs
        self.heads = nn.Linear(features, sum(len(question.labels) for question in questions))

    @classmethod
    def create(cls, run: Run) -> Self:
        task = run.task
        encoder = tuned_encoder(task.base_model) if task.base_model else None
        width = encoder.width if encoder else task.corpus.embeddings.shape[1]
        net = cls(width, task.questions, vars(run.recipe), encoder)
        initialise([net.post, net.earlier, net.history, net.first, net.second, net.heads], run.recipe.seed)
        return net

    @classmethod
    def restore(cls, folder: Path, manifest: Manifest) -> Self:
        encoder = (
            FrozenEncoder.restore(folder / ENCODER_FOLDER) if (folder / ENCODER_FOLDER).exists() else None
        )
        width = len(load_file(folder / WEIGHTS_FILE)["centre"])
        return cls(width, manifest.questions, manifest.settings, encoder).with_weights(folder)

    def write(self, folder: Path, manifest: Manifest) -> None:
        if self.encoder:
            self.encoder.write(folder / ENCODER_FOLDER)
        super().write(folder, manifest)

    def read(self, texts: Sequence[str]) -> Posts:
        """A new text has no place in the network, so it is read alone."""
        if self.encoder:
            embeddings = _embed(self.encoder, texts, Device())
        else:
            embeddings = encoders.load_encoder(self._base).encode(texts)
        return Posts(Surroundings.of(embeddings), np.arange(len(texts)), self._rings)

    def reader(self, run: Run, training_rows: Rows) -> Callable[[Rows], Posts]:
        task = run.task
        if task.network is None or not (np.isfinite(task.network.times) & (task.network.authors >= 0)).any():
            raise LearningError(
                "The graph model needs items with an author and a time. Import those columns."
            )
        # Not the corpus's blended vectors, in which a later post may have a share.
        embeddings = task.corpus.embeddings
        if self.encoder:
            embeddings = _embed(
                self.encoder, task.corpus.texts, run.device, partial(run.report, "Encoding posts")
            )
        if not self.scale:
            known = embeddings[training_rows].astype(np.float32)
            centre = known.sum(axis=0) / (len(known) + 1)
            self.centre.copy_(torch.from_numpy(centre))
            self.scale.fill_(SPREAD / max(float((known - centre).std()), 1e-6))
        run.report("Indexing the network", 0, 1)
        return partial(Posts, Surroundings.of(embeddings, task.network), rings=self._rings)

    def forward(self, *batch: Tensor) -> Tensor:
        # Every batch has another shape, and a CPU would build and keep gigabytes of bf16 kernels for them.
        with torch.autocast("cpu", enabled=False):
            return self._logits(*batch)

    def _logits(self, posts: Tensor, earlier: Tensor, exists: Tensor, places: Tensor, ages: Tensor) -> Tensor:
        posts, earlier = ((each - self.centre) * self.scale for each in (posts, earlier))
        earlier = nn.functional.pad(self.earlier(self.dropout(earlier)), (0, 0, 1, 0))
        # Most users of a sparse network have nothing to show, and are left out of the work.
        has_posted = places[..., 0] > 0
        theirs = places[has_posted]
        summed = self.history(nn.functional.embedding(theirs, earlier), theirs > 0, ages[has_posted])
        histories = summed.new_zeros(*exists.shape, WIDTH).index_put((has_posted,), summed)

        own, near, far = histories[:, 0], slice(1, 1 + NEAR_USERS), slice(1 + NEAR_USERS, None)
        first = self.first(own, histories[:, near], has_posted[:, near])
        first_of_near = self.first(histories[:, near].flatten(0, 1), histories[:, far], has_posted[:, far])
        second = self.second(first, first_of_near.relu(), exists[:, near])
        features = torch.cat([self.post(self.dropout(posts)), own, first, second], dim=1)
        logits: Tensor = self.heads(self.dropout(features.relu()))
        return logits

    def head_parameters(self) -> list[nn.Parameter]:
        return list(self.heads.parameters())


def _embed(
    encoder: FrozenEncoder, texts: Sequence[str], device: Device, progress: Progress | None = None
) -> Floats:
    def pooled(ids: Tensor, mask: Tensor) -> Tensor:
        return masked_mean(encoder(ids, mask), mask)

    return score_all(
        pooled,
        lambda rows: encoder.read([texts[row] for row in rows]),
        len(texts),
        device,
        progress,
        np.float16,
    )
