from typing import NamedTuple

import chardet

from annotation.errors import Refused

# What spreadsheets save in. Each further one-byte encoding is one more wrong reading of a lone é.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac_roman"),
    *(
        "cp1250",
        "cp1251",
        "cp1252",
        "cp1253",
        "cp1254",
        "cp1255",
        "cp1256",
        "cp932",
        "cp949",
        "gb18030",
        "big5",
    ),
)
LEAST_CONFIDENCE = 0.09


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_guess(self) -> bool:
        return not self.encoding.lower().startswith(("utf", "ascii"))


def decode(content: bytes, name: str) -> Decoded:
    found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=ENCODINGS)
    encoding = found["encoding"]
    if encoding is None:
        raise Refused(
            f"{name} is not a text file. Excel, Parquet and compressed files cannot be read:"
            " save it as text, such as CSV or JSONL, in UTF-8."
        )
    if encoding != "Windows-1252" and found["confidence"] < LEAST_CONFIDENCE:
        raise Refused(f"{name} is not UTF-8, and has too few accents to tell what it is. Save it as UTF-8.")
    try:
        return Decoded(content.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        raise Refused(
            f"{name} is damaged at byte {error.start:,}, or in an unknown encoding. Save it as UTF-8."
        ) from error
