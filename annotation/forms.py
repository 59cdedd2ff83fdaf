from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Form(forms.Form):
    def offer(self, name: str, choices: Sequence[Any]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices


def text_area(rows: int, **attributes: Any) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "dir": "auto", **attributes})


class LinesField(forms.CharField):
    """One entry on each line. An entry's own line breaks are written as ¶."""

    def __init__(self, rows: int = 4, **options: Any) -> None:
        super().__init__(widget=text_area(rows), **{"required": False, **options})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return "\n".join("¶".join(entry.splitlines()) for entry in value)
        return value

    def clean(self, value: Any) -> tuple[str, ...]:
        lines = (line.strip() for line in super().clean(value).splitlines())
        return tuple(line.replace("¶", "\n") for line in lines if line)


class TextField(forms.CharField):
    """Several lines, without the carriage returns that browsers add."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(**{"widget": text_area(rows), "required": False, **options})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PercentField(forms.IntegerField):
    """Typed as a percentage, and cleaned to a share."""

    def __init__(self, least: int = 0, most: int = 100, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)

    def clean(self, value: Any) -> float | None:
        percent = super().clean(value)
        return None if percent is None else float(percent / 100)
