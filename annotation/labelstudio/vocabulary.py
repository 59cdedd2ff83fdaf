"""Translates between Label Studio's results and a codebook, whose names may have changed since."""

from collections.abc import Iterable
from typing import Any

from annotation.codebooks.choices import Choices
from annotation.codebooks.codebook import Codebook
from annotation.columns import NO_LABELS
from annotation.corpus.readers.cells import cell_text
from annotation.corpus.readers.reading import Record
from annotation.folding import fold
from annotation.labelstudio.config import Config, Control


class Vocabulary:
    """Without a config, and for what the config lacks, names pass as they are."""

    def __init__(self, now: Codebook, config: Config | None = None, then: Codebook | None = None) -> None:
        self.codebook = now
        self.text_key = config.text_key if config else "text"
        self.context_key = config.context_key if config else ""
        self.questions = {fold(question.name): question.name for question in now.questions}
        """Today's names, by folded tag name."""
        self._labels: dict[tuple[str, str], str] = {}
        self._controls: dict[int, Control] = {}
        self._stored: dict[int, str] = {}
        for control in config.controls if config else ():
            self._learn(control, then or now)

    def _learn(self, control: Control, then: Codebook) -> None:
        now, tag = self.codebook, fold(control.name)
        question = next((q for q in (*then.questions, *now.questions) if fold(q.name) == tag), None)
        if question:
            self.questions[tag] = now.by_id[question.id].name
            self._controls[question.id] = control
        labels = {fold(label.name): label.id for label in question.labels} if question else {}
        for stored, name in control.labels.items():
            label = labels.get(fold(name))
            self._labels[tag, stored] = now.labels[label].name if label else name
            if label:
                self._stored[label] = stored

    def question(self, tag: str) -> str:
        return self.questions.get(fold(tag), tag)

    def labels(self, tag: str, values: Iterable[Any]) -> list[str]:
        stored = [cell_text(value) for value in values]
        return [self._labels.get((fold(tag), value), value) for value in stored if value != NO_LABELS]

    def knows(self, choices: Choices) -> bool:
        """Whether the interface offers all of these."""
        return all(
            question in self._controls and all(label in self._stored for label in labels)
            for question, labels in choices.items()
        )

    def results(self, choices: Choices) -> list[Record]:
        found = []
        for question, labels in choices.items():
            control = self._controls.get(question) or Control(
                self.codebook.by_id[question].name, "text", "choices", {}
            )
            values = [
                self._stored.get(label) or self.codebook.labels[label].name
                for label in self.codebook.resolve(labels)
            ] or [NO_LABELS] * (NO_LABELS in control.labels)
            is_rating = control.type == "rating" and len(values) == 1 and values[0] in control.labels
            kind, value = ("rating", int(values[0])) if is_rating else ("choices", values)
            found.append(
                {"from_name": control.name, "to_name": control.to_name, "type": kind, "value": {kind: value}}
            )
        return found
