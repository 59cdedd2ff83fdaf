"""What an import refuses, so that no file can take the server's memory. docs/formats.md states these."""

LARGEST_UPLOAD = 2**30
LARGEST_FILE = 16 * 2**30
LARGEST_WORKBOOK = 2**30
"""Unpacked. A sheet is held in memory while it is read."""
MOST_SHEET_CELLS = 30_000_000
MOST_UNPACKING = 100
"""Times the file's own size. Real tables unpack to 3 to 20 times theirs."""
FREELY_UNPACKED = 256 * 2**20
LONGEST_RECORD = 64_000_000
"""Characters in a line or a JSON value, which may be a whole page of an API's results."""
DEEPEST_NESTING = 100
MOST_COLUMNS = 500
MOST_ROWS = 20_000_000
LONGEST_CELL = 200_000
LONGEST_ID = 200
