import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django import forms

from annotation.columns import column_key
from annotation.corpus.decoding import ENCODINGS
from annotation.corpus.import_options import (
    KINDS,
    NO_PLATFORM,
    PLATFORMS,
    SEPARATORS,
    TEXT_FORMATS,
    Layout,
    Options,
    split_names,
)
from annotation.corpus.preview import Preview
from annotation.corpus.readers.headers import LAST_HEADER_ROW
from annotation.errors import Refused
from annotation.forms import Form
from learning.codebook import Question

SUFFIXES = ".csv,.tsv,.txt,.xlsx,.json,.jsonl,.ndjson,.parquet,.gz"
KIND_CHOICES = [(kind, "Weak labels" if kind == "weak" else kind.title()) for kind in KINDS]
ROLE_TITLES = {"item_id": "Item id", "created_at": "Date", "split": "Split (train or test)"}
NEEDED = {
    "items": [["text"]],
    "answers": [["item_id", "text"]],
    "gold": [["id", "text"]],
    "weak": [["id", "text"]],
    "follows": [["follower"], ["followed"]],
    "series": [["date"]],
}


def _optional(
    choices: Iterable[tuple[str, str]] = (), empty: str = "Automatic", **options: Any
) -> forms.ChoiceField:
    return forms.ChoiceField(required=False, choices=[("", empty), *choices], **options)


class UploadForm(Form):
    file = forms.FileField(
        help_text="CSV, TSV, Excel (XLSX), JSON, JSONL, Parquet or plain text, also gzipped. Up to 1 GB.",
        widget=forms.FileInput({"accept": SUFFIXES}),
    )
    kind = forms.ChoiceField(choices=KIND_CHOICES, initial="items")


class LayoutForm(Form):
    kind = forms.ChoiceField(choices=KIND_CHOICES, label="It holds")
    sheet = forms.CharField(required=False, widget=forms.Select())
    format = _optional(TEXT_FORMATS.items())
    encoding = _optional(ENCODINGS.items())
    separator = _optional((name, name.title()) for name in SEPARATORS)
    header_row = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=LAST_HEADER_ROW,
        widget=forms.NumberInput({"placeholder": "Automatic"}),
        help_text="0 if there is none.",
    )
    platform = _optional([*PLATFORMS.items(), (NO_PLATFORM, "None: keep its columns")], label="Comes from")

    def options(self) -> Options:
        return Options(**self.cleaned_data)

    def offer_sheets(self, sheets: list[str], chosen: str) -> None:
        first = f"Automatic: {chosen}" if chosen else "Automatic"
        self.fields["sheet"].widget.choices = [("", first), *((sheet, sheet) for sheet in sheets)]

    def shown(self, found: Layout | None) -> list[forms.BoundField]:
        """The fields that apply to the file's format."""
        names = {
            "xlsx": ["sheet", "header_row"],
            "parquet": [],
            "json": ["format", "encoding"],
            "text": ["format", "encoding"],
        }.get(found.format if found else "", ["format", "encoding", "separator", "header_row"])
        return [self[name] for name in ("kind", *names, "platform")]


