"""A new project's codebook, from any file that can give one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from annotation.codebooks import from_labels, yaml_format
from annotation.codebooks.codebook import Codebook
from annotation.corpus.decoding import decode
from annotation.corpus.readers.source import Source
from annotation.errors import Refused
from annotation.labelstudio import config
from annotation.wording import listing, quote

TABLES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson")
_HAS_QUESTIONS = re.compile(rb"""(^|[{,\xbf])\s*["']?questions["']?\s*:""", re.IGNORECASE | re.MULTILINE)


class Found(NamedTuple):
    codebook: Codebook
    notes: Sequence[str] = ()
    studio_config: str = ""


def load(file_or_preset: str, columns: Sequence[str] = ()) -> Found:
    if file_or_preset in yaml_format.preset_names() or not Path(file_or_preset).is_file():
        return Found(yaml_format.load(file_or_preset))
    return read(Path(file_or_preset), Path(file_or_preset).name, columns)


def read(path: Path, name: str, columns: Sequence[str] = ()) -> Found:
    source = Source(path, name)
    # Without the NULs, this much holds in UTF-16 too. A JSON file may be a codebook, since it is YAML.
    start = source.start.replace(b"\0", b"")
    may_be_table = source.suffix in (".json", ".txt") and not _HAS_QUESTIONS.search(start.lstrip(b"\xff\xfe"))
    is_xml = source.suffix == ".xml" or start.lstrip(b"\xef\xbb\xbf\xff\xfe \r\n").startswith(b"<")
    if source.suffix in TABLES or source.is_packed or (may_be_table and not is_xml):
        codebook = from_labels.propose(path, name, columns)
        labels = (
            f"{quote(q.name)}: {listing((label.name for label in q.labels), 20)}." for q in codebook.asked
        )
        return Found(codebook, [f"The codebook is proposed from the labels in {name}; check it.", *labels])
    if columns:
        raise Refused("Columns of labels can be named only for a table.")
    with path.open("rb") as file:
        content = file.read(yaml_format.LARGEST_FILE + 1)
    if not is_xml:
        return Found(yaml_format.parse_bytes(content))
    if len(content) > yaml_format.LARGEST_FILE:
        raise Refused("A labelling interface can be at most 2 MB.")
    found = config.parse(decode(content, name).text)
    return Found(found.codebook, found.notes, found.xml)
