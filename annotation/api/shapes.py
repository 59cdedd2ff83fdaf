"""Short ways to write the JSON Schema of a reply."""

from typing import Any

Shape = dict[str, Any]

TEXT: Shape = {"type": "string"}
WHOLE: Shape = {"type": "integer"}
NUMBER: Shape = {"type": "number"}
FLAG: Shape = {"type": "boolean"}
TIME: Shape = {"type": "string", "format": "date-time"}
OBJECT: Shape = {"type": "object"}
FILE: Shape = {"type": "string", "format": "binary"}


def record(optional: dict[str, Shape] | None = None, /, **required: Shape) -> Shape:
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def many(shape: Shape) -> Shape:
    return {"type": "array", "items": shape}


def by_name(shape: Shape) -> Shape:
    return {"type": "object", "additionalProperties": shape}


def or_null(shape: Shape) -> Shape:
    return shape | {"type": [shape["type"], "null"]}


def page(shape: Shape) -> Shape:
    return record(results=many(shape), next=or_null(TEXT))


ERROR = record(detail=TEXT)
LABELS = by_name(many(TEXT))
ESTIMATE = record({"reason": TEXT}, value=or_null(NUMBER), low=or_null(NUMBER), high=or_null(NUMBER))
