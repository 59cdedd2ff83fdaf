"""Each form turns a codebook into its next version."""

from dataclasses import replace
from typing import Any

from django import forms

from annotation.codebooks import edits, yaml_format
from annotation.codebooks.codebook import Codebook
from annotation.forms import Form, LinesField, TextField, text_area
from learning.codebook import Label, Question

KIND_CHOICES = [
    ("single", "One label"),
    ("multi", "Any number of labels"),
    ("ordinal", "One label on an ordered scale"),
]


class CodebookForm(Form):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, codebook: Codebook, data: Any, version: int, **initial: Any) -> None:
        super().__init__(data, initial={"version": version, **initial})
        self.codebook = codebook

    def values(self, *names: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names}

    def edited(self) -> Codebook:
        raise NotImplementedError


class YamlForm(CodebookForm):
    source = TextField(
        28,
        label="YAML",
        strip=False,
        widget=text_area(28, spellcheck="false", dir="ltr", **{"class": "code"}),
        max_length=yaml_format.LARGEST_FILE,
        help_text="What you leave out is retired. To rename or merge a label, use its own page.",
    )

    def __init__(self, codebook: Codebook, data: Any, version: int) -> None:
        super().__init__(codebook, data, version, source=yaml_format.dump(codebook))

    def edited(self) -> Codebook:
        return yaml_format.parse(self.cleaned_data["source"], self.codebook)


class GuidelinesForm(CodebookForm):
    guidelines = TextField(12, help_text="Annotators have these one key away while they label.")

    def __init__(self, codebook: Codebook, data: Any, version: int) -> None:
        super().__init__(codebook, data, version, guidelines=codebook.guidelines)

    def edited(self) -> Codebook:
        return replace(self.codebook, **self.values("guidelines"))


class QuestionForm(CodebookForm):
    name = forms.CharField(help_text="Short. It heads the column in exports.")
    prompt = forms.CharField(required=False, help_text="The question as annotators read it.")
    kind = forms.ChoiceField(choices=KIND_CHOICES, label="Annotators choose")
    new_labels = LinesField(label="Labels to add", help_text="One on each line.")
    when = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Ask only after",
        help_text="With nothing ticked, it is always asked.",
    )
    fallback = forms.TypedChoiceField(
        coerce=int, required=False, empty_value=None, label="Weak label when no phrase or keyword matches"
    )
    retired = forms.BooleanField(
        required=False, label="Retire this question", help_text="Its answers are kept."
    )

    def __init__(self, codebook: Codebook, data: Any, version: int, question: Question | None) -> None:
        self.question = question or Question("", (), id=codebook.next_id())
        initial = {
            name: getattr(self.question, name) for name in ("name", "prompt", "kind", "fallback", "retired")
        }
        super().__init__(codebook, data, version, when=sum(self.question.when.values(), ()), **initial)
        order = [each.id for each in codebook.with_question(self.question).questions]
        earlier = [each for each in codebook.asked if order.index(each.id) < order.index(self.question.id)]
        self.offer(
            "when", [(label.id, f"{each.name}: {label.name}") for each in earlier for label in each.labels]
        )
        self.offer(
            "fallback",
            [("", "None"), *((each.id, each.name) for each in self.question.labels if not each.retired)],
        )
        for name in ([] if earlier else ["when"]) + ([] if question else ["fallback", "retired"]):
            del self.fields[name]

    def edited(self) -> Codebook:
        when: dict[int, tuple[int, ...]] = {}
        for label in sorted(self.cleaned_data.get("when", [])):
            parent = edits.question_of(self.codebook, label).id
            when[parent] = (*when.get(parent, ()), label)
        fields = self.values(*{"name", "prompt", "kind", "fallback", "retired"} & self.fields.keys())
        return edits.add_labels(
            self.codebook, replace(self.question, when=when, **fields), self.cleaned_data["new_labels"]
        )


class LabelForm(CodebookForm):
    name = forms.CharField(help_text="Renaming changes no answer and no figure.")
    definition = TextField(3)
    examples = LinesField(help_text="One on each line. Annotators see them.")
    phrases = LinesField(
        8, help_text="One on each line. An item close in meaning to one gets this weak label."
    )
    keywords = LinesField(
        6, help_text="One on each line; hesita* matches any ending. Matches count toward this weak label."
    )
    min_matches = forms.IntegerField(min_value=1, max_value=999, label="Keyword matches needed")
    position = forms.IntegerField(
        min_value=1, help_text="Sets the label's key, and its place on an ordered scale."
    )
    fate = forms.ChoiceField(label="This label is", help_text="Earlier answers are kept either way.")

    def __init__(self, codebook: Codebook, data: Any, version: int, label: Label) -> None:
        self.label = label
        offered = [
            each for each in edits.question_of(codebook, label.id).labels if not each.retired or each == label
        ]
        initial = {name: getattr(label, name) for name in self.base_fields if hasattr(label, name)}
        fate = "retired" if label.retired else "offered"
        super().__init__(codebook, data, version, position=offered.index(label) + 1, fate=fate, **initial)
        merges = [(str(each.id), f"Merged into {each.name}") for each in offered if each != label]
        self.offer(
            "fate", [("offered", "Offered to annotators"), ("retired", "Retired: no longer offered"), *merges]
        )

    def edited(self) -> Codebook:
        fate = self.cleaned_data["fate"]
        fields = self.values("name", "definition", "examples", "phrases", "keywords", "min_matches")
        codebook = edits.change_label(self.codebook, self.label.id, retired=fate == "retired", **fields)
        codebook = edits.move_label(codebook, self.label.id, self.cleaned_data["position"])
        return edits.merge_label(codebook, self.label.id, int(fate)) if fate.isdecimal() else codebook
