"""Every cell is text. This says which, for the values of formats that have types."""

import datetime
import json
import math
import re
from decimal import Decimal
from typing import Any

from annotation.corpus.access_tokens import without_token
from annotation.corpus.limits import DEEPEST_NESTING
from annotation.corpus.numbers import Exact
from annotation.errors import Refused

TOO_DEEP = f"lists and objects are nested more than {DEEPEST_NESTING} deep."
EXACT_DIGITS = 10**15
_HALF_OF_A_PAIR = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """Platforms cut texts in the middle of an emoji, and no database stores the half that is left."""
    if not text.isascii():
        text = _HALF_OF_A_PAIR.sub("\ufffd", text)
    return without_token(text.replace("\0", "\ufffd"))


def cell_text(value: Any) -> str:
    """Empty for a missing value. A list or an object is its JSON text."""
    if type(value) is str:
        return storable(value)
    return storable(_json_text(value, 1)) if isinstance(value, list | tuple | dict) else _plain_text(value)


def as_object(value: Any) -> dict[str, Any]:
    """For a value from a file, which may be anything."""
    return value if isinstance(value, dict) else {}


def as_objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _plain_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case bool():
            return str(value).lower()
        case int() | Decimal():
            return Exact(value)
        case float() if math.isnan(value):
            return ""
        case float() if abs(value) >= EXACT_DIGITS:
            # Its last digits are lost, and must not pass for those of an id.
            return Exact(f"{Decimal(repr(value)).normalize():E}")
        case float():
            return Exact(int(value) if value.is_integer() else value)
        case datetime.date() | datetime.time():
            return value.isoformat()
        case bytes():
            try:
                return storable(value.decode())
            except UnicodeDecodeError as error:
                raise Refused("a cell holds bytes that are not text. Leave that column out.") from error
    return str(value)


def _json_text(value: Any, depth: int) -> str:
    if depth > DEEPEST_NESTING:
        raise Refused(TOO_DEEP)
    if isinstance(value, list | tuple):
        return f"[{', '.join(_json_text(each, depth + 1) for each in value)}]"
    if isinstance(value, dict):
        pairs = (f"{_json_text(str(key), 1)}: {_json_text(each, depth + 1)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    text = _plain_text(value)
    if isinstance(text, Exact) or isinstance(value, bool):
        return text
    return json.dumps(text, ensure_ascii=False) if text or isinstance(value, str) else "null"
