from typing import Any

from rest_framework import serializers

from annotation.access import COORDINATORS
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import FLAG, TEXT, many, record
from annotation.erasure import actions, queries


class ErasureRequest(Fields):
    ids = serializers.ListField(child=serializers.CharField(trim_whitespace=False), default=list)
    authors = serializers.ListField(child=serializers.CharField(), default=list)
    confirm = serializers.BooleanField(default=False, help_text="Without it, nothing is erased.")


@operation("POST", COORDINATORS, ErasureRequest, record(erased=FLAG, summary=TEXT, ids=many(TEXT)))
def erase(call: Call) -> Any:
    """Erase posts, or all of an author's, everywhere and for good; or see what would go."""
    ids, authors, is_confirmed = (call.given[name] for name in ("ids", "authors", "confirm"))
    reach = queries.reach_of(call.actor, ids, authors)
    if is_confirmed:
        actions.erase(call.actor, ids, authors)
    return {"erased": is_confirmed, "summary": reach.summary, "ids": [item.key for item in reach.rows]}
