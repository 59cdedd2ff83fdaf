from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from annotation.corpus.faults import Faults
from annotation.corpus.import_options import Layout
from annotation.corpus.limits import MOST_ROWS
from annotation.corpus.readers.reading import Record, Records
from annotation.corpus.readers.source import Source
from annotation.errors import Refused

ROWS_AT_ONCE = 1000


def read(source: Source, faults: Faults) -> Records:
    faults.unit = "row"
    with _opened(source) as file:
        details = file.metadata
        groups = map(details.row_group, range(details.num_row_groups))
        source.check_unpacked(sum(group.total_byte_size for group in groups))
        # pandas saves its row numbers as a column.
        names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
    if details.num_rows > MOST_ROWS:
        raise Refused(f"{source.name} has more than {MOST_ROWS:,} rows.")
    rows = enumerate(_records(source, names), 1)
    return Records(Layout(format="parquet"), rows, lambda row: (row, details.num_rows), names)


def _records(source: Source, names: list[str]) -> Iterator[Record]:
    with _opened(source) as file:
        for batch in file.iter_batches(ROWS_AT_ONCE, columns=names, use_threads=False):
            yield from batch.to_pylist()


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    with source.seekable() as file:
        try:
            yield ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise Refused(f"{source.name} is a Parquet file that is damaged or cut short.") from error
