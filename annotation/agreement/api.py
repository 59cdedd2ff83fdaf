from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import READERS, Actor
from annotation.agreement.queries import AgreementView
from annotation.api import project_endpoint
from annotation.pages import number_in


@project_endpoint(READERS, "GET")
def agreement(request: Request, actor: Actor) -> Response:
    return Response(AgreementView(actor, number_in(request, "round")).as_json())
