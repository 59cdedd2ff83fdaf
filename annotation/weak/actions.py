from collections.abc import Mapping, Sequence

from annotation.access import COORDINATORS, Actor
from annotation.codebooks import actions as codebooks
from annotation.codebooks import edits
from annotation.codebooks.queries import codebook_of
from annotation.database import writing
from annotation.errors import Refused
from annotation.jobs.actions import request_learning
from annotation.models import Event, WeakSource


def save_rules(
    actor: Actor,
    label: int,
    phrases: tuple[str, ...],
    keywords: tuple[str, ...],
    threshold: float,
    based_on: int,
) -> None:
    actor.require(COORDINATORS)
    project = actor.project
    with writing():
        edited = edits.change_label(codebook_of(project), label, phrases=phrases, keywords=keywords)
        codebooks.save(actor, edited, based_on)
        if threshold != project.weak_threshold:
            project.weak_threshold = threshold
            project.save(update_fields=["weak_threshold"])
            actor.log(Event.Topic.CODEBOOK, f"Set the phrase threshold to {threshold:.2f}")
            request_learning(project)


def add_dictionary(actor: Actor, terms: Mapping[str, Sequence[str]], labels: Mapping[str, int]) -> int:
    """Adds each mapped category's terms to its label's keywords, and returns how many were new."""
    actor.require(COORDINATORS)
    if not labels:
        raise Refused("No category of the dictionary is given a label.")
    codebook, added = codebook_of(actor.project), 0
    for category, label in labels.items():
        before = codebook.labels[label].keywords
        keywords = tuple(dict.fromkeys((*before, *terms[category])))
        added += len(keywords) - len(set(before))
        codebook = edits.change_label(codebook, label, keywords=keywords)
    codebooks.save(actor, codebook, actor.project.codebook_version)
    return added


def remove_source(actor: Actor, name: str) -> None:
    actor.require(COORDINATORS)
    with writing():
        if WeakSource.of(actor.project).filter(name=name, removed=False).update(removed=True):
            actor.log(Event.Topic.IMPORT, f"Removed the outside labels {name}")
            request_learning(actor.project)
