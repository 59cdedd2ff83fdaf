"""Drives rounds through the real server's API, answering with a labelled file's labels.

python -m benchmarks.loop_over_http DATA_FOLDER/vaccine_concerns.csv
"""

import argparse
import csv
import json
import tempfile
import time
from pathlib import Path

import httpx
from sklearn.metrics import f1_score

from tests.installation import Installation, wait_for


def open_round(coordinator: httpx.Client, size: int) -> None:
    number = (
        coordinator.post("projects/study/rounds", json={"size": size}).raise_for_status().json()["number"]
    )
    wait_for(lambda: coordinator.get(f"projects/study/rounds/{number}").json()["status"] == "open", 1800)


def answer_round(annotator: httpx.Client, labels: dict[str, str]) -> None:
    while held := annotator.post("projects/study/next").raise_for_status().json()["assignments"]:
        for assignment in held:
            answer = {"labels": {"label": [labels[assignment["item"]["id"]]]}}
            annotator.put(f"assignments/{assignment['id']}/answer", json=answer).raise_for_status()


def score_on_the_rest(coordinator: httpx.Client, labels: dict[str, str]) -> float:
    """Macro-F1 on every item that has no gold, which only the file can tell."""

    def exported(what: str) -> dict[str, str]:
        lines = coordinator.get("projects/study/export", params={"what": what}).raise_for_status().text
        return {row["id"]: row["label"] for row in map(json.loads, lines.split("\n")[:-1])}

    predicted = exported("predictions")
    rest = sorted(predicted.keys() - exported("gold").keys())
    return float(f1_score([labels[key] for key in rest], [predicted[key] for key in rest], average="macro"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="with the columns id, text and label")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--size", type=int, default=100)
    options = parser.parse_args()
    with options.file.open(encoding="utf-8", newline="") as file:
        labels = {row["id"]: row["label"] for row in csv.DictReader(file)}

    with tempfile.TemporaryDirectory() as folder:
        goldloop = Installation(folder)
        codebook = {"questions": [{"name": "label", "labels": sorted(set(labels.values()))}]}
        goldloop.run("create", "study", "--codebook", goldloop.write("codebook.yaml", json.dumps(codebook)))
        goldloop.run("import", "study", options.file.resolve())
        coordinator, annotator = goldloop.api("study", "lead", "coordinator"), goldloop.api("study", "script")
        with goldloop.serving():
            started = time.perf_counter()
            open_round(coordinator, options.size)
            print(f"First round open after {time.perf_counter() - started:.1f} s, encoding included.\n")
            print(
                "| Round | Trained on | Test items | Macro-F1 | Accuracy | Macro-F1, all others | Seconds |"
            )
            print("|---" * 7 + "|")
            for number in range(1, options.rounds + 1):
                answer_round(annotator, labels)
                started = time.perf_counter()
                open_round(coordinator, options.size)
                seconds = time.perf_counter() - started
                scores = (
                    coordinator.get("projects/study/model").raise_for_status().json()["questions"]["label"]
                )
                figures = [
                    "{value:.3f} ({low:.2f} to {high:.2f})".format(**scores[key])
                    for key in ("macro_f1", "accuracy")
                ]
                cells = [
                    number,
                    scores["training_items"],
                    scores["test_items"],
                    *figures,
                    f"{score_on_the_rest(coordinator, labels):.3f}",
                    f"{seconds:.1f}",
                ]
                print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
