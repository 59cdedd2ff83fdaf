"""Parts that several networks share. None draws on torch's global generator, which other threads use too."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from learning.codebook import Question

HEAD_WIDTH = 128


class Dropout(nn.Module):
    """Takes one random byte for each value, which on a CPU is several times quicker than torch's own."""

    def __init__(self, p: float) -> None:
        super().__init__()
        self.p = p
        self.generator = torch.Generator()

    def forward(self, values: Tensor) -> Tensor:
        dropped = round(256 * self.p)
        if not self.training or not dropped:
            return values
        noise = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device)
        noise = noise.random_(-(2**63), None, generator=self.generator).view(torch.uint8)[: values.numel()]
        return values * (noise >= dropped).view(values.shape).to(values.dtype).mul_(256 / (256 - dropped))


def seed_dropout(net: nn.Module, seed: int, device: str) -> None:
    generator = torch.Generator(device).manual_seed(seed)
    for module in net.modules():
        if isinstance(module, Dropout):
            module.generator = generator


def initialise(modules: Sequence[nn.Module], seed: int) -> None:
    generator = torch.Generator().manual_seed(seed)
    for name, parameter in nn.ModuleList(modules).named_parameters():
        if parameter.dim() > 1:
            bound = parameter[0].numel() ** -0.5
            nn.init.uniform_(parameter, -bound, bound, generator)
        elif "bias" in name:
            nn.init.zeros_(parameter)


def masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    """Over the last axis but one, which `mask` ends in."""
    return (values * mask[..., None]).sum(dim=-2) / mask.sum(dim=-1, keepdim=True).clamp(min=1)


def masked_max(values: Tensor, mask: Tensor) -> Tensor:
    return values.masked_fill(~mask[..., None], -torch.inf).max(dim=-2).values


class BiLSTM(nn.Module):
    """Two LSTMs on padded batches. One bidirectional LSTM needs packing, and loses the fused CPU kernel."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.onward, self.back = (nn.LSTM(inputs, width, batch_first=True) for _ in range(2))

    def forward(self, values: Tensor, mask: Tensor) -> Tensor:
        """The states of both directions. Those of the second stay reversed, which pooling does not mind."""
        places = torch.arange(mask.shape[1], device=mask.device)
        mirrored = (mask.sum(dim=1, keepdim=True) - 1 - places).clamp(min=0)
        backwards = values[torch.arange(len(values), device=mask.device)[:, None], mirrored]
        return torch.cat([self.onward(values)[0], self.back(backwards)[0]], dim=-1)


class Heads(nn.Module):
    """For each question, a ReLU layer and its logits."""

    def __init__(self, inputs: int, questions: Sequence[Question], dropout: float) -> None:
        super().__init__()
        self.each = nn.ModuleList(
            nn.Sequential(
                Dropout(dropout),
                nn.Linear(inputs, HEAD_WIDTH),
                nn.ReLU(),
                Dropout(dropout),
                nn.Linear(HEAD_WIDTH, len(question.labels)),
            )
            for question in questions
        )

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([head(features) for head in self.each], dim=1)
