import json
from typing import Any

from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import COORDINATORS, LABELLERS, READERS, Actor
from annotation.api import project_endpoint
from annotation.codebooks.choices import unpack
from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.models import Project, Round
from annotation.rounds import actions, queries
from annotation.rounds.answering import Submission
from annotation.rounds.leases import Held
from annotation.wording import listing

LONGEST_TURN = 24 * 3600


def _assignment(project: Project, held: Held) -> dict[str, Any]:
    item: dict[str, Any] = {"id": held.key, "text": held.text}
    if held.context:
        item["context"] = held.context
    if project.shown_columns:
        cells = json.loads(held.metadata) | {"author": held.author, "created_at": held.created_at}
        item["metadata"] = {name: cells[name] for name in project.shown_columns if cells.get(name)}
    shown = {"shown": codebook_of(project).named(unpack(held.shown))} if held.shown else {}
    return {"id": held.id, "round": held.round, "kind": held.kind, "item": item, **shown}


@project_endpoint(LABELLERS, "POST")
def next_assignments(request: Request, actor: Actor) -> Response:
    assignments = [_assignment(actor.project, held) for held in actions.next_assignments(actor)]
    return Response({"assignments": assignments, "codebook_version": actor.project.codebook_version})


@api_view(["PUT"])
def answer(request: Request, assignment: int) -> Response:
    return Response(actions.answer(request.user.pk or 0, assignment, _submission(request.data)))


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


@project_endpoint(LABELLERS, "GET")
def work(request: Request, actor: Actor) -> Response:
    return Response(queries.work_of(actor))


@project_endpoint(LABELLERS, "GET")
def recent(request: Request, actor: Actor) -> Response:
    answered = queries.recent_answers(actor)
    return Response(
        {"assignments": [_assignment(actor.project, held) | {"answer": given} for held, given in answered]}
    )


class PlanSerializer(serializers.Serializer[Any]):
    size = serializers.IntegerField()
    kind = serializers.ChoiceField(Round.Kind.values, required=False)
    selection = serializers.ChoiceField(Round.Selection.values, required=False)
    search = serializers.CharField(required=False, max_length=500)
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


@project_endpoint(READERS, "GET", "POST")
def rounds(request: Request, actor: Actor) -> Response:
    if request.method == "GET":
        return Response(
            {"rounds": list(map(_round, queries.progress_of(list(actor.project.rounds.order_by("number")))))}
        )
    actor.require(COORDINATORS)
    serializer = PlanSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    if unknown := set(request.data) - serializer.fields.keys():
        raise Refused(
            f"Unknown keys: {listing(sorted(unknown))}. The keys are: {listing(serializer.fields)}."
        )
    fields = dict(serializer.validated_data)
    criteria = {"search": fields.pop("search")} if "search" in fields else {}
    started = actions.start_round(actor, actions.Plan(criteria=criteria, **fields))
    return Response(_round(queries.progress_of([started])[0]), status=201)


@project_endpoint(READERS, "GET")
def one_round(request: Request, actor: Actor, number: int) -> Response:
    found = queries.round_numbered(actor.project, number)
    return Response(_round(queries.progress_of([found])[0]) | {"obstacles": queries.obstacles(found)})


@project_endpoint(COORDINATORS, "POST")
def close(request: Request, actor: Actor, number: int) -> Response:
    actions.close_round(actor, queries.round_numbered(actor.project, number))
    return Response(status=204)
