import chardet

from annotation.errors import Refused


def decode(content: bytes, name: str) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Refused(f"{name} is not a text file. Save it as CSV or JSONL, in UTF-8.")
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise Refused(f"{name} is damaged at byte {error.start:,}: it is not valid {encoding}.") from error
