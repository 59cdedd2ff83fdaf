from typing import NamedTuple

import chardet

from annotation.errors import Refused

# What spreadsheets save in. Each further one-byte encoding is one more wrong reading of a lone é.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "mac_roman": "Western (Mac Roman)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5": "Traditional Chinese (Big5)",
}
_DETECTED = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
LEAST_CONFIDENCE = 0.09
SAMPLE_SIZE = 4 * 2**20


class Decoded(NamedTuple):
    text: str
    encoding: str


def encoding_of(sample: bytes, name: str, remedy: str = "Save it as UTF-8.") -> str:
    # One byte short of a full sample, which tells chardet that the last character may be cut.
    found = chardet.detect(sample, max_bytes=SAMPLE_SIZE - 1, include_encodings=_DETECTED)
    if found["encoding"] is None:
        raise Refused(f"{name} is not a text file, or of a kind that cannot be read. {remedy}")
    if found["encoding"] != "Windows-1252" and found["confidence"] < LEAST_CONFIDENCE:
        raise Refused(f"{name} is not UTF-8, and has too few accents to tell what it is. {remedy}")
    return found["encoding"].replace("ascii", "utf-8")


def decode(content: bytes, name: str) -> Decoded:
    """For small files."""
    encoding = encoding_of(content, name)
    try:
        return Decoded(content.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        raise Refused(
            f"{name} is damaged at byte {error.start:,}, or in an unknown encoding. Save it as UTF-8."
        ) from error
