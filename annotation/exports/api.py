from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request

from annotation.access import READERS, Actor
from annotation.api import project_endpoint
from annotation.errors import Refused
from annotation.exports import queries
from annotation.exports.formats import FORMATS
from annotation.wording import listing


@project_endpoint(READERS, "GET")
def export(request: Request, actor: Actor) -> StreamingHttpResponse:
    what, form = request.GET.get("what", "gold"), request.GET.get("format", "jsonl")
    if what not in queries.CONTENTS or form not in FORMATS:
        raise Refused(
            f"`what` is one of {listing(queries.CONTENTS)}, and `format` one of {listing(FORMATS)}."
        )
    found = queries.export(actor, what)
    write, content_type = FORMATS[form]
    exact = request.GET.get("exact", "") in ("1", "true")
    notes = found.notes + (
        ["Cells that look like formulas get a leading apostrophe."] if form == "csv" and not exact else []
    )
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{actor.project.slug}-{what}.{form}") or "",
        "Cache-Control": "no-store",
        "Goldloop-Notes": " ".join(notes),
    }
    return StreamingHttpResponse(write(found, exact), f"{content_type}; charset=utf-8", headers=headers)
