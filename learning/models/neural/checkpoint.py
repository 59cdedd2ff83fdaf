"""The state of a training loop after an epoch, in one file that is whole or absent."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import save
from torch import Tensor

from learning.arrays import written_atomically
from learning.models.task import Epoch

Weights = dict[str, Tensor]


@dataclass
class Position:
    stage: int = 0
    epoch: int = 0
    """Those finished in this stage."""
    best_epoch: int = 0
    best_loss: float | None = None
    kept_epoch: int = 0
    """The number of the epoch whose weights are kept."""
    stopped: str = ""
    epochs: list[Epoch] = field(default_factory=list)


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    fingerprint: str
    """Of the settings and examples. The file of any other run is ignored."""

    def write(self, position: Position, groups: Mapping[str, Weights]) -> None:
        tensors = {f"{group}/{name}": each for group in groups for name, each in groups[group].items()}
        content = save(tensors, {"fingerprint": self.fingerprint, "position": json.dumps(asdict(position))})
        with written_atomically(self.path) as file:
            file.write(content)

    def read(self) -> tuple[Position, dict[str, Weights]] | None:
        if not self.path.exists():
            return None
        groups: dict[str, Weights] = {}
        with safe_open(self.path, "pt") as file:
            if file.metadata()["fingerprint"] != self.fingerprint:
                return None
            fields = json.loads(file.metadata()["position"])
            for key in file.keys():  # noqa: SIM118 (it is not a dict)
                group, _, name = key.partition("/")
                # Copied, or the file would stay mapped and Windows could not replace it.
                groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
        return Position(**fields | {"epochs": [Epoch(*each) for each in fields["epochs"]]}), groups
