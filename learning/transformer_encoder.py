"""Encoding with a transformer, in chunks and batches sized by tokens."""

import re
import threading
from collections.abc import Iterator, Sequence

import numpy as np
import torch

from learning.arrays import Floats, Rows, blocks, unit_rows
from learning.errors import EncoderUnavailable
from learning.model_hub import open_model
from learning.progress import Progress, report_part
from learning.text import LONE_SURROGATE, clean

CPU_BATCH_TOKENS = 2048
GPU_BATCH_TOKENS = 32768
MAX_CHUNK_TOKENS = 512
TEXTS_TOKENIZED_AT_ONCE = 2048
ENDING_CHARACTERS = 200
ENDING_WEIGHT = 0.25
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")


class TransformerEncoder:
    def __init__(self, name: str, precision: torch.dtype | None = None) -> None:
        self.name = name
        self.device = best_device()
        self._model = open_model(name, self.device).eval()
        if not getattr(self._model.tokenizer, "is_fast", False):
            raise EncoderUnavailable(f"The encoder '{name}' is not a transformer with a fast tokenizer.")
        self._model.to(precision or quickest_precision(self.device))
        self._chunk_tokens = min(self._model.max_seq_length or MAX_CHUNK_TOKENS, MAX_CHUNK_TOKENS)
        # A fast tokenizer fails when two threads use it at once.
        self._lock = threading.Lock()
        self._width = self._embed(self._chunks(["."])[0]).shape[1]

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Floats:
        places: dict[str, int] = {}
        rows = [places.setdefault(clean(LONE_SURROGATE.sub(" ", text)), len(places)) for text in texts]
        distinct = list(places)
        vectors = np.empty((len(distinct), self._width), np.float32)
        for block in blocks(len(distinct), TEXTS_TOKENIZED_AT_ONCE):
            report = report_part(progress, block.start, block.stop - block.start, len(distinct))
            vectors[block] = self._encode_distinct(distinct[block], report)
        return vectors[rows]

    def _encode_distinct(self, texts: list[str], progress: Progress) -> Floats:
        chunks, owners = self._chunks(texts)
        lengths = np.array([len(chunk) for chunk in chunks])
        weights = lengths / np.bincount(owners, lengths)[owners]
        # The mean of many chunks drowns a conclusion, so a long text's last sentence also counts by itself.
        long_texts = np.flatnonzero(np.bincount(owners) > 1)
        if len(long_texts):
            endings, ending_owners = self._chunks([_ending(texts[row]) for row in long_texts])
            chunks += endings
            owners = np.concatenate([owners, long_texts[ending_owners]])
            weights = np.concatenate([weights, np.full(len(endings), ENDING_WEIGHT)])

        sums = np.zeros((len(texts), self._width), np.float32)
        done = 0
        for batch in _batches(chunks, CPU_BATCH_TOKENS if self.device == "cpu" else GPU_BATCH_TOKENS):
            vectors = self._embed([chunks[index] for index in batch])
            np.add.at(sums, owners[batch], (vectors * weights[batch, None]).astype(np.float32))
            done += len(batch)
            progress(done, len(chunks))
        return unit_rows(sums)

    def _chunks(self, texts: list[str]) -> tuple[list[list[int]], Rows]:
        """The token ids of every chunk, and the text that each belongs to."""
        with self._lock:
            tokens = self._model.tokenizer(
                texts,
                truncation=True,
                max_length=self._chunk_tokens,
                return_overflowing_tokens=True,
                return_attention_mask=False,
                return_token_type_ids=False,
            )
        return tokens["input_ids"], np.array(tokens["overflow_to_sample_mapping"])

    def _embed(self, chunks: list[list[int]]) -> Floats:
        shape = len(chunks), max(map(len, chunks))
        ids = np.full(shape, self._model.tokenizer.pad_token_id or 0, np.int64)
        mask = np.zeros(shape, np.int64)
        for row, chunk in enumerate(chunks):
            ids[row, : len(chunk)] = chunk
            mask[row, : len(chunk)] = 1
        features = {
            "input_ids": torch.from_numpy(ids).to(self.device),
            "attention_mask": torch.from_numpy(mask).to(self.device),
        }
        with self._lock, torch.inference_mode():
            return unit_rows(self._model(features)["sentence_embedding"].float().cpu().numpy())


def _ending(text: str) -> str:
    sentences = [sentence for sentence in _SENTENCE_BREAK.split(text[-ENDING_CHARACTERS:]) if sentence]
    return str(sentences[-1])


def _batches(chunks: list[list[int]], budget: int) -> Iterator[Rows]:
    """Chunks of like length together, so that little of a batch is padding."""
    longest_first = np.argsort([-len(chunk) for chunk in chunks], kind="stable")
    start = 0
    while start < len(chunks):
        count = max(1, budget // max(1, len(chunks[longest_first[start]])))
        yield longest_first[start : start + count]
        start += count


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def quickest_precision(device: str) -> torch.dtype:
    if device != "cpu":
        return torch.float16
    # Only with the instructions for it: emulated bf16 is slower than float32.
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
