"""Items' texts that stand in a codebook as examples or phrases."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q

from annotation.codebooks.codebook import Codebook
from annotation.database import chunks
from annotation.folding import fingerprint, fold
from annotation.models import Item, Project


def quoted_items(project: Project, codebook: Codebook) -> set[str]:
    """Their folded texts."""
    found = set()
    for texts in chunks(
        text for label in codebook.labels.values() for text in (*label.examples, *label.phrases)
    ):
        items = Item.of(project).filter(Q(fingerprint__in=list(map(fingerprint, texts))) | Q(text__in=texts))
        found |= set(map(fold, items.values_list("text", flat=True)))
    return found


def without_wording(codebook: Codebook, folded: Collection[str]) -> Codebook:
    def kept(written: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(text for text in written if fold(text) not in folded)

    for question in codebook.questions:
        labels = (
            replace(each, examples=kept(each.examples), phrases=kept(each.phrases))
            for each in question.labels
        )
        codebook = codebook.with_question(replace(question, labels=tuple(labels)))
    return codebook
