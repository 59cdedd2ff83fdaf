"""Folders that Hugging Face's `datasets.load_dataset` opens."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import yaml

from annotation.errors import Refused
from annotation.exports.formats import through_file, write_parquet
from annotation.exports.table import Export

CARD = "README.md"
_PACKED = (".parquet", ".safetensors", ".npz")


def front_matter(configs: Mapping[str, Mapping[str, str]], **more: Any) -> str:
    """`configs` gives each table's file by split. Splits with no rows must be left out."""
    listed = [
        {"config_name": name, "data_files": [{"split": split, "path": path} for split, path in files.items()]}
        for name, files in configs.items()
        if files
    ]
    return f"---\n{yaml.safe_dump(more | {'configs': listed}, sort_keys=False, allow_unicode=True)}---\n"


def write_dataset(export: Export, title: str, folder: Path) -> None:
    """Split by the column `split`, where there is one."""
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refused(f"{folder} is there already. Name a new or empty folder.")
    (folder / "data").mkdir(parents=True)
    whole, files = folder / "data/train.parquet", {"train": "data/train.parquet"}
    with whole.open("wb") as file:
        write_parquet(export, file)
    if export.size and export.split_column:
        table = pq.read_table(whole, memory_map=False)
        whole.unlink()
        splits = sorted(pc.unique(table[export.split_column]).to_pylist(), reverse=True)
        files = {split: f"data/{split}.parquet" for split in splits}
        for split, name in files.items():
            pq.write_table(
                table.filter(pc.field(export.split_column) == split), folder / name, compression="zstd"
            )
    about = " ".join([f"Exported from Goldloop: {export.size:,} rows.", *export.notes])
    card = f"{front_matter({'default': files}, pretty_name=title)}\n{about}\n"
    (folder / CARD).write_text(card, encoding="utf-8")


def zip_folder(folder: Path, file: IO[bytes]) -> None:
    """The same files give the same bytes."""
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            member = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            member.external_attr, member.file_size = 0o100644 << 16, path.stat().st_size
            member.compress_type = zipfile.ZIP_STORED if path.suffix in _PACKED else zipfile.ZIP_DEFLATED
            with path.open("rb") as source, archive.open(member, "w") as target:
                shutil.copyfileobj(source, target)


def zipped_dataset(export: Export, title: str) -> Iterable[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        write_dataset(export, title, Path(folder))
        yield from through_file(lambda file: zip_folder(Path(folder), file))
