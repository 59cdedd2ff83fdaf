"""One reader for each file format. `read` tells them apart by what the file holds, not by its name alone."""

import re
from dataclasses import replace

from annotation.corpus.faults import Faults
from annotation.corpus.import_options import Layout
from annotation.corpus.readers import delimited, json_values, parquet, workbook
from annotation.corpus.readers.headers import KnownNames
from annotation.corpus.readers.reading import Grid, Records
from annotation.corpus.readers.source import Source, Text
from annotation.errors import Refused

_JSON = re.compile(r'\s*(\[\s*[{\]]|\{\s*["}])')


def read(source: Source, layout: Layout, known_names: KnownNames, faults: Faults) -> Grid | Records:
    if source.start.startswith(b"PK\x03\x04"):
        return workbook.read(source, layout, known_names, faults)
    if source.start.startswith(b"PAR1") and b"\0" in source.start:
        return parquet.read(source, faults)
    if source.start.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(f"{source.name} is an old Excel file, or has a password. Save it as XLSX, with none.")
    text = Text(source, layout.encoding)
    layout = replace(layout, encoding=text.encoding)
    is_json = source.suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text.start)
    if layout.format == "json" or (is_json and not layout.format):
        return json_values.read(text, faults)
    return delimited.read(text, layout, known_names, faults)
