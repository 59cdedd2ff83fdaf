"""The ways to sum up a user's last posts, and to gather from their neighbours."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from learning.models.neural.graph.timeline import LAST_POSTS
from learning.models.neural.layers import masked_mean

WIDTH = 64
SECONDS_A_DAY = 86400
HIDDEN = -1e4


def rings_of(layer: str) -> int:
    return 2 if layer.startswith("h2") else 1


def _weighted(values: Tensor, scores: Tensor, present: Tensor) -> Tensor:
    """By a softmax over those present. Zeros where there are none."""
    weights = scores.float().masked_fill(~present, HIDDEN).softmax(dim=-1) * present
    return (weights.to(values.dtype)[..., None] * values).sum(dim=-2)


class History(nn.Module):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind
        self.position = nn.Parameter(torch.zeros(LAST_POSTS), requires_grad=kind == "position")
        self.log_decay = nn.Parameter(torch.zeros(()), requires_grad=kind == "hawkes")
        if kind == "gru":
            self.cell = nn.GRUCell(WIDTH, WIDTH)

    def forward(self, posts: Tensor, present: Tensor, ages: Tensor) -> Tensor:
        """`posts` is (users, last posts, width), the latest first."""
        if self._kind == "gru":
            state = torch.zeros_like(posts[:, 0])
            for place in reversed(range(LAST_POSTS)):
                state = torch.where(present[:, place, None], self.cell(posts[:, place], state), state)
            return state
        scores = self.position.expand_as(ages)
        if self._kind == "hawkes":
            scores = -self.log_decay.exp() * (ages - ages[:, :1]) / SECONDS_A_DAY
        return _weighted(posts, scores, present)


class Layer(nn.Module):
    """`h2gat` and `h2gcn` keep the user and each distance apart. `gat` and `gcn` mix the user in."""

    def __init__(self, kind: str, inputs: int) -> None:
        super().__init__()
        self._rings = rings_of(kind)
        self.outputs = self._rings * (inputs if kind == "h2gcn" else WIDTH)
        self.transform = nn.Identity() if kind == "h2gcn" else nn.Linear(inputs, WIDTH, bias=False)
        # For each ring, one vector to score the user by and one for the neighbour (Velickovic et al., 2018).
        self.attention = nn.Parameter(torch.zeros(2 * self._rings, WIDTH)) if kind.endswith("gat") else None

    def forward(self, own: Tensor, others: Tensor, present: Tensor) -> Tensor:
        """`own` is (users, inputs). `others` and `present` hold the neighbours of each in turn, by ring."""
        present = present.reshape(len(own), self._rings, -1)
        others = self.transform(others.reshape(*present.shape, -1))
        own = self.transform(own)[:, None, None]
        if self._rings == 1:
            others, present = torch.cat([own, others], dim=2), functional.pad(present, (1, 0), value=True)
        if self.attention is None:
            return masked_mean(others, present).flatten(1)
        of_own, of_others = self.attention[:, None].chunk(2)
        scores = functional.leaky_relu((own * of_own).sum(dim=-1) + (others * of_others).sum(dim=-1), 0.2)
        return _weighted(others, scores, present).flatten(1)
