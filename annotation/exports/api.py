from django.http import StreamingHttpResponse
from rest_framework import serializers

from annotation.access import READERS
from annotation.accounts.authentication import SessionAuthentication
from annotation.api.files import attachment
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import FILE
from annotation.exports import downloads
from annotation.exports.queries import CONTENTS, Sharing


class ExportChoice(Fields):
    what = serializers.ChoiceField(list(CONTENTS), default="gold")
    format = serializers.ChoiceField(downloads.FORMATS, default="jsonl")
    exact = serializers.BooleanField(
        default=False, help_text="In CSV, leave cells that look like formulas as they are."
    )
    pseudonymise = serializers.BooleanField(
        required=False, help_text="Default: on in a browser, and off with a token."
    )
    texts = serializers.BooleanField(default=True, help_text="If off, each item is its id alone.")
    model = serializers.CharField(
        default="", max_length=30, help_text="Whose predictions: a number or a name."
    )


@operation("GET", READERS, ExportChoice, FILE)
def export(call: Call) -> StreamingHttpResponse:
    """Gold, answers, items, weak labels or predictions, as a file.
    The header `Goldloop-Notes` says what was left out."""
    given, is_browser = call.given, isinstance(call.request.successful_authenticator, SessionAuthentication)
    sharing = Sharing(given.get("pseudonymise", is_browser), given["texts"])
    found = downloads.download(
        call.actor, given["what"], given["format"], sharing, given["exact"], given["model"]
    )
    is_neutralised = given["format"] == "csv" and not given["exact"]
    notes = found.notes + ["Cells that look like formulas get a leading apostrophe."] * is_neutralised
    return attachment(found.pieces, found.name, found.media_type, " ".join(notes))
