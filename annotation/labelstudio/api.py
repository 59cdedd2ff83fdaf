from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import COORDINATORS, Actor
from annotation.api import project_endpoint
from annotation.corpus.import_api import JobStartedSerializer
from annotation.labelstudio import actions, queries
from annotation.pages import user_of

LARGEST_NUMBER = 2**31 - 1
TAGS = ["Label Studio"]


class StudioServerSerializer(serializers.Serializer[Any]):
    address = serializers.CharField(allow_blank=True, help_text="Empty if none is set.")
    token = serializers.CharField(write_only=True)


class RemoteSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    title = serializers.CharField(allow_blank=True)
    tasks = serializers.IntegerField()


class RemotesSerializer(serializers.Serializer[Any]):
    projects = RemoteSerializer(many=True)


class MoveSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(
        min_value=1, max_value=LARGEST_NUMBER, help_text="The project's id there."
    )
    title = serializers.CharField(default="", allow_blank=True)
    language = serializers.CharField(default="", allow_blank=True)


class MovedSerializer(serializers.Serializer[Any]):
    project = serializers.CharField()
    job = JobStartedSerializer()
    notes = serializers.ListField(child=serializers.CharField())


class StudioProjectSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Its id there.")
    title = serializers.CharField(allow_blank=True)
    round = serializers.IntegerField(
        source="round.number", allow_null=True, help_text="null for the project that this one came from."
    )
    pulled_at = serializers.DateTimeField(allow_null=True)


class StudioLinksSerializer(serializers.Serializer[Any]):
    address = serializers.CharField(allow_blank=True)
    linked = StudioProjectSerializer(many=True)
    interface = serializers.CharField(help_text="The XML that fits the project's export.")


class ExchangeSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(list(actions.EXCHANGES))
    round = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=LARGEST_NUMBER,
        help_text="Without one, `pull` takes all, and `push` the project that this one came from.",
    )


def _valid(kind: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = kind(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


@extend_schema(tags=TAGS, description="For administrators.")
@extend_schema(methods=["GET"], summary="The Label Studio server", responses=StudioServerSerializer)
@extend_schema(
    methods=["PUT"], summary="Set it", request=StudioServerSerializer, responses=StudioServerSerializer
)
@extend_schema(methods=["DELETE"], summary="Remove it", responses={204: None})
@api_view(["GET", "PUT", "DELETE"])
def server(request: Request) -> Response:
    user = user_of(request)
    actions.require_administrator(user)
    if request.method == "DELETE":
        actions.forget_server_as(user)
        return Response(status=204)
    if request.method == "PUT":
        actions.set_server_as(user, **_valid(StudioServerSerializer, request))
    return Response({"address": queries.address()})


@extend_schema(tags=TAGS, description="For administrators.")
@extend_schema(methods=["GET"], summary="Projects that can be moved in", responses=RemotesSerializer)
@extend_schema(
    methods=["POST"], summary="Move one in", request=MoveSerializer, responses={202: MovedSerializer}
)
@api_view(["GET", "POST"])
def projects(request: Request) -> Response:
    user = user_of(request)
    actions.require_administrator(user)
    if request.method == "GET":
        return Response(
            RemotesSerializer({"projects": queries.not_linked(actions.projects_there_as(user))}).data
        )
    job, notes = actions.move_in_as(user, **_valid(MoveSerializer, request))
    return Response(
        MovedSerializer({"project": job.project.slug, "job": job, "notes": notes}).data, status=202
    )


@extend_schema(tags=TAGS)
@extend_schema(methods=["GET"], summary="The project's counterparts there", responses=StudioLinksSerializer)
@extend_schema(
    methods=["POST"],
    summary="Send a round, pull answers or push predictions",
    request=ExchangeSerializer,
    responses={202: JobStartedSerializer},
)
@project_endpoint(COORDINATORS, "GET", "POST")
def exchange(request: Request, actor: Actor) -> Response:
    if request.method == "GET":
        links = {"address": queries.address(), "linked": queries.linked(actor.project)}
        return Response(StudioLinksSerializer(links | {"interface": queries.config_of(actor.project)}).data)
    given = _valid(ExchangeSerializer, request)
    return Response(
        JobStartedSerializer(actions.request(actor, given["action"], given["round"])).data, status=202
    )
