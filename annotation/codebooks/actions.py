from collections import Counter
from dataclasses import dataclass

from annotation.access import COORDINATORS, Actor
from annotation.codebooks import edits
from annotation.codebooks.checks import check
from annotation.codebooks.choices import unpack, unpack_set
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.queries import codebook_of
from annotation.database import writing
from annotation.errors import Refused
from annotation.folding import fingerprint
from annotation.jobs.actions import request_learning
from annotation.models import Answer, CodebookVersion, Draw, Event, Gold, Item, Project
from annotation.review import gold
from annotation.review.verdicts import Cause, Source, State, Verdict, judge, news
from annotation.rounds.answers import answers_on, latest_answers
from annotation.rounds.blindness import hidden_items
from annotation.wording import quote

LONGEST_EXAMPLE = 2000


@dataclass(frozen=True)
class Impact:
    change: edits.Change
    answers: int
    gold: int


def impacts(actor: Actor, codebook: Codebook) -> list[Impact]:
    """What the merges and retirements in a new version would touch, for the coordinator to agree to."""
    actor.require(COORDINATORS)
    _check_against_data(actor.project, codebook)
    old, hidden = codebook_of(actor.project), set(hidden_items(actor))
    weighty = [change for change in edits.changes(old, codebook) if change.needs_consent]
    if not weighty:
        return []
    answers = Counter(
        packed for (item, _), packed in latest_answers(actor.project).items() if item not in hidden
    )
    settled = Counter(gold.settled(actor.project).values_list("labels", flat=True))

    def impact(change: edits.Change) -> Impact:
        def touched(*label_sets: tuple[int, ...]) -> bool:
            return any(label in change.labels for labels in label_sets for label in old.resolve(labels))

        return Impact(
            change,
            sum(times for packed, times in answers.items() if touched(*unpack(packed).values())),
            sum(times for packed, times in settled.items() if touched(unpack_set(packed))),
        )

    return list(map(impact, weighty))


def _check_against_data(project: Project, codebook: Codebook) -> None:
    check(codebook)
    for before in codebook_of(project).questions:
        narrowed = before.kind == "multi" and codebook.by_id[before.id].kind != "multi"
        if narrowed and (Answer.of(project).exists() or Gold.of(project).exists() or project.rounds.exists()):
            raise Refused(
                f"{quote(before.name)} may have answers with several labels, so it must keep taking several."
                " Retire it and add a new question."
            )


def save(actor: Actor, codebook: Codebook, based_on: int) -> list[edits.Change]:
    """Stores the next version, if it differs from version `based_on`."""
    actor.require(COORDINATORS)
    project = actor.project
    with writing():
        project.refresh_from_db()
        if project.codebook_version != based_on:
            raise Refused(
                "Someone changed the codebook in the meantime. Open it again, and repeat your edit."
            )
        _check_against_data(project, codebook)
        old = codebook_of(project)
        changes = edits.changes(old, codebook)
        if not changes:
            return []
        project.codebook_version += 1
        project.save(update_fields=["codebook_version"])
        CodebookVersion.objects.create(
            project=project,
            number=project.codebook_version,
            content=codebook.as_json(),
            changes=[{"text": change.text, "labels": change.labels} for change in changes],
            author=actor.member,
        )
        actor.log(
            Event.Topic.CODEBOOK, f"Version {project.codebook_version}: {'; '.join(c.text for c in changes)}"
        )
        if any(
            label.merged_into != old.labels.get(label.id, label).merged_into
            for label in codebook.labels.values()
        ):
            _end_disputes_between_merged_labels(project, codebook)
        request_learning(project)
    return changes


def _end_disputes_between_merged_labels(project: Project, codebook: Codebook) -> None:
    rows = gold.disputed(project).filter(cause__in=(Cause.DISAGREEMENT, Cause.CONFLICT))
    validated = set(rows.filter(draw__strategy=Draw.Strategy.RECHECK).values_list("item_id", flat=True))
    items = {
        item
        for item, packed in rows.values_list("item_id", "labels")
        if len(codebook.read_set(packed)) < len(unpack_set(packed))
    }
    standing, answers = gold.standing(project, items), answers_on(project, items)
    for item in items:
        given = [unpack(answer.labels) for answer in answers[item] if not (answer.skipped or answer.extra)]
        judged, fresh = judge(codebook, given, 1), {}
        for question, before in standing[item].items():
            is_one_label = codebook.by_id[question].kind != "multi" and len(before.labels) == 1
            if before.cause == Cause.CONFLICT and is_one_label and before.claims:
                fresh[question] = Verdict(State.GOLD, before.labels, Source.IMPORTED)
            elif before.cause in (Cause.DISAGREEMENT, Cause.CONFLICT) and question in judged:
                verdict = judged[question]._replace(draw=before.draw)
                if verdict.is_gold and verdict.labels == before.labels:
                    fresh[question] = (
                        verdict._replace(source=Source.VALIDATED) if item in validated else verdict
                    )
        gold.append(project, [(item, news(codebook, standing[item], fresh))])


def why_no_example(project: Project, item: Item) -> str:
    if item.reserved or gold.test_items(project).filter(item_id=item.pk).exists():
        return "Items kept for testing cannot be examples, or scores would flatter the model."
    if len(item.text) > LONGEST_EXAMPLE:
        return f"An example can be at most {LONGEST_EXAMPLE:,} characters."
    return ""


def add_example(actor: Actor, item: Item) -> list[str]:
    """Makes the item an example of its gold labels, and returns their names."""
    actor.require(COORDINATORS)
    project = actor.project
    with writing():
        project.refresh_from_db()
        if refusal := why_no_example(project, item):
            raise Refused(refusal)
        if item.draws.filter(waiting=True).exists():
            raise Refused("This item is in an open round, and as an example it would give its label away.")
        codebook = codebook_of(project)
        verdicts = gold.standing(project, [item.pk])[item.pk].values()
        labels = [label for verdict in verdicts if verdict.is_gold for label in verdict.labels]
        if not labels:
            raise Refused("Only an item with a gold label can be an example.")
        for label in labels:
            examples = codebook.labels[label].examples
            if fingerprint(item.text) not in map(fingerprint, examples):
                codebook = edits.change_label(codebook, label, examples=(*examples, item.text))
        save(actor, codebook, project.codebook_version)
    return codebook.names(labels)