class ChoicesForm(Form):
    """What is chosen in view of a preview. It starts again from the proposals when the columns change."""

    shown = forms.CharField(widget=forms.HiddenInput)
    annotators = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Columns that each hold one person’s answers",
    )
    question = _optional(label="All are answers to")
    users = forms.FileField(
        required=False,
        label="Label Studio’s users (optional)",
        help_text="A table of id and email. Most of its exports know annotators by number only.",
    )
    date_order = _optional([("dmy", "3 April"), ("mdy", "March 4")], "Automatic", label="03/04/2021 means")
    decimal = _optional(
        [("point", "Point: 1,234.5"), ("comma", "Comma: 1.234,5")],
        "Automatic",
        label="Decimal mark",
    )
    keywords = forms.CharField(
        required=False,
        label="Only rows with one of these keywords",
        help_text="Such as: vaccin*, side effects, #jab",
    )
    languages = forms.CharField(
        required=False,
        label="Only rows in one of these languages",
        help_text="Such as: en, fr. Needs a lang column.",
    )
    skip_empty = forms.BooleanField(required=False, label="Leave out rows that have no text")
    random_sample = forms.BooleanField(
        required=False, label="This gold is a uniform random sample of the corpus"
    )
    source = forms.CharField(
        required=False,
        max_length=100,
        label="Name of this source",
        help_text="Left empty, the file’s. A later file with the same name replaces it.",
    )

    def __init__(
        self, preview: Preview, chosen: Options, questions: Sequence[Question], data: Any, files: Any
    ) -> None:
        self.preview, self.chosen = preview, chosen
        shown = hashlib.sha256(json.dumps([chosen.kind, preview.columns]).encode()).hexdigest()
        self.role_fields = {role: f"column_{at}" for at, role in enumerate(preview.proposed)}
        if "annotator" in self.role_fields:
            self.role_fields["annotator"] = "column_annotator"
        initial: dict[str, Any] = {field: preview.proposed[role] for role, field in self.role_fields.items()}
        initial |= {"shown": shown, "annotators": preview.annotators}
        is_current = data.get("shown") == shown
        super().__init__(data if is_current else None, files if is_current else None, initial=initial)
        columns = [(name, name) for name in preview.columns]
        titles = ROLE_TITLES | {
            column_key(question.name): f"Labels for {question.name}" for question in questions
        }
        for role, field in self.role_fields.items():
            title = "Label" if (chosen.kind, role) == ("answers", "label") else titles.get(role, role.title())
            self.fields[field] = _optional(columns, "None", label=title)
        self.offer("annotators", [each for each in columns if each[0] not in preview.proposed.values()])
        self.offer("question", [("", "None"), *((question.name, question.name) for question in questions)])

    def roles(self) -> list[forms.BoundField]:
        return [self[field] for field in self.role_fields.values()]

    def headings(self) -> list[tuple[str, str]]:
        """Each column, and what it will be read as."""
        is_wide = self.chosen.kind == "answers" and not self["column_annotator"].value()
        read_as = dict.fromkeys(self["annotators"].value() or (), "Answers") if is_wide else {}
        read_as |= {field.value(): str(field.label) for field in self.roles()}
        return [(name, read_as.get(name, "")) for name in self.preview.columns]

    def needs_date_order(self) -> bool:
        fields = (field for role, field in self.role_fields.items() if role in ("created_at", "date"))
        return any(self[field].value() in self.preview.unclear_dates for field in fields)

    def options(self) -> Options:
        data, found, kind = self.cleaned_data, self.preview.layout, self.chosen.kind
        columns = {role: data[field] or None for role, field in self.role_fields.items()}
        is_wide = kind == "answers" and not columns["annotator"]
        if is_wide and not data["annotators"]:
            raise Refused("Choose the column that names the annotator, or the columns of their answers.")
        for roles in NEEDED[kind]:
            if not any(columns[role] for role in roles):
                raise Refused(f"Choose the column with the {' or the '.join(roles).replace('_', ' ')}.")
        if self.needs_date_order() and not data["date_order"]:
            raise Refused("Say what 03/04/2021 means.")
        keys = set(map(column_key, self.preview.columns))
        return replace(
            self.chosen,
            # What the preview found, since other column names could lead to another header.
            **{name: getattr(found, name) for name in ("separator", "header_row", "sheet", "platform")},
            format=found.format if found.format in TEXT_FORMATS else "",
            columns={ours: theirs for ours, theirs in columns.items() if theirs or ours in keys},
            annotators=data["annotators"] if is_wide else [],
            keywords=split_names(data["keywords"]),
            languages=split_names(data["languages"]),
            date_order=data["date_order"] or None,
            decimal=data["decimal"] or None,
            **{name: data[name] for name in ("question", "skip_empty", "random_sample", "source")},
        )
