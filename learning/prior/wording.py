"""What the codebook says of each label, as texts for the encoder."""

from learning.codebook import Label
from learning.text import name_as_words

KEYWORDS_USED = 50
"""A dictionary may bring thousands, which would take longer to encode than the model takes to fit."""


def terms_of(label: Label) -> list[str]:
    keywords = label.keywords[:: 1 + len(label.keywords) // KEYWORDS_USED]
    return [name_as_words(label.name), *(keyword.replace("*", "") for keyword in keywords)]


def descriptions_of(label: Label) -> list[str]:
    """Sentences are worded more like items, so keywords only stand in where there are none."""
    sentences = [*filter(None, [label.definition]), *label.examples, *label.phrases]
    return [name_as_words(label.name), *sentences] if sentences else terms_of(label)
