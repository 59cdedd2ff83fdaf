import json
from typing import Any

from rest_framework import serializers

from annotation.access import COORDINATORS, LABELLERS, READERS
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import FLAG, LABELS, OBJECT, TEXT, TIME, WHOLE, by_name, many, or_null, record
from annotation.codebooks.choices import unpack
from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.models import Project, Round
from annotation.rounds import actions, queries
from annotation.rounds.answering import Submission
from annotation.rounds.leases import Held
from annotation.wording import listing

LONGEST_TURN = 24 * 3600
ITEM = record({"context": TEXT, "metadata": by_name(TEXT)}, id=TEXT, text=TEXT)
ASSIGNMENT = record({"shown": LABELS, "answer": OBJECT}, id=WHOLE, round=WHOLE, kind=TEXT, item=ITEM)
RECEIPT = record({"feedback": record(correct=FLAG, labels=LABELS)}, id=WHOLE, revision=WHOLE, extra=FLAG)
ROUND = record(
    {"obstacles": many(TEXT)},
    **dict.fromkeys(("number", "size", "overlap", "answers", "wanted"), WHOLE),
    **dict.fromkeys(("kind", "status", "selection", "note"), TEXT),
    created_at=TIME,
    closed_at=or_null(TIME),
)


def _assignment(project: Project, held: Held) -> dict[str, Any]:
    item: dict[str, Any] = {"id": held.key, "text": held.text}
    if held.context:
        item["context"] = held.context
    if project.shown_columns:
        cells = json.loads(held.metadata) | {"author": held.author, "created_at": held.created_at}
        item["metadata"] = {name: cells[name] for name in project.shown_columns if cells.get(name)}
    shown = {"shown": codebook_of(project).named(unpack(held.shown))} if held.shown else {}
    return {"id": held.id, "round": held.round, "kind": held.kind, "item": item, **shown}


@operation("POST", LABELLERS, gives=record(assignments=many(ASSIGNMENT), codebook_version=WHOLE))
def next_assignments(call: Call) -> Any:
    """Your open assignments, topped up to at most five. Empty when there is nothing now."""
    project = call.actor.project
    assignments = [_assignment(project, held) for held in actions.next_assignments(call.actor)]
    return {"assignments": assignments, "codebook_version": project.codebook_version}


class NewAnswer(Fields):
    labels = serializers.DictField(child=serializers.ListField(child=serializers.CharField()), required=False)
    skipped = serializers.BooleanField(required=False)
    doubt = serializers.BooleanField(required=False)
    comment = serializers.CharField(required=False, allow_blank=True)
    seconds = serializers.FloatField(required=False)
    codebook_version = serializers.IntegerField(
        required=False, help_text="The version whose names `labels` uses."
    )


@operation("PUT", None, NewAnswer, RECEIPT, checks=False)
def answer(call: Call, assignment: int) -> Any:
    """Answer one of your assignments.
    The reply comes once it is on disk. The same answer again stores nothing; another is the next revision."""
    return actions.answer(call.user.pk, assignment, _submission(call.request.data))


_FIELDS: dict[str, tuple[tuple[type, ...], str]] = {
    "labels": ((dict,), 'an object such as {"stance": ["hesitant"]}'),
    "skipped": ((bool,), "true or false"),
    "doubt": ((bool,), "true or false"),
    "comment": ((str,), "a string"),
    "seconds": ((int, float), "a number"),
    "codebook_version": ((int,), "a whole number"),
}


def _submission(body: Any) -> Submission:
    """Checked here, since building a serializer would take a fifth of the time of the whole request."""
    if not isinstance(body, dict):
        raise Refused('The body must be a JSON object such as {"labels": {"stance": ["hesitant"]}}.')
    fields = {name: value for name, value in body.items() if value is not None}
    for name, value in fields.items():
        if name not in _FIELDS:
            raise Refused(f"The body can have only these keys: {listing(_FIELDS)}.")
        if type(value) not in _FIELDS[name][0]:
            raise Refused(f"{name} must be {_FIELDS[name][1]}.")
    labels = {
        name: [names] if isinstance(names, str) else names for name, names in fields.get("labels", {}).items()
    }
    if not all(
        isinstance(names, list) and all(isinstance(name, str) for name in names) for names in labels.values()
    ):
        raise Refused("Each question's labels must be a list of strings.")
    if not 0 <= fields.get("codebook_version", 0) < 2**31:
        raise Refused("The codebook has no such version.")
    if "seconds" in fields:
        fields["seconds"] = min(max(fields["seconds"], 0), LONGEST_TURN)
    # Half an emoji cannot be stored, and must not cost the answer.
    fields["comment"] = fields.get("comment", "").encode(errors="replace").decode().replace("\0", "").strip()
    fields["labels"] = labels
    return Submission(**fields)


