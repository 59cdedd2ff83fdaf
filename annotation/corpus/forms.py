from typing import Any

from django import forms

from annotation.codebooks.queries import codebook_of
from annotation.corpus.filters import STATUSES
from annotation.forms import Form
from annotation.models import Project


class FilterFields(Form):
    """The fields of `filters.Filter` that the corpus browser and the round form share."""

    search = forms.CharField(
        required=False,
        max_length=500,
        widget=forms.TextInput(
            {"type": "search", "placeholder": 'booster "side effects" pregnan* -flu', "dir": "auto"}
        ),
    )
    round = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    column = forms.ChoiceField(required=False)
    value = forms.CharField(required=False, label="Is exactly")
    since = forms.DateField(required=False, label="Posted from", widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(required=False, label="Posted until", widget=forms.DateInput({"type": "date"}))

    def __init__(self, project: Project, data: Any, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        codebook = codebook_of(project)
        self.label_choices = [
            (question.name, [(label.id, label.name) for label in codebook.scale(question)])
            for question in codebook.asked
        ]
        numbers = project.rounds.order_by("number").values_list("number", flat=True)
        self.offer("round", [("", "Any"), *((number, f"Round {number}") for number in numbers)])
        self.offer("column", [("", "Any"), *((name, name) for name in ("id", "author", *project.columns))])

    def criteria(self, *names: str) -> dict[str, Any]:
        values = {name: self.cleaned_data.get(name) for name in names}
        return {
            name: str(value) if name in ("since", "until") else value
            for name, value in values.items()
            if value
        }


class BrowseForm(FilterFields):
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *STATUSES.items()])
    label = forms.TypedChoiceField(coerce=int, empty_value=None, required=False, label="Gold label")

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(project, data)
        self.offer("label", [("", "Any"), *self.label_choices])

    def wanted(self) -> dict[str, Any]:
        label = self.cleaned_data.get("label")
        return self.criteria(*self.fields) | {"labels": (label,) if label else ()}
