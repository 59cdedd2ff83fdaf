import re
from dataclasses import replace
from pathlib import Path

from annotation.access import READERS, Actor
from annotation.database import writing
from annotation.errors import Refused
from annotation.exports import queries as exports
from annotation.exports.queries import Sharing
from annotation.exports.table import Export
from annotation.models import Event, Gold, Item, Release
from annotation.releases import archive
from annotation.releases.card import write_card
from annotation.releases.splits import Division, divide
from annotation.rounds.blindness import hidden_items, note_seen
from annotation.wording import count, quote

NAME = r"[A-Za-z0-9][A-Za-z0-9._-]{0,59}"


def create_release(actor: Actor, name: str, sharing: Sharing) -> Release:
    actor.require(READERS)
    if not re.fullmatch(NAME, name):
        raise Refused("A release's name has up to 60 letters, digits, dots and hyphens, such as v1.0.")
    project = actor.project
    # The lock keeps an erasure from passing between the reading of a text and its freezing.
    with project.lock("release"):
        project.refresh_from_db()
        if project.releases.filter(name__iexact=name).exists():
            raise Refused(
                f"There is already a release {quote(name)}, and it cannot be changed. Choose a new name."
            )
        _check_blindness(actor)
        release = Release(
            project=project,
            name=name,
            with_texts=sharing.with_texts,
            pseudonymised=sharing.pseudonymise,
            codebook_version=project.codebook_version,
            created_by=actor.member,
        )
        tables, division, notes = _tables(Actor.operator(project), sharing)
        details = {
            "pretty_name": " ".join(f"{project.title} {name}".split()),
            "language": [project.language],
            "task_categories": ["text-classification"],
        }
        archive.write(release, tables, write_card(actor, release, tables, division, notes), details)
        with writing():
            release.save()
            actor.log(
                Event.Topic.RELEASE, f"Froze {count(sum(release.rows.values()), 'row')} as release {name}"
            )
    return release


def _tables(actor: Actor, sharing: Sharing) -> tuple[dict[str, Export], Division, list[str]]:
    gold = exports.export(actor, "gold", sharing)
    rows, at = list(gold.rows), list(gold.columns).index("split")
    if not rows:
        raise Refused("There is no gold to release yet. Run a round, or import gold.")
    labelled = Item.of(actor.project).filter(group__in=Gold.of(actor.project).values("item__group"))
    texts = dict(labelled.values_list("key", "text"))
    division = divide([texts[row[0]] for row in rows], [row[at] == "test" for row in rows])
    tables = {
        split: replace(gold, rows=[(*rows[place][:at], split, *rows[place][at + 1 :]) for place in places])
        for split, places in division.splits.items()
    }
    keys, answers = (
        {row[0] for table in tables.values() for row in table.rows},
        exports.export(actor, "answers", sharing),
    )
    tables[archive.ANSWERS] = replace(answers, rows=(row for row in answers.rows if row[0] in keys))
    return tables, division, gold.notes


def _check_blindness(actor: Actor) -> None:
    if Gold.objects.filter(item_id__in=hidden_items(actor), state=Gold.State.GOLD).exists():
        raise Refused("Some items with gold are open to you in a round. Finish it, or step out of it, first.")


def file_of(actor: Actor, release: Release) -> Path:
    actor.require(READERS)
    _check_blindness(actor)
    if not release.path.exists():
        raise Refused(f"The file of release {release} is missing. Restore a backup that has it.")
    note_seen(actor)
    return release.path
