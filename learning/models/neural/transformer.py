"""`transformer`: a pretrained encoder, tuned under the classification head that `transformers` gives it.

The questions share the head's dense layer, and each has its own rows of the output layer. So any one
question can be cut out as an ordinary sequence classifier.
"""

import copy
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.utils import SAFE_WEIGHTS_NAME

from learning.calibration import Calibration
from learning.codebook import Question
from learning.decision import MULTI_LABEL_THRESHOLD
from learning.encoders import load_exclusively
from learning.errors import EncoderUnavailable, LearningError
from learning.models.neural import mean_pooling
from learning.models.neural.inputs import Tokens
from learning.models.neural.layers import Dropout, initialise
from learning.models.neural.net import Net, Run
from learning.models.neural.pretrained import (
    TOKENS,
    FrozenEncoder,
    Reader,
    choose_attention,
    open_base,
    restore_model,
)
from learning.models.neural.priming import prime
from learning.models.saved import MANIFEST, Manifest
from learning.models.validation import label_columns

STUDY_TOKENS = 128
SMALL_WIDTH = 384
DENSE_GAIN = 0.5
OUTPUT_RATE = 10.0
LOWEST_LAYER_RATE = 0.3
"""The layers near the input hold the most general knowledge, so they move least."""
README = """
With `transformers` alone:

```python
from transformers import pipeline

classify = pipeline("text-classification", "{folder}")
classify(["A text to classify."], truncation=True, top_k=None)
```

{folders}

The first label is the prediction. For a multi-label question, it is every label that scores {least} or more.
"""


