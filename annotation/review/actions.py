from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.http import Http404

from annotation.access import COORDINATORS, LABELLERS, Actor
from annotation.codebooks.queries import codebook_of
from annotation.corpus import queries as corpus
from annotation.database import chunks, writing
from annotation.errors import Refused
from annotation.jobs.actions import request_learning
from annotation.models import Answer, Comment, Event, Gold, Item, Project
from annotation.review import gold, queries
from annotation.review.verdicts import NOT_ASKED, Cause, Source, State, Verdict, Verdicts, news
from annotation.rounds.answering import LONGEST_COMMENT
from annotation.rounds.answers import answers_on
from annotation.rounds.blindness import is_hidden, note_seen
from annotation.wording import count, quote


def decide(
    actor: Actor,
    item: Item,
    labels: Mapping[str, Sequence[str]] | None,
    reason: str = "",
    seen: int | None = None,
) -> None:
    """Sets the item's gold, or with no labels sets it aside. `seen` is the newest gold row shown."""
    actor.require(COORDINATORS)
    _check_length(reason)
    with writing():
        project = actor.project
        project.refresh_from_db()
        if is_hidden(actor, item.pk):
            raise PermissionDenied("This item is still open to you in a round.")
        codebook, standing = codebook_of(project), gold.standing(project, [item.pk])[item.pk]
        if seen is not None and seen != max((verdict.id for verdict in standing.values()), default=0):
            raise Refused("This item changed while you were looking at it. Check it again.")
        if labels is None:
            unsettled = [question for question, verdict in standing.items() if verdict.is_disputed]
            fresh = dict.fromkeys(
                unsettled or [question.id for question in codebook.asked], Verdict(State.ASIDE)
            )
            text = f"Set item {item.key} aside"
        else:
            choices = codebook.read_choices(labels)
            answers = sum(not answer.skipped for answer in answers_on(project, [item.pk])[item.pk])
            fresh = {
                question: Verdict(State.GOLD, chosen, Source.ADJUDICATED, answers=answers)
                for question, chosen in choices.items()
                # Gold that the coordinator leaves as it is keeps the record of how it formed.
                if standing.get(question, NOT_ASKED)[:2] != (State.GOLD, chosen)
            }
            ruling = "; ".join(
                f"{name}: {', '.join(names) or 'none'}" for name, names in codebook.named(choices).items()
            )
            text = f"Set the gold of item {item.key} to {ruling}"
        if verdicts := news(codebook, standing, fresh):
            record(actor, f"{text} ({reason})" if reason else text, [(item.pk, verdicts)], reason, item)


def resolve_in_bulk(actor: Actor, method: str, threshold: float, expected: int | None = None) -> int:
    """`expected` is the number of items in the preview that the coordinator agreed to."""
    actor.require(COORDINATORS)
    project = actor.project
    mark = gold.newest_row(project)
    proposed = queries.proposals(actor, method, threshold)
    if expected not in (None, len(proposed)):
        raise Refused("The answers changed after the preview. Check it again.")
    with writing():
        project.refresh_from_db()
        changed = set(Gold.of(project).filter(id__gt=mark).values_list("item_id", flat=True))
        verdicts = [
            (proposal.item, proposal.verdicts) for proposal in proposed if proposal.item not in changed
        ]
        if verdicts:
            reason = f"{queries.METHODS[method][0]}, confidence at least {threshold:.0%}"
            record(actor, f"Settled {count(len(verdicts), 'item')} by {reason}", verdicts, reason)
    return len(verdicts)


def record(
    actor: Actor, text: str, verdicts: Iterable[tuple[int, Verdicts]], reason: str, item: Item | None = None
) -> None:
    event = actor.log(Event.Topic.REVIEW, text, item=item)
    decider = actor.member.pk if actor.member else None
    gold.append(actor.project, verdicts, decided_by_id=decider, reason=reason, event_id=event.pk)
    if not gold.disputed(actor.project).exists():
        request_learning(actor.project)


def undo(actor: Actor) -> Event:
    """Puts back what stood before the person's latest decision, wherever nobody has changed it since."""
    actor.require(COORDINATORS)
    with writing():
        actor.project.refresh_from_db()
        decision = queries.last_decision(actor)
        if decision is None:
            raise Refused("You have no decision to undo.")
        event = actor.log(
            Event.Topic.REVIEW, f"Undid {quote(decision.text, 200)}", item=decision.item, undoes=decision
        )
        for items in chunks(set(decision.gold.values_list("item_id", flat=True))):
            Gold.objects.bulk_create(_restored(actor.project, items, decision, event))
    return decision


def _restored(project: Project, items: list[int], decision: Event, undoing: Event) -> Iterator[Gold]:
    history: dict[tuple[int, int], list[Gold]] = defaultdict(list)
    for row in Gold.on(project, items).select_related("event").order_by("id"):
        # A decision and its undoing cancel out, so that undo can go several steps back.
        if row.event and row.event.undoes_id:
            history[row.item_id, row.question].pop()
        else:
            history[row.item_id, row.question].append(row)
    later = Answer.on(project, items).filter(created_at__gt=decision.created_at, known=False)
    answered_since = set(later.values_list("item_id", flat=True))
    for (item, question), (*earlier, last) in history.items():
        if last.event_id != decision.pk:
            continue
        row = Gold(
            project=project, item_id=item, question=question, codebook_version=project.codebook_version
        )
        if item in answered_since:
            # What stood before the decision knows nothing of those answers.
            row.state, row.cause, row.labels = State.DISPUTED, Cause.REOPENED, last.labels
        elif earlier:
            row = earlier[-1]
        else:
            row.state = State.NONE
        row.pk, row.event, row.batch, row.claims = None, undoing, 0, ""
        yield row


def may_discuss(actor: Actor, item: Item) -> bool:
    if is_hidden(actor, item.pk):
        return False
    return (
        actor.reads or Answer.on(actor.project, [item.pk]).filter(member=actor.member, skipped=False).exists()
    )


def open_discussion(actor: Actor, key: str) -> tuple[Item, list[Answer | Comment]]:
    """An annotator does not learn whether an id that they have not answered exists."""
    refusal = PermissionDenied("You can open an item once you have answered it.")
    try:
        item = corpus.lead_of(actor.project, key)
    except Http404 as missing:
        raise refusal from missing
    if not may_discuss(actor, item):
        raise refusal
    entries = corpus.discussion(actor.project, item)
    if any(entry.member != actor.member for entry in entries):
        note_seen(actor, [item.pk])
    return item, entries


def comment(actor: Actor, item: Item, text: str) -> None:
    member = actor.person(LABELLERS)
    if not may_discuss(actor, item):
        raise PermissionDenied("You can discuss an item once you have answered it.")
    _check_length(text)
    if text.strip():
        with writing():
            Comment.objects.create(item=item, member=member, text=text.strip())


def _check_length(text: str) -> None:
    if len(text) > LONGEST_COMMENT:
        raise Refused(f"A comment or reason can be at most {LONGEST_COMMENT:,} characters.")
