"""Checks a report's options, for pages, the API and the command alike."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.http import Http404

from analysis.trends import PERIODS
from annotation.codebooks.queries import codebook_of
from annotation.columns import column_key
from annotation.errors import Refused
from annotation.folding import fold
from annotation.forms import Form
from annotation.models import Project, Series
from annotation.reports.catalogue import LOWER, OPTIONS, REPORTS, UPPER, Option, Options, range_names
from annotation.wording import listing, quote


class NameField(forms.ChoiceField):
    """Case and spacing do not count, and a wrong name is answered with the right ones."""

    def __init__(self, choices: list[Any], names: list[str], **options: Any) -> None:
        super().__init__(choices=choices, **options)
        self.names = {fold(name): name for name in names}

    def clean(self, value: Any) -> str:
        if value and fold(value) not in self.names:
            known = (
                f"Choose from: {listing(self.names.values(), 30)}." if self.names else "The project has none."
            )
            raise forms.ValidationError(f"{quote(value)} is not known. {known}")
        return self.names[fold(value)] if value else ""


def _names(project: Project, kind: str) -> list[str]:
    if kind == "question":
        return [question.name for question in codebook_of(project).asked]
    if kind == "label":
        return [label.name for question in codebook_of(project).asked for label in question.labels]
    if kind == "series":
        return list(dict.fromkeys(Series.of(project).order_by("id").values_list("name", flat=True)))
    if kind == "measure":
        plain = [column for column in project.columns if not column_key(column).endswith((LOWER, UPPER))]
        return list(dict.fromkeys(["count", "share", *range_names(project.columns), *plain]))
    return (
        list(PERIODS)
        if kind == "period"
        else ["author" if kind == "column" else "created_at", *project.columns]
    )


def _field(project: Project, option: Option, used: Any) -> forms.Field:
    shared: dict[str, Any] = {"label": option.title, "required": False}
    hint = {"placeholder": "Automatic" if used is None else f"{used}"}
    limits: dict[str, Any] = {
        "min_value": option.least,
        "max_value": option.most,
        "widget": forms.NumberInput(hint),
    }
    match option.kind:
        case "number":
            return forms.FloatField(**shared, **limits)
        case "whole":
            return forms.IntegerField(**shared, **limits)
        case "flag":
            return forms.BooleanField(**shared)
        case "text":
            return forms.CharField(max_length=100, widget=forms.TextInput(hint | {"dir": "auto"}), **shared)
        case "day":
            return forms.DateField(
                input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}), **shared
            )
    names = _names(project, option.kind)
    choices: list[Any] = [(name, name) for name in names]
    if option.kind == "label":
        choices = [
            (each.name, [(label.name, label.name) for label in each.labels])
            for each in codebook_of(project).asked
        ]
    return NameField([("", "Automatic" if used is None else f"{used} (default)"), *choices], names, **shared)


class ReportForm(Form):
    def __init__(
        self, project: Project, name: str, given: Mapping[str, Any], used: Options | None = None
    ) -> None:
        """`used` are the options of the report on show. They say what the empty fields came to."""
        if name not in REPORTS:
            raise Http404("There is no such report.")
        super().__init__(given)
        for each in REPORTS[name].options:
            found = REPORTS[name].blanks.get(each) or (None if given.get(each) else (used or {}).get(each))
            self.fields[each] = _field(project, OPTIONS[each], found)

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if OPTIONS[field.name].is_main]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not OPTIONS[field.name].is_main]

    def has_other_values(self) -> bool:
        return any(field.value() for field in self.other_fields())

    def options(self) -> Options:
        if not self.is_valid():
            raise Refused(
                " ".join(f"{name}: {' '.join(map(str, faults))}" for name, faults in self.errors.items())
            )
        chosen = {
            name: value
            for name, value in self.cleaned_data.items()
            if value not in (None, "") and value is not False
        }
        return {
            name: value.isoformat() if isinstance(value, date) else value for name, value in chosen.items()
        }
