"""A private copy of a pretrained encoder, with a tokenizer that does all of Goldloop's text preparation.

So a saved model reads a text in the same way under plain `transformers`.
"""

import json
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import regex
import torch
from tokenizers import Regex, Tokenizer, normalizers
from torch import Tensor, nn
from transformers import AutoModel, PreTrainedTokenizerFast

from learning import text
from learning.encoders import load_exclusively
from learning.errors import EncoderUnavailable
from learning.model_hub import open_model, silence_libraries
from learning.models.neural.inputs import Tokens
from learning.transformer_encoder import MAX_CHUNK_TOKENS, best_device

ENCODER_FOLDER = "encoder"
TOKENS = 300
CHARACTERS_PER_TOKEN = 4
LAST_EMOJI = 0x1FFFF
ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&nbsp;": " "}
LOCAL_AND_SAFE: dict[str, Any] = {
    "local_files_only": True,
    "trust_remote_code": False,
    "use_safetensors": True,
}


class Reader:
    """Unlike the wrapper in `transformers`, it changes nothing when it reads, so threads can share it."""

    def __init__(self, wrapper: Any) -> None:
        self._wrapper = wrapper
        self._tokenizer = Tokenizer.from_str(wrapper.backend_tokenizer.to_str())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(wrapper.model_max_length, direction="left")

    @classmethod
    def restore(cls, folder: Path) -> "Reader":
        return cls(PreTrainedTokenizerFast.from_pretrained(folder, local_files_only=True))

    def write(self, folder: Path) -> None:
        self._wrapper.save_pretrained(folder)
        # Version 5 of `transformers` writes a class name that version 4 does not know. Both know this one.
        path = folder / "tokenizer_config.json"
        config = json.loads(path.read_bytes()) | {"tokenizer_class": "PreTrainedTokenizerFast"}
        path.write_text(json.dumps(config, indent=2), encoding="utf-8")

    def __call__(self, texts: Sequence[str]) -> Tokens:
        encoded = self._tokenizer.encode_batch_fast([text.LONE_SURROGATE.sub(" ", each) for each in texts])
        return Tokens([each.ids for each in encoded], self._wrapper.pad_token_id)


class FrozenEncoder(nn.Module):
    """Gives the embedding of each token, and is never trained."""

    def __init__(self, model: Any, read: Reader) -> None:
        super().__init__()
        choose_attention(model)
        self.model, self.read, self.width = model.requires_grad_(False).eval(), read, model.config.hidden_size

    @classmethod
    def restore(cls, folder: Path) -> "FrozenEncoder":
        return cls(restore_model(AutoModel, folder), Reader.restore(folder))

    def write(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.read.write(folder)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.model.eval()(input_ids=ids, attention_mask=mask).last_hidden_state
        return states


def choose_attention(model: Any) -> None:
    """The default is the fused kernel. On a CPU, its backward pass in bf16 is several times slower."""
    if best_device() == "cpu":
        model.set_attn_implementation("eager")


def restore_model(kind: Any, folder: Path) -> Any:
    silence_libraries()
    with load_exclusively:
        return kind.from_pretrained(folder, dtype=torch.float32, **LOCAL_AND_SAFE)


def open_base(name: str, tokens: int, spell_emoji: bool) -> tuple[Any, Reader]:
    """Of a text that is longer than about `tokens`, the start and the end are read."""
    with load_exclusively:
        opened: Any = open_model(name, "cpu")
    if not getattr(opened.tokenizer, "is_fast", False) or opened.tokenizer.pad_token is None:
        raise EncoderUnavailable(f"The base '{name}' is not an encoder with a fast tokenizer that can pad.")
    model, original = opened[0].auto_model.float(), opened.tokenizer
    tokenizer = Tokenizer.from_str(original.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if spell_emoji:
        _add_emoji(tokenizer, model, original.unk_token_id)
    # Some encoders keep two of their positions for padding.
    tokens = min(tokens, getattr(model.config, "max_position_embeddings", MAX_CHUNK_TOKENS) - 2)
    own = [] if tokenizer.normalizer is None else [tokenizer.normalizer]
    tokenizer.normalizer = normalizers.Sequence([*_cleaning(tokens * CHARACTERS_PER_TOKEN // 2), *own])
    wrapper = PreTrainedTokenizerFast(  # type: ignore[no-untyped-call]
        tokenizer_object=tokenizer,
        model_max_length=tokens,
        truncation_side="left",
        model_input_names=["input_ids", "attention_mask"],
        **original.special_tokens_map,
    )
    return model, Reader(wrapper)


def _cleaning(characters_at_each_end: int) -> list[normalizers.Normalizer]:
    """`learning.text.clean` in the tokenizer's own dialect, and then the cut."""
    end = f".{{{characters_at_each_end}}}"
    blanked = [
        f"(?i){text.LINK.pattern}",
        text.RETWEET.pattern.replace("^", r"\A"),
        text.MENTION.pattern.replace(r"\w", "[A-Za-z0-9_]"),
        r"\s{2,}|[^\S ]",
        rf"\A{end}\K.+(?={end}\z)",
    ]
    return [
        *(normalizers.Replace(entity, sign) for entity, sign in ENTITIES.items()),
        *(normalizers.Replace(Regex(pattern), " ") for pattern in blanked),
        normalizers.Strip(),
    ]


def _add_emoji(tokenizer: Tokenizer, model: Any, unknown: int | None) -> None:
    """An emoji that the encoder has no token for gets one, which starts as the words of its Unicode name."""

    def pieces(words: str) -> list[int]:
        return list(tokenizer.encode(words, add_special_tokens=False).ids)

    names = {sign: pieces(name) for sign, name in _emoji_names().items() if unknown in pieces(sign)}
    names = {sign: known for sign, ids in names.items() if (known := [i for i in ids if i != unknown])}
    if not names:
        return
    table = model.get_input_embeddings().weight.detach()
    vectors = torch.stack([table[ids].mean(dim=0) for ids in names.values()])
    vectors *= table.norm(dim=1).mean() / vectors.norm(dim=1, keepdim=True)
    tokenizer.add_tokens(list(names))
    model.resize_token_embeddings(max(len(table), tokenizer.get_vocab_size()), mean_resizing=False)
    model.get_input_embeddings().weight.detach()[[tokenizer.token_to_id(sign) for sign in names]] = vectors


@cache
def _emoji_names() -> dict[str, str]:
    signs = regex.findall(r"\p{Extended_Pictographic}", "".join(map(chr, range(LAST_EMOJI))))
    return {sign: name.lower() for sign in signs if (name := unicodedata.name(sign, ""))}
