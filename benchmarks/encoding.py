"""CPU time of encoding, against the default `SentenceTransformer.encode` on the same cleaned texts.

Run: python -m benchmarks.encoding DATA_FOLDER
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from benchmarks.datasets import data_parser, print_header, print_row, read_dataset
from learning.arrays import Floats, blocks
from learning.encoders import ENGLISH_ENCODER
from learning.model_hub import open_model
from learning.text import clean
from learning.transformer_encoder import TransformerEncoder

REPEATS = 2


def timed(encode: Callable[[list[str]], Any], texts: list[str]) -> tuple[float, Floats]:
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        vectors = encode(texts)
        times.append(time.process_time() - started)
    return min(times), vectors


def distinct_texts(folder: Path, name: str) -> list[str]:
    return list(dict.fromkeys(map(clean, read_dataset(folder, name).texts)))


def main() -> None:
    options = data_parser(__doc__).parse_args()
    library = open_model(ENGLISH_ENCODER, "cpu")
    quickest, full = TransformerEncoder(ENGLISH_ENCODER), TransformerEncoder(ENGLISH_ENCODER, torch.float32)
    window = library.max_seq_length - 2
    tweets, ads = (distinct_texts(options.data, name) for name in ("vaccine_stance", "climate_ads"))
    documents = [" ".join(ads[block]) for block in blocks(400, 40)]
    # The library cuts a text off at its window, so it is given the pieces and has as much to read.
    tokens = [library.tokenizer.encode(text, add_special_tokens=False, verbose=False) for text in documents]
    pieces = [library.tokenizer.decode(ids[block]) for ids in tokens for block in blocks(len(ids), window)]
    long_ads = [text for text in ads if 100 <= len(library.tokenizer.tokenize(text)) <= window]

    print_header(["Texts", "Default, CPU s", "Speed-up", "Mean cosine", "Speed-up in float32"])
    for name, texts, given in (
        ("tweets", tweets[:2000], None),
        (f"ads of 100 to {window} tokens", long_ads, None),
        (f"documents of {sum(map(len, tokens)) // len(tokens):,} tokens", documents, pieces),
    ):
        default_seconds, expected = timed(library.encode, given or texts)
        (seconds, vectors), (full_seconds, exact) = timed(quickest.encode, texts), timed(full.encode, texts)
        cosine = (vectors * (exact if given else expected)).sum(axis=1).mean()
        speed, full_speed = (f"{default_seconds / each:.2f}x" for each in (seconds, full_seconds))
        print_row([f"{len(texts):,} {name}", f"{default_seconds:.1f}", speed, f"{cosine:.5f}", full_speed])


if __name__ == "__main__":
    main()
