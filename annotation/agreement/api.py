from typing import Any

from rest_framework import serializers

from annotation.access import READERS
from annotation.agreement.queries import AgreementView
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import ESTIMATE, OBJECT, TEXT, WHOLE, by_name, record

MEASURES = dict.fromkeys(("aoa", "cohen", "fleiss", "krippendorff", "gwet"), ESTIMATE)


class AgreementFilter(Fields):
    round = serializers.IntegerField(required=False, min_value=0, max_value=2**31 - 1)


@operation(
    "GET",
    READERS,
    AgreementFilter,
    record(questions=by_name(record(kind=TEXT, items=WHOLE, labels=OBJECT, **MEASURES))),
)
def agreement(call: Call) -> Any:
    """Agreement with 95% intervals, as `goldloop agreement --json` gives it."""
    return AgreementView(call.actor, call.given.get("round")).as_json()
