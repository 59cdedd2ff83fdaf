"""What the training loop needs of a network."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from learning.arrays import Rows
from learning.gold import Gold
from learning.models.neural.device import Device
from learning.models.neural.inputs import Inputs
from learning.models.saved import Manifest
from learning.models.settings import Recipe
from learning.models.task import Task

WEIGHTS_FILE = "weights.safetensors"

Report = Callable[[str, int, int], None]
"""Called with (stage, done, total)."""


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    task: Task
    training: Mapping[int, Gold]
    """The gold that is not held out."""
    recipe: Recipe
    folder: Path
    device: Device
    report: Report


class Net(nn.Module, ABC):
    """Called with a batch of its inputs, it gives the logits of all questions' labels side by side."""

    @classmethod
    @abstractmethod
    def create(cls, run: Run) -> Self: ...

    @classmethod
    @abstractmethod
    def restore(cls, folder: Path, manifest: Manifest) -> Self: ...

    @abstractmethod
    def read(self, texts: Sequence[str]) -> Inputs: ...

    @abstractmethod
    def head_parameters(self) -> list[nn.Parameter]:
        """What the second stage of a two-stage regime trains."""

    def reader(self, run: Run, training_rows: Rows) -> Callable[[Rows], Inputs]:
        """From corpus rows to inputs."""
        return lambda rows: self.read([run.task.corpus.texts[row] for row in rows])

    def word_embeddings(self) -> nn.Module | None:
        """Where an adversary may push, if anywhere."""
        return None

    def default_rate(self, usual: float) -> float:
        return usual

    def relative_rate(self, parameter: str) -> float:
        """A parameter's learning rate, as a multiple of the run's."""
        return 1.0

    def own_weights(self) -> dict[str, Tensor]:
        """All but those of a pretrained encoder, which is saved in its own format."""
        return {name: each for name, each in self.state_dict().items() if not name.startswith("encoder.")}

    def write(self, folder: Path, manifest: Manifest) -> None:
        save_file(
            {name: each.contiguous() for name, each in self.own_weights().items()}, folder / WEIGHTS_FILE
        )

        manifest.write(folder)

    def with_weights(self, folder: Path) -> Self:
        stored = load_file(folder / WEIGHTS_FILE)
        self.load_state_dict({name: stored[name] for name in self.own_weights()}, strict=False)
        return self
