from typing import Any

from rest_framework import serializers

from annotation.access import COORDINATORS
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import TEXT, TIME, WHOLE, many, or_null, record
from annotation.jobs.api import JOB, described
from annotation.labelstudio import actions, queries

LARGEST_NUMBER = 2**31 - 1
SERVER = record(address=TEXT)
LINK = record(number=WHOLE, title=TEXT, round=or_null(WHOLE), pulled_at=or_null(TIME))


class StudioAccess(Fields):
    address = serializers.CharField()
    token = serializers.CharField()


class StudioMove(Fields):
    number = serializers.IntegerField(
        min_value=1, max_value=LARGEST_NUMBER, help_text="The project's id there."
    )
    title = serializers.CharField(default="", allow_blank=True)
    language = serializers.CharField(default="", allow_blank=True)


class StudioExchange(Fields):
    action = serializers.ChoiceField(list(actions.EXCHANGES))
    round = serializers.IntegerField(default=None, allow_null=True, min_value=1, max_value=LARGEST_NUMBER)


@operation("GET", None, gives=SERVER, for_administrators=True)
def server(call: Call) -> Any:
    """The Label Studio server's address, or an empty one."""
    return {"address": queries.address()}


@operation("PUT", None, StudioAccess, SERVER, for_administrators=True)
def connect(call: Call) -> Any:
    """Set the Label Studio server.
    The token is tried first, and never shown again."""
    actions.set_server_as(call.user, **call.given)
    return {"address": queries.address()}


@operation("DELETE", None, for_administrators=True)
def disconnect(call: Call) -> None:
    """Remove the server's address and token."""
    actions.forget_server_as(call.user)


@operation(
    "GET",
    None,
    gives=record(projects=many(record(number=WHOLE, title=TEXT, tasks=WHOLE))),
    for_administrators=True,
)
def projects(call: Call) -> Any:
    """The projects in Label Studio that can be moved in."""
    movable = queries.not_linked(actions.projects_there_as(call.user))
    return {
        "projects": [{"number": each.number, "title": each.title, "tasks": each.tasks} for each in movable]
    }


@operation(
    "POST", None, StudioMove, record(project=TEXT, job=JOB, notes=many(TEXT)), 202, for_administrators=True
)
def move_in(call: Call) -> Any:
    """Move a project in from Label Studio.
    The project is made at once, and the job fills it."""
    job, notes = actions.move_in_as(call.user, **call.given)
    return {"project": job.project.slug, "job": described(job), "notes": notes}


@operation("GET", COORDINATORS, gives=record(address=TEXT, linked=many(LINK), interface=TEXT))
def links(call: Call) -> Any:
    """The project's counterparts in Label Studio.
    The one with no round is where it came from. `interface` is the XML that fits its export."""
    project = call.actor.project
    linked = [
        {"number": each.number, "title": each.title, "pulled_at": each.pulled_at}
        | {"round": each.round.number if each.round else None}
        for each in queries.linked(project)
    ]
    return {"address": queries.address(), "linked": linked, "interface": queries.config_of(project)}


@operation("POST", COORDINATORS, StudioExchange, JOB, 202)
def exchange(call: Call) -> Any:
    """Send a round, pull answers or push predictions.
    With no round, `pull` takes everything, and `push` goes to the project that this one came from."""
    return described(actions.request(call.actor, call.given["action"], call.given["round"]))
