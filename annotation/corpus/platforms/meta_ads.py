"""Meta Ad Library: saved API responses and CSV downloads, under old and current field names."""

import ast
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from annotation.columns import column_key
from annotation.corpus.platforms import Platform
from annotation.corpus.readers.cells import as_objects, cell_text
from annotation.corpus.readers.json_values import DECODER
from annotation.corpus.readers.reading import Record
from annotation.errors import Refused
from annotation.wording import quote

SIGNS = {"ad_creative_body", "ad_creative_bodies", "ad_snapshot_url", "ad_archive_id"}
RANGES = {
    "spend": ("spend",),
    "impressions": ("impressions",),
    "audience": ("estimated_audience_size", "potential_reach"),
}
_SHARE_KEYS = "percentage|age|gender|region"
_SHARE_FIELD = re.compile(rf"({_SHARE_KEYS})\s*:\s*(.*?)\s*(?=,\s*(?:{_SHARE_KEYS})\s*:|$)")
_BOUND = re.compile(r"(lower|upper)_bound\W+(\d+)")
_ID_IN_LINK = re.compile(r"[?&]id=(\d+)")
_key = lru_cache(maxsize=1000)(column_key)


class MetaAds(Platform):
    name = "meta"

    def recognises(self, record: Record) -> bool:
        names = (set(map(_key, ad)) for ad in _ads(record)[:1])
        return any(each & SIGNS and "text" not in each for each in names)

    def convert(self, record: Record) -> Iterator[Record]:
        if isinstance(record.get("error"), dict):
            self.left_out["response", "with an error in place of ads"] += 1
            return
        for ad in _ads(record):
            fields = {_key(name): value for name, value in ad.items()}
            item = _item(fields)
            if item["text"]:
                # What a researcher added, such as a label, is kept.
                yield item | {name: value for name, value in ad.items() if _is_added(_key(name), item)}
            else:
                self.left_out["ad", "with no text"] += 1


_OWN_FIELDS = re.compile(
    r"ad_(creative|creation|delivery|snapshot|archive)_"
    r"|(spend|impressions|estimated_audience_size|potential_reach)([._](lower|upper)_bound)?$"
    r"|(bylines?|delivery_by_region|languages|access_token)$"
)


def _is_added(key: str, item: Record) -> bool:
    return key not in item and not _OWN_FIELDS.match(key)


def _ads(record: Record) -> list[Record]:
    page = record.get("data")
    return as_objects(page) if isinstance(page, list) else [record]


def _first(ad: Record, *names: str) -> Any:
    return next((ad[name] for name in names if ad.get(name)), "")


def _item(ad: Record) -> Record:
    title = _texts(_first(ad, "ad_creative_link_titles", "ad_creative_link_title"))
    description = _texts(_first(ad, "ad_creative_link_descriptions", "ad_creative_link_description"))
    body = _texts(_first(ad, "ad_creative_bodies", "ad_creative_body"))
    # Early responses have the id only in the link, which is not kept.
    linked = _ID_IN_LINK.search(cell_text(ad.get("ad_snapshot_url")))
    item = {
        "id": _first(ad, "ad_archive_id", "id") or (linked and linked[1]),
        "text": "\n\n".join(body or dict.fromkeys(title + description)),
        "author": ad.get("page_name"),
        "created_at": _first(ad, "ad_delivery_start_time", "ad_creation_time"),
        "funding_entity": ", ".join(_texts(_first(ad, "funding_entity", "bylines", "byline"))),
        **{name: ad.get(name) for name in ("ad_delivery_start_time", "ad_delivery_stop_time", "currency")},
    }
    for name, fields in RANGES.items():
        item |= {f"{name}_{end}": bound for end, bound in _range(ad, fields).items()}
    return item | {
        "demographic_distribution": _shares(ad.get("demographic_distribution"), "age", "gender"),
        "region_distribution": _shares(_first(ad, "delivery_by_region", "region_distribution"), "region"),
        "page_name": ad.get("page_name"),
        "page_id": ad.get("page_id"),
        "link_title": "\n\n".join(title),
        "publisher_platforms": _codes(ad.get("publisher_platforms")),
        "lang": _codes(ad.get("languages")),
    }


def _structure(value: Any) -> Any:
    """A list that a CSV cell holds as JSON, or as Python prints it. Anything else stays as it is."""
    if not (isinstance(value, str) and value.startswith(('["', "['", "[{", "[]")) and value.endswith("]")):
        return value
    for parse in (DECODER.decode, ast.literal_eval):
        try:
            return parse(value)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return value


def _texts(value: Any) -> list[str]:
    """An ad has a text for each of its cards, and they are often the same."""
    value = _structure(value)
    texts = map(cell_text, value if isinstance(value, list) else [value])
    return list(dict.fromkeys(text for text in texts if text.strip()))


def _codes(value: Any) -> str:
    return "|".join(code.strip() for text in _texts(value) for code in text.split(","))


def _range(ad: Record, fields: tuple[str, ...]) -> dict[str, Any]:
    """The top range has no upper bound."""
    cell = cell_text(_first(ad, *fields))
    bounds = dict(_BOUND.findall(cell))
    if not bounds and cell.strip("{} ") and "_bound" not in cell:
        raise Refused(f"{fields[0]} {quote(cell)} is not a range, such as lower_bound: 0, upper_bound: 99.")
    return {
        end: bounds.get(end) or _first(ad, *(f"{field}{dot}{end}_bound" for field in fields for dot in "._"))
        for end in ("lower", "upper")
    }


def _shares(value: Any, *groups: str) -> str:
    # The site's download leaves out the brackets, and Meta's own script every quotation mark.
    shares = _structure(f"[{value}]" if isinstance(value, str) and value.startswith("{") else value)
    if isinstance(shares, str):
        shares = [dict(_SHARE_FIELD.findall(each)) for each in re.findall(r"\{([^{}]*)\}", shares)]
    if not (shares or cell_text(value).strip("[] ")):
        return ""
    if not (shares and isinstance(shares, list) and all(_is_share(share) for share in shares)):
        raise Refused(f"{quote(cell_text(value))} is not a list of percentages by {' and '.join(groups)}.")
    return json.dumps(
        [{name: cell_text(share.get(name)) for name in ("percentage", *groups)} for share in shares],
        ensure_ascii=False,
    )


def _is_share(share: Any) -> bool:
    return isinstance(share, dict) and "percentage" in share
