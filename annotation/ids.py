"""Long ids that a spreadsheet has turned into numbers such as 1.20158E+15."""

import re

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d", re.IGNORECASE)


def is_rounded(key: str) -> bool:
    return _ROUNDED.fullmatch(key) is not None


def rounded_fault(key: str) -> str:
    return (
        f"the id {key} was rounded by a spreadsheet, so different items may now share it. Export the file"
        " again from its source, or open it with the id column set to Text."
    )
