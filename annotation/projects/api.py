from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.access import COORDINATORS, READERS, Actor, slug_of
from annotation.api.operations import Call, Fields, operation
from annotation.api.paging import Paging, each, paged
from annotation.api.shapes import FLAG, NUMBER, TEXT, TIME, WHOLE, many, or_null, page, record
from annotation.codebooks import from_file, yaml_format
from annotation.corpus import uploads
from annotation.errors import Refused
from annotation.jobs import api as jobs
from annotation.jobs.queries import notable_jobs
from annotation.labelstudio import config
from annotation.labelstudio.actions import create_with_config
from annotation.models import Event, Member, Project, Role
from annotation.pages import to_send
from annotation.projects import actions, deletion, queries
from annotation.rounds.blindness import note_seen
from annotation.wording import listing

SETTINGS = record(
    **dict.fromkeys(("language", "encoder", "deep_model"), TEXT),
    **dict.fromkeys(("test_share", "wanted_margin", "weak_threshold"), NUMBER),
    **dict.fromkeys(("columns", "shown_columns"), many(TEXT)),
    groups_duplicates=FLAG,
    retrain_every=WHOLE,
)
NAMED = record(name=TEXT, title=TEXT)
PROJECT = record(
    **NAMED["properties"],
    **dict.fromkeys(("items", "distinct_items", "answers", "gold", "disputed"), WHOLE),
    jobs=many(jobs.JOB),
    settings=SETTINGS,
)
MEMBER = record(id=WHOLE, name=TEXT, role=or_null(TEXT))
LINK = record(link=TEXT)


def _named(project: Project) -> dict[str, Any]:
    return {"name": project.former_slug or project.slug, "title": project.title}


def _project(actor: Actor) -> dict[str, Any]:
    return {
        **_named(actor.project),
        **queries.counts(actor),
        "jobs": list(map(jobs.described, notable_jobs(actor.project))),
        "settings": {name: getattr(actor.project, name) for name in SETTINGS["properties"]},
    }


@operation("GET", None, Paging, page(record(**NAMED["properties"], role=TEXT)))
def projects(call: Call) -> Any:
    """The projects in which you have a role."""
    return paged(
        call,
        queries.memberships(call.user),
        each(lambda member: _named(member.project) | {"role": member.role}),
    )


class NewProject(Fields):
    title = serializers.CharField(max_length=actions.LONGEST_TITLE)
    codebook = serializers.CharField(
        trim_whitespace=False, help_text="YAML, a preset's name, or Label Studio's XML."
    )
    language = serializers.CharField(required=False, max_length=12)
    encoder = serializers.CharField(required=False, max_length=300)
    test_share = serializers.FloatField(required=False, min_value=0, max_value=0.5)
    groups_duplicates = serializers.BooleanField(required=False)


@operation("POST", None, NewProject, NAMED, 201)
def create(call: Call) -> Any:
    """Make a project, with you as its coordinator.
    For administrators and coordinators."""
    source = call.given.pop("codebook")
    if source.lstrip().startswith("<"):
        interface = config.parse(source)
        codebook, xml = interface.codebook, interface.xml
    else:
        is_preset = source in yaml_format.preset_names()
        codebook, xml = (
            yaml_format.load(source) if is_preset else yaml_format.parse_bytes(source.encode()),
            "",
        )
    make = partial(actions.create_project_as, call.user)
    return _named(create_with_config(make, actions.Setup(codebook=codebook, **call.given), xml))


class LabelledFile(Fields):
    file = serializers.FileField()
    columns = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="Those with labels."
    )


@operation("POST", None, LabelledFile, record(yaml=TEXT, notes=many(TEXT)))
def propose_codebook(call: Call) -> Any:
    """Propose a codebook from a labelled file. Nothing is stored.
    For administrators and coordinators."""
    if not actions.may_create_projects(call.user):
        raise PermissionDenied("Administrators and coordinators create projects.")
    with uploads.briefly(call.given["file"]) as path:
        found = from_file.read(path, call.given["file"].name, call.given["columns"])
    return {"yaml": yaml_format.dump(found.codebook), "notes": found.notes}


@operation("GET", READERS, gives=PROJECT)
def project(call: Call) -> Any:
    """A project's counts and settings, and its jobs that are running or have failed."""
    return _project(call.actor)


