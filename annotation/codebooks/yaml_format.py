"""Codebooks as people write them."""

import re
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from annotation.codebooks.checks import check
from annotation.codebooks.codebook import Codebook
from annotation.corpus.decoding import decode
from annotation.errors import Refused
from annotation.folding import fold
from annotation.wording import listing, quote
from learning.codebook import KINDS, Label, Question

PRESETS = Path(__file__).parents[1] / "projects" / "presets"
LARGEST_FILE = 2 * 2**20
TEXT_LISTS = ("examples", "phrases", "keywords")
MOST_ALIASES = 100
_HASHTAG = re.compile(r"[ \t]+(#\w+)")


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.yaml"))


@cache
def preset_descriptions() -> dict[str, str]:
    return {name: load(name).description for name in preset_names()}


def load(file_or_preset: str) -> Codebook:
    path = PRESETS / f"{file_or_preset}.yaml" if file_or_preset in preset_names() else Path(file_or_preset)
    if not path.is_file():
        raise Refused(f"{quote(file_or_preset)} is neither a file nor a preset ({listing(preset_names())}).")
    with path.open("rb") as file:
        return parse_bytes(file.read(LARGEST_FILE + 1))


def parse_bytes(content: bytes) -> Codebook:
    if len(content) > LARGEST_FILE:
        raise Refused("A codebook can be at most 2 MB.")
    return parse(decode(content, "The codebook").text)


