from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


def attachment(
    pieces: Iterator[bytes], name: str, media_type: str, notes: str | None = None
) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(
        pieces, media_type, headers=headers | ({} if notes is None else {"Goldloop-Notes": notes})
    )
