from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.access import READERS
from annotation.api.operations import Call, Fields, operation
from annotation.api.paging import Paging, each, paged
from annotation.api.shapes import FILE, FLAG, TEXT, TIME, WHOLE, by_name, page, record
from annotation.exports.queries import Sharing
from annotation.models import Release
from annotation.releases import actions

RELEASE = record(
    **dict.fromkeys(("name", "checksum"), TEXT),
    **dict.fromkeys(("with_texts", "pseudonymised"), FLAG),
    **dict.fromkeys(("erased_rows", "codebook_version"), WHOLE),
    rows=by_name(WHOLE),
    created_at=TIME,
)


def _described(release: Release) -> dict[str, Any]:
    return {name: getattr(release, name) for name in RELEASE["properties"]}


@operation("GET", READERS, Paging, page(RELEASE))
def releases(call: Call) -> Any:
    """The project's releases."""
    return paged(call, call.actor.project.releases.all(), each(_described))


class NewRelease(Fields):
    name = serializers.RegexField(f"^{actions.NAME}$")
    pseudonymise = serializers.BooleanField(default=True)
    texts = serializers.BooleanField(default=True, help_text="If off, each item is its id alone.")


@operation("POST", READERS, NewRelease, RELEASE, 201)
def create(call: Call) -> Any:
    """Freeze today's gold as a release."""
    sharing = Sharing(call.given["pseudonymise"], call.given["texts"])
    return _described(actions.create_release(call.actor, call.given["name"], sharing))


@operation("GET", READERS, gives=FILE)
def download(call: Call, release: str) -> FileResponse:
    """A release's zip file, the same every time."""
    found = get_object_or_404(call.actor.project.releases, name=release)
    file, name = actions.file_of(call.actor, found).open("rb"), f"{call.actor.project.slug}-{found.name}.zip"
    return FileResponse(file, as_attachment=True, filename=name, headers={"Cache-Control": "no-store"})