class _Loader(yaml.BaseLoader):
    """Every scalar is a string, so `yes` and `007` stay as typed."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.source = source
        self.aliases = 0

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if fold(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(fold(key.value))
        return super().construct_mapping(node, deep)

    def compose_node(self, parent: Any, index: Any) -> Any:
        # An alias can repeat a list any number of times, so the file's size would limit nothing.
        self.aliases += self.check_event(yaml.AliasEvent)
        if self.aliases > MOST_ALIASES:
            raise Refused(f"A codebook can have at most {MOST_ALIASES} YAML aliases.")
        node = super().compose_node(parent, index)
        is_plain = isinstance(node, yaml.ScalarNode) and not node.style
        if node and is_plain and (hashtag := _HASHTAG.match(self.source, node.end_mark.index)):
            raise Refused(
                f"On line {node.end_mark.line + 1}, YAML would drop {hashtag[1]} as a comment."
                " Put the text in quotes, or a space after # if it is a comment."
            )
        return node


def parse(source: str, previous: Codebook | None = None) -> Codebook:
    """Questions and labels keep the ids that their names had in `previous`; those left out are retired."""
    try:
        document = yaml.load(source, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = "Indent with spaces, and put text in quotes if it has : or # or starts with a symbol."
        raise Refused(f"The codebook is not valid YAML{line}: {error.problem}. {hint}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise Refused(f"The codebook is not valid YAML: {error}") from error
    top = _fields(document, "The codebook", ("questions", "guidelines", "description", "language"))
    builder = _Builder(previous or Codebook())
    for entry in _list(top.get("questions"), "questions"):
        builder.add(entry)
    texts = {name: _text(top.get(name), name) for name in ("guidelines", "description", "language")}
    codebook = Codebook(builder.finish(), **texts)
    check(codebook)
    return codebook


class _Builder:
    def __init__(self, previous: Codebook) -> None:
        self.previous = previous
        self.new_ids = count(previous.next_id())
        self.questions: list[Question] = []

    def add(self, entry: Any) -> None:
        fields = _fields(entry, "A question", ("name", "prompt", "kind", "when", "fallback", "labels"))
        name = _text(fields.get("name"), "A question's name")
        kind = fold(_text(fields.get("kind"), "kind")) or "single"
        if kind not in KINDS:
            raise Refused(f"The kind of {quote(name)} must be single, multi or ordinal, not {quote(kind)}.")
        before = next((q for q in self.previous.questions if fold(q.name) == fold(name)), None)
        question_id = before.id if before else next(self.new_ids)
        known = {fold(label.name): label for label in before.labels} if before else {}
        labels = [
            self.label(label, known) for label in _list(fields.get("labels"), f"The labels of {quote(name)}")
        ]
        labels += [replace(label, retired=True) for label in known.values()]
        question = Question(
            name,
            tuple(labels),
            kind,
            _text(fields.get("prompt"), "prompt"),
            self.when(fields),
            id=question_id,
        )
        if fallback := _text(fields.get("fallback"), "fallback"):
            question = replace(question, fallback=Codebook((question,)).label_ids(question, [fallback])[0])
        self.questions.append(question)

    def label(self, entry: Any, known: dict[str, Label]) -> Label:
        fields = {"name": entry} if isinstance(entry, str) else entry
        fields = _fields(fields, "A label", ("name", "definition", *TEXT_LISTS, "min_matches"))
        name = _text(fields.get("name"), "A label's name")
        least = _text(fields.get("min_matches"), "min_matches") or "1"
        if not least.isdecimal() or len(least) > 3 or int(least) < 1:
            raise Refused(f"min_matches of {quote(name)} must be a whole number from 1 to 999.")
        before = known.pop(fold(name), None)
        if before and before.merged_into:
            raise Refused(f"{quote(name)} was merged into another label. Give the new label another name.")
        if isinstance(fields.get("keywords"), str) and "," in fields["keywords"]:
            raise Refused(f"The keywords of {quote(name)} must be a list, such as [a, b].")
        examples, phrases, keywords = (
            _texts(fields.get(key), f"{key} of {quote(name)}") for key in TEXT_LISTS
        )
        definition = _text(fields.get("definition"), f"The definition of {quote(name)}")
        label_id = before.id if before else next(self.new_ids)
        return Label(name, definition, examples, phrases, keywords, int(least), label_id)

    def when(self, fields: dict[str, Any]) -> dict[int, tuple[int, ...]]:
        conditions = fields.get("when") or {}
        if not isinstance(conditions, dict):
            raise Refused("`when` must name a question and its label, such as `when: {relevant: yes}`.")
        earlier = Codebook(tuple(self.questions))
        when = {}
        for name, labels in conditions.items():
            if fold(name) not in {fold(question.name) for question in self.questions}:
                raise Refused(f"`when` names {quote(name)}, which is not a question above it.")
            parent = replace(earlier.question_named(name), kind="multi")
            when[parent.id] = earlier.label_ids(parent, _texts(labels, "when"))
        return when

    def finish(self) -> tuple[Question, ...]:
        kept = {question.id for question in self.questions}
        dropped = [replace(q, retired=True) for q in self.previous.questions if q.id not in kept]
        return (*self.questions, *dropped)


def _fields(entry: Any, what: str, allowed: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise Refused(f"{what} must be a YAML mapping with the keys {listing(allowed)}.")
    fields = {fold(key): value for key, value in entry.items()}
    for key in fields:
        if key not in allowed:
            raise Refused(f"{what} has the unknown key {quote(key)}. The keys are: {listing(allowed)}.")
    return fields


def _list(value: Any, what: str) -> list[Any]:
    if value and not isinstance(value, list):
        raise Refused(f"{what} must be a list, such as [a, b].")
    return value or []


def _text(value: Any, what: str) -> str:
    if value and not isinstance(value, str):
        raise Refused(f"{what} must be plain text. Put it in quotes if it has a colon or brackets.")
    return (value or "").strip()


def _texts(value: Any, what: str) -> tuple[str, ...]:
    entries = [value] if isinstance(value, str) else _list(value, what)
    return tuple(filter(None, (_text(entry, f"Each of the {what}") for entry in entries)))


def dump(codebook: Codebook) -> str:
    def present(**fields: Any) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if value}

    def label_entry(label: Label) -> dict[str, Any]:
        lists = {name: list(getattr(label, name)) for name in TEXT_LISTS}
        least = label.min_matches > 1 and label.min_matches
        return present(name=label.name, definition=label.definition, **lists, min_matches=least)

    questions = [
        present(
            name=question.name,
            prompt=question.prompt,
            kind=question.kind,
            when={
                codebook.by_id[parent].name: codebook.names(labels)
                for parent, labels in question.when.items()
            },
            fallback=question.fallback and codebook.labels[question.fallback].name,
            labels=[label_entry(label) for label in question.labels],
        )
        for question in codebook.asked
    ]
    document = present(
        description=codebook.description,
        language=codebook.language,
        guidelines=codebook.guidelines,
        questions=questions,
    )
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)
