from typing import Any

from django import forms

from annotation.codebooks import edits, from_file, yaml_format
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.forms import KIND_CHOICES
from annotation.corpus import uploads
from annotation.corpus.import_forms import SUFFIXES
from annotation.corpus.import_options import split_names
from annotation.errors import Refused
from annotation.forms import Form, LinesField, PercentField
from annotation.models import Project, Role, WeakLabelling
from annotation.projects.actions import LONGEST_TITLE, Setup
from learning.codebook import Question


class CorpusSettings(Form):
    encoder = forms.CharField(
        required=False,
        max_length=300,
        help_text="A Hugging Face name or a folder on the server. Left empty, it goes by language.",
    )
    test_share = PercentField(
        most=50,
        initial=20,
        label="Kept for testing (%)",
        help_text="Models never learn from this share of the corpus, so their scores are honest.",
    )
    groups_duplicates = forms.BooleanField(
        required=False,
        initial=True,
        label="Label equal texts once",
        help_text="Each row is still counted and exported.",
    )


class ProjectForm(CorpusSettings):
    title = forms.CharField(
        label="Project name", max_length=LONGEST_TITLE, widget=forms.TextInput({"autofocus": True})
    )
    source = forms.CharField(initial="own")
    question = forms.CharField(
        initial="label", required=False, help_text="A short name. It heads the column in exports."
    )
    kind = forms.ChoiceField(choices=KIND_CHOICES, label="Annotators choose", required=False)
    labels = LinesField(
        rows=7, help_text="One on each line. Add definitions and more questions later, on the codebook page."
    )
    file = forms.FileField(
        required=False,
        label="Codebook file",
        widget=forms.FileInput({"accept": f".yaml,.yml,.xml,{SUFFIXES}"}),
    )
    label_columns = forms.CharField(
        required=False,
        label="Columns with labels",
        help_text="Only for a table, such as: stance, topic. Left empty, they are found from what they hold.",
    )
    language = forms.CharField(
        required=False,
        max_length=12,
        label="Language of the texts",
        help_text="A code such as en or fr; mul for several. Left empty: the codebook's, or English.",
    )

    def setup(self, codebook: Codebook) -> Setup:
        names = ("title", "language", "encoder", "test_share", "groups_duplicates")
        return Setup(codebook=codebook, **{name: self.cleaned_data[name] for name in names})

    def codebook(self) -> from_file.Found:
        data = self.cleaned_data
        if data["source"] in yaml_format.preset_names():
            return from_file.Found(yaml_format.load(data["source"]))
        if data["source"] == "own":
            question = Question(data["question"], (), data["kind"] or "single", id=1)
            return from_file.Found(edits.add_labels(Codebook(), question, data["labels"]))
        if data["file"] is None:
            raise Refused("Choose the file to take the codebook from.")
        with uploads.briefly(data["file"]) as path:
            return from_file.read(path, data["file"].name, split_names(data["label_columns"]))


class SettingsForm(CorpusSettings):
    title = forms.CharField(label="Project name", max_length=LONGEST_TITLE)
    retrain_every = forms.IntegerField(
        min_value=0,
        max_value=10**6,
        label="Retrain after this many new gold items",
        help_text="0 for never. A closed round, an import or an emptied review queue always retrains.",
    )
    wanted_margin = PercentField(
        1,
        50,
        label="Wanted precision of label shares (± points)",
        help_text="One of the signs for when to stop labelling.",
    )
    shown_columns = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Show to annotators",
        help_text="They always see an item's text and context. Leave off any column that hints at a label.",
    )
    field_order = ["title", "retrain_every", "wanted_margin", "shown_columns"]

    def __init__(self, project: Project, data: Any) -> None:
        initial = {name: getattr(project, name) for name in self.base_fields}
        super().__init__(
            data,
            initial=initial | {name: round(initial[name] * 100) for name in ("test_share", "wanted_margin")},
        )
        self.offer("shown_columns", [(name, name) for name in ("author", "created_at", *project.columns)])
        self.fields["encoder"].required = True
        self.fields[
            "encoder"
        ].help_text = "A Hugging Face name or a folder on the server. Fixed once it has run."
        self.fields["encoder"].disabled = WeakLabelling.objects.filter(project=project).exists()
        for name in ("test_share", "groups_duplicates") if project.item_count else ():
            self.fields[name].disabled = True
            self.fields[name].help_text = f"{self.fields[name].help_text} Fixed once there are items."

    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if not self.fields[name].disabled}


class InviteForm(forms.Form):
    name = forms.CharField(label="User name", max_length=150, widget=forms.TextInput({"autocomplete": "off"}))
    role = forms.ChoiceField(choices=Role.choices)