@operation(
    "GET", LABELLERS, gives=record(answered=WHOLE, left=WHOLE, paused=FLAG, qualification=or_null(OBJECT))
)
def work(call: Call) -> Any:
    """Your progress in the open rounds."""
    return queries.work_of(call.actor)


@operation("GET", LABELLERS, gives=record(assignments=many(ASSIGNMENT)))
def recent(call: Call) -> Any:
    """Your latest answers, which you may still change."""
    answered = queries.recent_answers(call.actor)
    return {
        "assignments": [_assignment(call.actor.project, held) | {"answer": given} for held, given in answered]
    }


class RoundPlan(Fields):
    size = serializers.IntegerField()
    kind = serializers.ChoiceField(Round.Kind.values, required=False)
    selection = serializers.ChoiceField(Round.Selection.values, required=False)
    search = serializers.CharField(required=False, max_length=500)
    labels = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="Ids of the gold labels to relabel."
    )
    column = serializers.CharField(required=False, trim_whitespace=False)
    value = serializers.CharField(required=False, trim_whitespace=False, help_text="What `column` must hold.")
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)
    overlap = serializers.IntegerField(required=False)
    overlap_share = serializers.FloatField(required=False)
    extra_opinion = serializers.BooleanField(required=False)
    suggestions = serializers.BooleanField(required=False)
    quota = serializers.IntegerField(required=False)
    check_share = serializers.FloatField(required=False)
    pass_mark = serializers.FloatField(required=False)
    requires = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    people = serializers.DictField(child=serializers.IntegerField(allow_null=True), required=False)


def _round(progress: queries.Progress) -> dict[str, Any]:
    fields = ("number", "kind", "status", "size", "selection", "overlap", "note", "created_at", "closed_at")
    return {name: getattr(progress.round, name) for name in fields} | {
        "answers": progress.answers,
        "wanted": progress.wanted,
    }


@operation("GET", READERS, gives=record(rounds=many(ROUND)))
def rounds(call: Call) -> Any:
    """All rounds, with their progress."""
    return {
        "rounds": list(map(_round, queries.progress_of(list(call.actor.project.rounds.order_by("number")))))
    }


@operation("POST", COORDINATORS, RoundPlan, ROUND, 201)
def start(call: Call) -> Any:
    """Draw a round and open it.
    One that needs weak labels or a model has the status `drawing` until the worker opens it."""
    fields = call.given
    criteria: dict[str, Any] = {
        name: fields.pop(name) for name in ("search", "labels", "column", "value") if name in fields
    }
    criteria |= {name: str(fields.pop(name)) for name in ("since", "until") if name in fields}
    started = actions.start_round(call.actor, actions.Plan(criteria=criteria, **fields))
    return _round(queries.progress_of([started])[0])


@operation("GET", READERS, gives=ROUND)
def one_round(call: Call, number: int) -> Any:
    """A round's progress, and why its people cannot fill it, if so."""
    found = queries.round_numbered(call.actor.project, number)
    return _round(queries.progress_of([found])[0]) | {"obstacles": queries.obstacles(found)}


@operation("POST", COORDINATORS)
def close(call: Call, number: int) -> None:
    """Close a round. Partly answered items go to review."""
    actions.close_round(call.actor, queries.round_numbered(call.actor.project, number))


@operation("POST", COORDINATORS)
def pause(call: Call, number: int) -> None:
    """Pause a round."""
    actions.set_paused(call.actor, queries.round_numbered(call.actor.project, number), paused=True)


@operation("POST", COORDINATORS)
def resume(call: Call, number: int) -> None:
    """Resume a paused round."""
    actions.set_paused(call.actor, queries.round_numbered(call.actor.project, number), paused=False)


@operation("POST", COORDINATORS)
def step_out(call: Call, number: int) -> None:
    """Give up labelling in a round for good, so that you may see all of it."""
    actions.step_out(call.actor, queries.round_numbered(call.actor.project, number))
