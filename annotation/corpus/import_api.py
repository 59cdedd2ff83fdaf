from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import COORDINATORS, Actor
from annotation.api import project_endpoint
from annotation.corpus import actions, uploads
from annotation.corpus.import_options import (
    KINDS,
    NO_PLATFORM,
    PLATFORMS,
    TEXT_FORMATS,
    Options,
    read_renames,
    split_names,
)
from annotation.corpus.preview import preview
from annotation.corpus.readers.headers import LAST_HEADER_ROW
from annotation.labelstudio.tasks import read_users


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=10_000, help_text=help_text)


class ImportSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)
    kind = serializers.ChoiceField(KINDS, default="items")
    column = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="OURS=THEIRS, such as text=tweet."
    )
    format = serializers.ChoiceField(list(TEXT_FORMATS), required=False)
    encoding = _text("Such as utf-8 or cp1252.")
    separator = _text("One character, or comma, semicolon, tab or bar.")
    header_row = serializers.IntegerField(
        required=False, min_value=0, max_value=LAST_HEADER_ROW, help_text="0 if there is no header."
    )
    sheet = _text("Of an XLSX file.")
    platform = serializers.ChoiceField([*PLATFORMS, NO_PLATFORM], required=False)
    date_order = serializers.ChoiceField(["dmy", "mdy"], required=False)
    decimal = serializers.ChoiceField(["point", "comma"], required=False)
    skip_empty = serializers.BooleanField(default=False)
    keywords = _text("Keep items with one of these, joined by commas.")
    languages = _text("Keep items in one of these, joined by commas.")
    annotators = _text("The columns that each hold one person's answers, joined by commas.")
    question = _text("For answers that do not name theirs.")
    users = serializers.FileField(required=False, help_text="Label Studio's users: a table of id and email.")
    random_sample = serializers.BooleanField(default=False)
    source = _text("The name of these weak labels.")  # type: ignore[assignment]


class JobStartedSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Follow the job at `jobs/ID`.")
    status = serializers.CharField()


class LayoutSerializer(serializers.Serializer[Any]):
    format = serializers.CharField()
    encoding = serializers.CharField(allow_blank=True)
    separator = serializers.CharField(allow_blank=True)
    header_row = serializers.IntegerField(allow_null=True)
    sheet = serializers.CharField(allow_blank=True)
    platform = serializers.CharField()


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(allow_blank=True), **options)


class PreviewSerializer(serializers.Serializer[Any]):
    layout = LayoutSerializer()
    sheets = _texts()
    columns = _texts()
    rows = serializers.ListField(child=_texts())
    proposed = serializers.DictField(child=serializers.CharField(allow_null=True))
    annotators = _texts()
    needs_date_order = serializers.BooleanField()
    notes = _texts()
    faults = serializers.CharField(allow_blank=True, help_text="Of the first rows only.")


def _read(request: Request) -> tuple[Any, Options]:
    serializer = ImportSerializer(data=request.data)
    serializer.is_valid(raise_exception=True)
    given = dict(serializer.validated_data)
    file, columns = given.pop("file"), read_renames(given.pop("column", ()))
    given |= {name: split_names(given.get(name, "")) for name in ("keywords", "languages", "annotators")}
    if users := given.pop("users", None):
        with uploads.briefly(users) as path:
            given["users"] = read_users(path, users.name)
    return file, Options(columns=columns, **given)


@extend_schema(
    summary="Import a file",
    description="The worker imports all of the file or none of it. The job's message says which, and why.",
    request={"multipart/form-data": ImportSerializer},
    responses={202: JobStartedSerializer},
)
@project_endpoint(COORDINATORS, "POST")
def imports(request: Request, actor: Actor) -> Response:
    file, options = _read(request)
    job = actions.import_upload(actor, file, file.name, options)
    return Response(JobStartedSerializer(job).data, status=202)


@extend_schema(
    summary="Preview a file",
    description="Its first rows, how it reads, and which columns seem to be which. Nothing is stored.",
    request={"multipart/form-data": ImportSerializer},
    responses=PreviewSerializer,
)
@project_endpoint(COORDINATORS, "POST")
def preview_import(request: Request, actor: Actor) -> Response:
    file, options = _read(request)
    with uploads.briefly(file) as path:
        return Response(preview(actor, path, file.name, options).as_json())
