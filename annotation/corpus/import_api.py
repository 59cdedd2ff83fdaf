from dataclasses import asdict
from typing import Any

from rest_framework import serializers

from annotation.access import COORDINATORS
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import TEXT, WHOLE, by_name, many, or_null, record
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
from annotation.jobs.api import JOB, described
from annotation.labelstudio.tasks import read_users


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=10_000, help_text=help_text)


class ImportFile(Fields):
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


PREVIEW = record(
    layout=record(
        **dict.fromkeys(("format", "encoding", "separator", "sheet", "platform"), TEXT),
        header_row=or_null(WHOLE),
    ),
    **dict.fromkeys(("sheets", "columns", "annotators", "unclear_dates", "notes"), many(TEXT)),
    rows=many(many(TEXT)),
    proposed=by_name(or_null(TEXT)),
    faults=TEXT,
)


def _read(call: Call) -> tuple[Any, Options]:
    given = dict(call.given)
    file, columns = given.pop("file"), read_renames(given.pop("column", ()))
    given |= {name: split_names(given.get(name, "")) for name in ("keywords", "languages", "annotators")}
    if users := given.pop("users", None):
        with uploads.briefly(users) as path:
            given["users"] = read_users(path, users.name)
    return file, Options(columns=columns, **given)


@operation("POST", COORDINATORS, ImportFile, JOB, 202)
def start_import(call: Call) -> Any:
    """Import a file.
    The worker imports all of it or none. The job's message says which, and why."""
    file, options = _read(call)
    return described(actions.import_upload(call.actor, file, file.name, options))


@operation("POST", COORDINATORS, ImportFile, PREVIEW)
def preview_import(call: Call) -> Any:
    """Preview a file.
    Its first rows and their faults, how it reads, and which columns seem to be which. Nothing is stored."""
    file, options = _read(call)
    with uploads.briefly(file) as path:
        return asdict(preview(call.actor, path, file.name, options))
