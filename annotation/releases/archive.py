"""A release's zip file: writing it, and taking erased posts out of it."""

import hashlib
import tempfile
import uuid
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import yaml
from django.utils import timezone

from annotation.codebooks import yaml_format
from annotation.codebooks.queries import codebook_of
from annotation.codebooks.quotations import quoted_items, without_wording
from annotation.exports.dataset import CARD, front_matter, zip_folder
from annotation.exports.formats import as_jsonl, write_parquet
from annotation.exports.table import Export, Kind
from annotation.files import replacing
from annotation.models import Release
from annotation.releases.splits import SPLITS
from annotation.wording import count

ANSWERS, CHECKSUMS, CODEBOOK = "answers", "SHA256SUMS", "codebook.yaml"


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write(release: Release, tables: Mapping[str, Export], card: str, details: Mapping[str, Any]) -> None:
    """Sets the release's `file`, `checksum` and `rows`. `tables` has each split and the answers."""
    with tempfile.TemporaryDirectory(dir=release.project.folder, prefix="release-") as name:
        folder = Path(name)
        (folder / "data").mkdir()
        for part, table in tables.items():
            with (folder / f"data/{part}.parquet").open("wb") as file:
                write_parquet(table, file)
        _finish(release, folder, card, details)


def _finish(release: Release, folder: Path, card: str, details: Mapping[str, Any]) -> None:
    """Derives all other files from the Parquet ones."""
    import pyarrow.parquet as pq

    rows = {}
    (folder / "jsonl").mkdir(exist_ok=True)
    for part in (*SPLITS, ANSWERS):
        table = pq.read_table(folder / f"data/{part}.parquet")
        rows[part] = table.num_rows
        cells = (tuple(row.values()) for batch in table.to_batches(2000) for row in batch.to_pylist())
        with (folder / f"jsonl/{part}.jsonl").open("wb") as file:
            file.writelines(as_jsonl(Export(dict.fromkeys(table.column_names, Kind.MIXED), cells, 0, [])))
    configs = {
        "default": {split: f"data/{split}.parquet" for split in SPLITS if rows[split]},
        ANSWERS: {"train": f"data/{ANSWERS}.parquet"} if rows[ANSWERS] else {},
    }
    (folder / CARD).write_bytes((front_matter(configs, **details) + card).encode())
    (folder / CODEBOOK).write_bytes(_codebook(release).encode())
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))
    (folder / CHECKSUMS).write_bytes(
        "".join(f"{checksum_of(folder / name)}  {name}\n" for name in names).encode()
    )
    release.file, release.rows = f"releases/{uuid.uuid4().hex}.zip", {split: rows[split] for split in SPLITS}
    release.path.parent.mkdir(exist_ok=True)
    with replacing(release.path) as file:
        zip_folder(folder, file)
    release.checksum = checksum_of(release.path)


def _codebook(release: Release) -> str:
    codebook = codebook_of(release.project, release.codebook_version)
    if not release.with_texts:
        codebook = without_wording(codebook, quoted_items(release.project, codebook))
    return yaml_format.dump(codebook)


def erase(
    release: Release,
    keys: Collection[str],
    heirs: Mapping[str, str],
    contexts: Collection[str],
    is_codebook_changed: bool,
) -> bool:
    """Writes a new file without these items and contexts, unless the release has none of them.

    `heirs` gives, for an erased row that led its group, the row that leads it now.
    """
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    with tempfile.TemporaryDirectory(dir=release.project.folder, prefix="release-") as name:
        folder, removed, is_changed = Path(name), 0, is_codebook_changed
        with zipfile.ZipFile(release.path) as archive:
            archive.extractall(folder)
        for part in (*SPLITS, ANSWERS):
            path = folder / f"data/{part}.parquet"
            table = before = pq.read_table(path)
            leading = "item_id" if part == ANSWERS else "duplicate_of"
            leads = zip(table[leading].to_pylist(), table.column(0).to_pylist(), strict=True)
            handed_on = [(heirs.get(lead, lead), key) for lead, key in leads]
            cells = [None if part != ANSWERS and lead == key else lead for lead, key in handed_on]
            table = table.set_column(table.column_names.index(leading), leading, pa.array(cells, pa.string()))
            table = table.filter(pc.invert(pc.is_in(table.column(0), pa.array(list(keys), pa.string()))))
            if "context" in table.column_names:
                is_erased = pc.is_in(table["context"], pa.array(list(contexts), pa.string()))
                kept = pc.if_else(is_erased, None, table["context"])
                table = table.set_column(table.column_names.index("context"), "context", kept)
            if not table.equals(before):
                pq.write_table(table, path, compression="zstd")
                removed, is_changed = removed + (len(before) - len(table)) * (part != ANSWERS), True
        if not is_changed:
            return False
        _, header, card = (folder / CARD).read_text(encoding="utf-8").split("---\n", 2)
        details = {key: value for key, value in yaml.safe_load(header).items() if key != "configs"}
        release.erased_rows += removed
        _finish(release, folder, _with_notice(card, release, removed), details)
    return True


def _with_notice(card: str, release: Release, removed: int) -> str:
    heading = "\n## Erasures\n\nThe figures above are those of the release as it was first made.\n\n"
    notice = (
        f"- On {timezone.now():%Y-%m-%d}, posts were erased on request. This removed {count(removed, 'row')},"
        " with their answers, and their text wherever it was a context or a codebook example. Before that,"
        f" this archive had the SHA-256 checksum `{release.checksum}`.\n"
    )
    return card + ("" if heading in card else heading) + notice
