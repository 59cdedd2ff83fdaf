"""When two pieces of text count as the same."""

import hashlib
import unicodedata


def fold(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    # The space is the only printable white space. Most texts need no splitting, which is the slow part.
    is_tidy = folded.isprintable() and "  " not in folded
    return folded.strip() if is_tidy else " ".join(folded.split())


def fingerprint(text: str, context: str = "") -> str:
    """Equal for the rows of one group. Stored, and decides the test reserve, so it must never change."""
    folded = fold(text) + "\n" + (fold(context) if context else "")
    return hashlib.blake2b(folded.encode(), digest_size=12).hexdigest()


def is_reserved(group_fingerprint: str, test_share: float) -> bool:
    return int(group_fingerprint[:8], 16) < test_share * 16**8
