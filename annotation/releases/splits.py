"""Divides gold into train, validation and test, with no text on two sides."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from annotation.folding import fold
from learning.text import clean

SPLITS = ("train", "validation", "test")
SHARE = 0.1


class Division(NamedTuple):
    splits: Mapping[str, list[int]]
    """Places among the rows that were given."""
    left_out: int
    has_own_test_set: bool


def divide(texts: Sequence[str], is_test: Sequence[bool]) -> Division:
    """Texts count as the same whatever their context, case, spacing, links, mentions or leading RT."""
    digests = [
        hashlib.blake2b(fold(clean(text)).encode(), digest_size=12, person=b"release").digest()
        for text in texts
    ]
    tested = {digest for digest, flag in zip(digests, is_test, strict=True) if flag}
    splits: dict[str, list[int]] = defaultdict(list)
    for place, (digest, flag) in enumerate(zip(digests, is_test, strict=True)):
        share = int.from_bytes(digest[:4]) / 2**32
        if flag or (not tested and share >= 1 - SHARE):
            splits["test"].append(place)
        elif digest not in tested:  # such a row was not drawn at random, so it cannot join the test set
            splits["validation" if share < SHARE else "train"].append(place)
    kept = {split: splits[split] for split in SPLITS}
    return Division(kept, len(texts) - sum(map(len, kept.values())), bool(tested))
