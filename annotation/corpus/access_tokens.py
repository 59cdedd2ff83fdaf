"""Meta writes the collector's access token into the links of every ad and page. It is never stored."""

import re
from typing import IO

_LINK = r"""(facebook\.com[^\s"]{0,2000}?access_token(?:=|%3[dD]|\\u003[dD]))[\w%|.-]+"""
_IN_TEXT, _IN_BYTES = re.compile(_LINK), re.compile(_LINK.encode())
_LONGEST_LINK = 4096
MARK = b"access_token"


def without_token(text: str) -> str:
    return _IN_TEXT.sub(r"\1", text) if "access_token" in text else text


def copy_without_tokens(source: IO[bytes], target: IO[bytes]) -> None:
    rest = b""
    while block := source.read(2**20):
        # A link that the block cuts is still in `rest` when its end arrives.
        block = rest + block
        block = _IN_BYTES.sub(rb"\1", block) if MARK in block else block
        target.write(block[:-_LONGEST_LINK])
        rest = block[-_LONGEST_LINK:]
    target.write(rest)
