"""A model's folder: what every kind writes in it, and using it with no server or database."""

import json
import tempfile
import weakref
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from shutil import disk_usage, rmtree
from typing import Any

import numpy as np

from learning.arrays import Floats, blocks
from learning.calibration import Calibration
from learning.codebook import Question, question_from_json
from learning.decision import decide
from learning.errors import LearningError
from learning.models.names import SAVED_KINDS
from learning.models.validation import label_columns

MANIFEST = "goldloop.json"
FORMAT = 1
TEXTS_AT_ONCE = 8192
README = """\
# A Goldloop `{name}` model

{description}

{questions}

With Goldloop installed, from this folder or its zip file:

```python
from learning.models import load

model = load("PATH")
model.predict(["A text to classify."])  # one {{question: label}} for each text
model.predict_proba(["A text to classify."])  # {{question: (texts, labels) array}}
```
"""

Scorer = Callable[[Sequence[str]], Floats]
"""From texts to the scores of all questions' labels, side by side."""
Answer = str | list[str] | None


@dataclass(frozen=True)
class Manifest:
    name: str
    questions: Sequence[Question]
    settings: Mapping[str, Any]
    calibrations: Mapping[int, Calibration] = field(default_factory=dict)
    """By question id. A question with none is scored in probabilities already."""
    untrained: Sequence[int] = ()

    def write(self, folder: Path, more_readme: str = "") -> None:
        """Call it last: a folder with a manifest is taken to be whole."""
        questions = "\n".join(
            f"- `{question.name}` ({question.kind}): {', '.join(label.name for label in question.labels)}"
            for question in self.questions
        )
        readme = README.format(name=self.name, description=SAVED_KINDS[self.name], questions=questions)
        (folder / "README.md").write_text(readme + more_readme, encoding="utf-8")
        (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, **asdict(self)}), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        fields = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if fields["format"] != FORMAT or fields["name"] not in SAVED_KINDS:
            raise LearningError("This model was saved by another version of Goldloop. Use that version.")
        questions = tuple(map(question_from_json, fields["questions"]))
        calibrations = {int(key): Calibration(*each) for key, each in fields["calibrations"].items()}
        return cls(fields["name"], questions, fields["settings"], calibrations, fields["untrained"])

    def probabilities(self, scores: Floats) -> dict[int, Floats]:
        return {
            key: self.calibrations[key](scores[:, columns])
            if key in self.calibrations
            else scores[:, columns]
            for key, columns in label_columns(self.questions).items()
        }


class Model:
    def __init__(self, manifest: Manifest, scorer: Scorer) -> None:
        self.name, self.questions = manifest.name, manifest.questions
        self._manifest, self._scorer = manifest, scorer

    def predict_proba(self, texts: Sequence[str]) -> dict[str, Floats]:
        """By question name: (texts, labels), whether or not the question's condition holds."""
        if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
            raise LearningError("Give a list of texts, each of them a string.")
        texts = list(texts)
        scores = np.empty((len(texts), sum(len(question.labels) for question in self.questions)), np.float32)
        for block in blocks(len(texts), TEXTS_AT_ONCE):
            scores[block] = self._scorer(texts[block])
        probabilities = self._manifest.probabilities(scores)
        return {question.name: probabilities[question.id] for question in self.questions}

    def predict(self, texts: Sequence[str]) -> list[dict[str, Answer]]:
        return self.answers(self.predict_proba(texts))

    def answers(self, probabilities: Mapping[str, Floats]) -> list[dict[str, Answer]]:
        """A label, or a list for a multi-label question. None where it is not asked or was not learnt."""
        decided = [decide(question, probabilities[question.name]) for question in self.questions]
        answers = []
        for decisions in zip(*decided, strict=True):
            answer: dict[str, Answer] = dict.fromkeys(question.name for question in self.questions)
            chosen: dict[int, list[int]] = {}
            for question, decision in zip(self.questions, decisions, strict=True):
                if question.id not in self._manifest.untrained and question.applies(chosen):
                    labels = [question.labels[column] for column in np.flatnonzero(decision)]
                    chosen[question.id] = [label.id for label in labels]
                    names = [label.name for label in labels]
                    answer[question.name] = names if question.kind == "multi" else names[0]
            answers.append(answer)
        return answers


def open_model(path: Path, restorer: Callable[[str], Callable[[Path, Manifest], Scorer]]) -> Model:
    if not path.exists():
        raise LearningError(f"There is no model at '{path}'.")
    if path.is_file():
        unpacked = Path(tempfile.mkdtemp(prefix="goldloop-model-"))
        try:
            model = open_model(_unpack(path, unpacked), restorer)
        except BaseException:
            rmtree(unpacked)
            raise
        # Weights may be mapped from their files, so those stay for as long as the model does.
        weakref.finalize(model, rmtree, unpacked, ignore_errors=True)
        return model
    if not (path / MANIFEST).is_file():
        raise LearningError(f"This is not a Goldloop model: it has no {MANIFEST}.")
    try:
        manifest = Manifest.read(path)
        return Model(manifest, restorer(manifest.name)(path, manifest))
    except LearningError:
        raise
    # Each file format's library has its own errors for a damaged file.
    except Exception as error:
        raise LearningError(f"The model's files are damaged or incomplete. Cause: {error!r}") from error


def _unpack(path: Path, folder: Path) -> Path:
    """`extractall` makes no links, and keeps names with `..` or a root inside the folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > disk_usage(folder).free / 2:
                raise LearningError(f"There is not enough free disk space to unpack '{path.name}'.")
            archive.extractall(folder)
    except (zipfile.BadZipFile, RuntimeError, OSError) as error:
        raise LearningError(f"'{path.name}' is not a model's zip file. Cause: {error}") from error
    return next(
        (found.parent for found in folder.glob(f"*/{MANIFEST}") if not (folder / MANIFEST).exists()), folder
    )
