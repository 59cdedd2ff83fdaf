from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import READERS, Actor
from annotation.api import project_endpoint
from annotation.loop import results
from annotation.models import TrainedModel


@project_endpoint(READERS, "GET")
def model(request: Request, actor: Actor) -> Response:
    latest = results.latest(TrainedModel, actor.project)
    if latest is None:
        raise Http404("No model has been trained yet.")
    return Response(results.model_as_json(latest))
