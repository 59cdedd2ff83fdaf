"""`multitask` in the four regimes on climate_ads, with 30% of the gold.

Run: python -m benchmarks.deep.regimes DATA_FOLDER
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.datasets import Dataset, data_parser, print_header, print_row, read_dataset, read_rows
from benchmarks.deep.runs import difference, drawn, mean_f1, predicted, timed_run
from learning.codebook import Label, Question
from learning.gold import Gold
from learning.models import Task
from learning.models.names import NEURAL, REGIMES
from learning.weak import weak_labels

GOLD_SHARE = 0.3


def stance_of(folder: Path, theme: Dataset) -> tuple[Dataset, np.ndarray]:
    """The second question, which has no written codebook, and the rows that answer it."""
    cells = np.array([row["stance"][:1] for row in read_rows(folder, theme.name)])
    question = Question("stance", (Label("0", id=101), Label("1", id=102)), id=theme.question.id + 1000)
    answered = cells != ""
    chosen = cells[:, None] == [label.name for label in question.labels]
    return replace(theme, question=question, chosen=chosen, is_test=theme.is_test & answered), answered


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--model", choices=[name for name in NEURAL if name != "graph"], default="multitask")
    options = parser.parse_args()
    theme = read_dataset(options.data, "climate_ads").with_codebook()
    stance, has_stance = stance_of(options.data, theme)
    corpus, sets = theme.corpus(), (theme, stance)
    weak = {theme.question.id: weak_labels(theme.question, corpus, theme.encoder)}
    tasks = []
    for seed in range(options.seeds):
        rows = drawn(theme, round(GOLD_SHARE * np.sum(~theme.is_test)), seed)
        gold = {
            theme.question.id: Gold(rows, theme.chosen[rows]),
            stance.question.id: Gold(rows, stance.chosen[rows]).only(has_stance[rows]),
        }
        tasks.append(
            Task([each.question for each in sets], corpus, theme.encoder, gold, weak, ~theme.is_test)
        )
    print_header(["Regime", "Theme", "Less the gold regime's", "Stance", "CPU s"])
    truth, themes = theme.chosen[theme.is_test], {}
    print_row(
        ["weak labels alone", mean_f1(truth, [weak[theme.question.id].chosen[theme.is_test]]), "", "", ""]
    )
    for regime in (*REGIMES, None):
        name = options.model if regime else "fast"
        runs = [timed_run(name, task, regime=regime, seed=seed) for seed, task in enumerate(tasks)]
        themes[regime], stances = ([predicted(each, run.trained) for run in runs] for each in sets)
        print_row(
            [
                regime or "the fast model",
                mean_f1(truth, themes[regime]),
                "" if regime == "gold" else difference(theme.question, truth, themes[regime], themes["gold"]),
                mean_f1(stance.chosen[stance.is_test], stances),
                round(np.mean([run.seconds for run in runs])),
            ]
        )


if __name__ == "__main__":
    main()
