"""Adversarial training on word embeddings (Miyato et al., 2017), against learning a little gold by heart."""

from collections.abc import Callable

import torch
from torch import Tensor, nn


def backward_with_adversary(loss_of: Callable[[], Tensor], embeddings: nn.Module, size: float) -> Tensor:
    """Half the gradient is of the batch as it is, whose loss is returned. Half is of the batch made harder.

    Each text moves by `size` times the length of one embedding, in the direction that raises its loss most.
    """
    seen: list[Tensor] = []
    with embeddings.register_forward_hook(lambda _, ids, output: seen.append(output.requires_grad_())):
        loss = loss_of()
    seen[0].retain_grad()
    torch.autograd.backward(loss / 2)
    direction = nn.functional.normalize(seen[0].grad, dim=(1, 2))  # type: ignore[arg-type]
    nudge = size * seen[0].detach().norm(dim=-1).mean() * direction
    with embeddings.register_forward_hook(lambda _, ids, output: output + nudge):
        torch.autograd.backward(loss_of() / 2)
    return loss
