"""Mean pooling for encoders of BERT's make, in a form that plain `transformers` can run.

Their stock heads read the first token, which in a sentence encoder knows much less than the mean of all
tokens does. So Goldloop pools by itself, and a saved model gets one more layer whose attention is even.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from learning.models.neural.layers import masked_mean

MAKES = ("bert", "roberta", "xlm-roberta", "camembert")
GAIN = 4096.0
"""Of the mean over the residual connection, which would add the first token back in."""


def pooled_logits(model: Any, ids: Tensor, mask: Tensor) -> Tensor:
    encoder = model.base_model
    states = encoder(input_ids=ids, attention_mask=mask).last_hidden_state
    pooled = functional.layer_norm(masked_mean(states, mask), states.shape[-1:])[:, None]
    logits: Tensor = model.classifier(
        pooled if encoder.pooler is None else model.dropout(encoder.pooler(pooled))
    )
    return logits


def pooling_layer(model: Any) -> dict[str, Tensor]:
    """The weights of a further layer that leaves the normalised mean of the tokens in each of them."""
    layers, identity = model.base_model.encoder.layer, torch.eye(model.config.hidden_size)
    weights = {
        name: torch.full_like(each, name.endswith("LayerNorm.weight"))
        for name, each in layers[0].state_dict().items()
    }
    weights |= {"attention.self.value.weight": identity, "attention.output.dense.weight": GAIN * identity}
    return {
        f"{model.base_model_prefix}.encoder.layer.{len(layers)}.{name}": each
        for name, each in weights.items()
    }


def remove_pooling_layer(model: Any) -> None:
    del model.base_model.encoder.layer[-1]
    model.config.num_hidden_layers -= 1
