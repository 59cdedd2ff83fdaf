"""Cursor paging: no row is missed or repeated while rows are being added."""

from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from annotation.api.operations import Call, Fields
from annotation.pages import to_send


class Paging(Fields):
    cursor = serializers.RegexField(r"^[0-9]{1,18}$", required=False, help_text="Follow `next` to get it.")
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1000)


def paged(
    call: Call, rows: QuerySet[Any], describe: Callable[[list[Any]], Iterable[Any]], by: str = "id"
) -> dict[str, Any]:
    """`by` is a whole number that no two rows share, with a minus for the highest first."""
    field, limit = by.lstrip("-"), call.given["limit"]
    if "cursor" in call.given:
        rows = rows.filter(**{f"{field}__{'gt' if by == field else 'lt'}": int(call.given["cursor"])})
    found = list(rows.order_by(by)[: limit + 1])
    following = None
    if len(found) > limit:
        here = to_send(call.request, call.request.get_full_path())
        following = replace_query_param(here, "cursor", getattr(found[limit - 1], field))
    return {"results": list(describe(found[:limit])), "next": following}


def each(describe: Callable[[Any], Any]) -> Callable[[list[Any]], Iterable[Any]]:
    return lambda rows: map(describe, rows)