class ProjectChange(Fields):
    title = serializers.CharField(required=False, max_length=actions.LONGEST_TITLE)
    encoder = serializers.CharField(required=False, max_length=300)
    test_share = serializers.FloatField(required=False, min_value=0, max_value=0.5)
    groups_duplicates = serializers.BooleanField(required=False)
    retrain_every = serializers.IntegerField(required=False, min_value=0, max_value=10**6)
    wanted_margin = serializers.FloatField(required=False, min_value=0.01, max_value=0.5)
    shown_columns = serializers.ListField(child=serializers.CharField(trim_whitespace=False), required=False)


@operation("PATCH", COORDINATORS, ProjectChange, PROJECT)
def change(call: Call) -> Any:
    """Change a project's settings."""
    columns = ("author", "created_at", *call.actor.project.columns)
    if not set(call.given.get("shown_columns", ())) <= set(columns):
        raise Refused(f"The columns that can be shown are: {listing(columns)}.")
    actions.change_settings(call.actor, **call.given)
    return _project(call.actor)


class Confirmation(Fields):
    confirm = serializers.CharField(help_text="The project's name again.")


@operation("DELETE", COORDINATORS, Confirmation)
def delete(call: Call) -> None:
    """Delete a project. It can be brought back for 30 days."""
    deletion.delete_project(call.actor, call.given["confirm"])


@operation("GET", None, Paging, page(record(**NAMED["properties"], id=WHOLE, deleted_at=TIME)))
def deleted(call: Call) -> Any:
    """The deleted projects that you can bring back."""
    described = each(lambda found: _named(found) | {"id": found.pk, "deleted_at": found.deleted_at})
    return paged(call, deletion.restorable(call.user), described)


@operation("POST", None, gives=NAMED)
def restore(call: Call, deleted: int) -> Any:
    """Bring a deleted project back."""
    return _named(
        deletion.restore_project(call.user, get_object_or_404(deletion.restorable(call.user), pk=deleted))
    )


@operation("POST", None, for_administrators=True)
def join(call: Call, project: str) -> None:
    """Join a project as a coordinator, on the record."""
    actions.join_as_administrator(call.user, get_object_or_404(Project, slug=slug_of(project)))


def _member(member: Member) -> dict[str, Any]:
    return {"id": member.pk, "name": member.name, "role": member.role or None}


@operation("GET", COORDINATORS, Paging, page(MEMBER))
def people(call: Call) -> Any:
    """The project's people. One with no role was removed, or is known only from a file."""
    return paged(call, call.actor.project.members.all(), each(_member))


class NewRole(Fields):
    role = serializers.ChoiceField(Role.values)


class Invitation(NewRole):
    name = serializers.CharField(max_length=150)


@operation("POST", COORDINATORS, Invitation, MEMBER, 201)
def invite(call: Call) -> Any:
    """Give someone a role. A new account needs a password link."""
    return _member(actions.invite(call.actor, **call.given))


@operation("PATCH", COORDINATORS, NewRole, MEMBER)
def change_role(call: Call, member: int) -> Any:
    """Change a person's role."""
    found = get_object_or_404(call.actor.project.members, pk=member)
    actions.set_role(call.actor, found, call.given["role"])
    return _member(found)


@operation("DELETE", COORDINATORS)
def remove(call: Call, member: int) -> None:
    """End a person's access. Their answers stay."""
    actions.set_role(call.actor, get_object_or_404(call.actor.project.members, pk=member), "")


@operation("POST", COORDINATORS, gives=LINK, status=201)
def password_link(call: Call, member: int) -> Any:
    """Make a one-time link that sets a person's password."""
    path = actions.password_link(call.actor, get_object_or_404(call.actor.project.members, pk=member))
    return {"link": to_send(call.request, path)}


class ActivityFilter(Paging):
    topic = serializers.ChoiceField(Event.Topic.values, required=False)


@operation(
    "GET",
    READERS,
    ActivityFilter,
    page(record(topic=TEXT, text=TEXT, by=or_null(TEXT), item=or_null(TEXT), at=TIME)),
)
def activity(call: Call) -> Any:
    """Who changed what, newest first."""

    def described(events: list[Event]) -> list[dict[str, Any]]:
        note_seen(call.actor, [event.item_id for event in events if event.item_id])
        return [
            {
                "topic": event.topic,
                "text": event.text,
                "by": event.member and event.member.name,
                "item": event.item and event.item.key,
                "at": event.created_at,
            }
            for event in events
        ]

    return paged(call, queries.events(call.actor, call.given.get("topic", "")), described, "-id")
