"""Checks that each of Label Studio's export files in a folder gives the answers in its expected.csv.

Run as `python -m benchmarks.label_studio_exports FOLDER`. The folder also has label_config.xml and users.csv.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

NOT_EXPORTS = ("expected.csv", "users.csv")


def answers_from(export: Path, project: str, home: str) -> list[tuple[str, ...]]:
    def run(command: str, *arguments: object) -> str:
        line = [sys.executable, "manage.py", command, project, *map(str, arguments)]
        environment = os.environ | {"GOLDLOOP_HOME": home}
        return subprocess.run(line, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout

    run("create", "--codebook", export.with_name("label_config.xml"))
    run("import", export, "--as", "answers", "--users", export.with_name("users.csv"))
    return sorted(
        (row["item_id"], row["annotator"], row["question"], label)
        for row in map(json.loads, run("export", "--what", "answers").splitlines())
        for label in (row["label"] if isinstance(row["label"], list) else [row["label"]])
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with (folder / "expected.csv").open(encoding="utf-8", newline="") as file:
        expected = sorted(map(tuple, list(csv.reader(file))[1:]))
    files = (path for path in sorted(folder.iterdir()) if path.suffix in (".json", ".csv", ".tsv"))
    wrong = 0
    with tempfile.TemporaryDirectory() as home:
        for number, export in enumerate(path for path in files if path.name not in NOT_EXPORTS):
            found = answers_from(export, f"export-{number}", home)
            wrong += found != expected
            print(f"{export.name}: {len(found)} labels, {'as' if found == expected else 'NOT as'} expected")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
