from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import EVERYONE, Actor
from annotation.api import project_endpoint
from annotation.codebooks.queries import codebook_of
from annotation.models import Project


def for_labelling(project: Project) -> dict[str, Any]:
    """Without phrases and keywords, from which an annotator could work out the weak labels."""
    current = codebook_of(project)
    questions = [
        {
            "name": question.name,
            "prompt": question.prompt,
            "kind": question.kind,
            "when": {
                current.by_id[parent].name: current.names(labels) for parent, labels in question.when.items()
            },
            "labels": [
                {"name": label.name, "definition": label.definition, "examples": label.examples}
                for label in question.labels
            ],
        }
        for question in current.asked
    ]
    return {"version": project.codebook_version, "guidelines": current.guidelines, "questions": questions}


@project_endpoint(EVERYONE, "GET")
def codebook(request: Request, actor: Actor) -> Response:
    return Response(for_labelling(actor.project))