class Transformer(Net):
    def __init__(self, model: Any, reader: Reader, study: bool) -> None:
        super().__init__()
        self.model, self.tokenise, self._study = model, reader, study
        choose_attention(model)
        self._pools = _pools_by_mean(model, study)
        # Half the weights of a small encoder, of which a batch touches hardly any.
        model.get_input_embeddings().requires_grad_(study)
        for parent in list(model.modules()):
            for name, child in parent.named_children():
                if isinstance(child, nn.Dropout):
                    setattr(parent, name, Dropout(child.p))

    @classmethod
    def create(cls, run: Run) -> Self:
        recipe = run.recipe
        encoder, reader = open_base(recipe.base, STUDY_TOKENS if recipe.study else TOKENS, not recipe.study)
        config = copy.deepcopy(encoder.config)
        config.num_labels = sum(len(question.labels) for question in run.task.questions)
        try:
            with load_exclusively:
                model = AutoModelForSequenceClassification.from_config(config, dtype=torch.float32)  # type: ignore[no-untyped-call]
        except ValueError as error:
            raise EncoderUnavailable(f"The base '{recipe.base}' cannot be tuned as a classifier.") from error
        model.base_model.load_state_dict(encoder.state_dict(), strict=False)
        *dense, output = _head_layers(model)
        initialise([*dense, output], recipe.seed)
        output.weight.detach().mul_(0.1)
        for layer in dense:
            # It starts by passing on what the encoder knows.
            nn.init.eye_(layer.weight).detach().mul_(DENSE_GAIN)
        net = cls(model, reader, recipe.study)
        if not recipe.study:
            prime(net, output, run)
        return net

    @classmethod
    def restore(cls, folder: Path, manifest: Manifest) -> Self:
        folders = [folder / name for name in question_folders(manifest.questions)]
        model = restore_model(AutoModelForSequenceClassification, folders[0])
        output = _head_layers(model)[-1]
        for other in folders[1:]:
            more = _head_layers(restore_model(AutoModelForSequenceClassification, other))[-1]
            output.weight = nn.Parameter(torch.cat([output.weight, more.weight]))
            output.bias = nn.Parameter(torch.cat([output.bias, more.bias]))
        if _pools_by_mean(model, manifest.settings["study"]):
            mean_pooling.remove_pooling_layer(model)
        return cls(model, Reader.restore(folders[0]), manifest.settings["study"])

    def write(self, folder: Path, manifest: Manifest) -> None:
        names, columns = question_folders(manifest.questions), label_columns(manifest.questions)
        for question, name in zip(manifest.questions, names, strict=True):
            self._write_question(
                folder / name, question, columns[question.id], manifest.calibrations[question.id]
            )
        plain = {
            key: Calibration(1.0, None if each.offset is None else 0.0)
            for key, each in manifest.calibrations.items()
        }
        paths = [str(Path("PATH", name).as_posix()) for name in names]
        listing = "\n".join(
            f"- `{each.name}`: `{path}`" for each, path in zip(manifest.questions, paths, strict=True)
        )
        readme = README.format(folder=paths[0], folders=listing, least=MULTI_LABEL_THRESHOLD)
        replace(manifest, calibrations=plain).write(folder, readme)

    def _write_question(
        self, folder: Path, question: Question, columns: slice, calibration: Calibration
    ) -> None:
        """With its calibration folded into the output layer."""
        output, weights = _head_layers(self.model)[-1], self.model.state_dict()
        name = next(name for name, module in self.model.named_modules() if module is output)
        weights[f"{name}.weight"] = calibration.slope * output.weight.detach()[columns]
        weights[f"{name}.bias"] = calibration.slope * output.bias.detach()[columns] + (
            calibration.offset or 0
        )
        config = copy.deepcopy(self.model.config)
        config.architectures = [type(self.model).__name__]
        if self._pools:
            weights |= mean_pooling.pooling_layer(self.model)
            config.num_hidden_layers += 1
        config.id2label = dict(enumerate(label.name for label in question.labels))
        config.label2id = {label: column for column, label in config.id2label.items()}
        # `transformers` refuses to call a question with one label single-label.
        single = "single_label_classification" if len(question.labels) > 1 else None
        config.problem_type = "multi_label_classification" if question.kind == "multi" else single
        config.save_pretrained(folder)
        save_file(
            {key: each.contiguous() for key, each in weights.items()},
            folder / SAFE_WEIGHTS_NAME,
            {"format": "pt"},
        )
        self.tokenise.write(folder)

    def read(self, texts: Sequence[str]) -> Tokens:
        return self.tokenise(texts)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        if self._pools:
            return mean_pooling.pooled_logits(self.model, ids, mask)
        logits: Tensor = self.model(input_ids=ids, attention_mask=mask).logits
        return logits

    def train(self, mode: bool = True) -> Self:
        """Attention is left without dropout, which would draw on torch's global generator."""
        for module in self.modules():
            module.training = mode and isinstance(module, Dropout)
        return self

    def head_parameters(self) -> list[nn.Parameter]:
        return list(nn.ModuleList(_head_layers(self.model)).parameters())

    def word_embeddings(self) -> nn.Module:
        embeddings: nn.Module = self.model.get_input_embeddings()
        return embeddings

    def default_rate(self, usual: float) -> float:
        """Gives the rates that are usual for larger encoders: 5e-5 at a width of 768, and 3e-5 at 1024."""
        return usual * float(min(1, SMALL_WIDTH / self.model.config.hidden_size) ** 2)

    def relative_rate(self, parameter: str) -> float:
        if self._study:
            return 1.0
        if self.get_submodule(parameter.rpartition(".")[0]) is _head_layers(self.model)[-1]:
            return OUTPUT_RATE
        layer = re.search(r"\.(\d+)\.", parameter)
        height = (
            (int(layer[1]) + 1) / self.model.config.num_hidden_layers if layer else "embed" not in parameter
        )
        return float(LOWEST_LAYER_RATE ** (1 - height))


def tuned_encoder(folder: Path) -> FrozenEncoder:
    """That of a saved `transformer`, without its head."""
    manifest = Manifest.read(folder) if (folder / MANIFEST).is_file() else None
    if manifest is None or manifest.name != "transformer":
        raise LearningError("The model that should embed the posts is not a saved transformer.")
    net = Transformer.restore(folder, manifest)
    return FrozenEncoder(net.model.base_model, net.tokenise)


def question_folders(questions: Sequence[Question]) -> list[str]:
    return [""] if len(questions) == 1 else [f"question-{number}" for number in range(1, len(questions) + 1)]


def _pools_by_mean(model: Any, study: bool) -> bool:
    return not study and model.config.model_type in mean_pooling.MAKES


def _head_layers(model: Any) -> list[nn.Linear]:
    """From the pooled token to the logits. BERT counts the first of them as part of its encoder."""
    inside = f"{model.base_model_prefix}."
    return [
        module
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear)
        and (not name.startswith(inside) or name.startswith(f"{inside}pooler"))
    ]
