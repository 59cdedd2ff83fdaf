from django import forms

from learning.models import Settings
from learning.models.names import GRAPH_LAYERS, HISTORIES, NAMES, NEURAL

REGIMES = {
    "gold": "Gold only",
    "hybrid": "Gold and weak labels, mixed in each batch",
    "two-stage": "Weak labels first, then the last layers on gold",
    "two-stage-hybrid": "Weak labels first, then gold with some of the weak labels",
}


def _usual() -> forms.NumberInput:
    return forms.NumberInput({"placeholder": "The model's own"})


class TrainingForm(forms.Form):
    model = forms.ChoiceField(choices=[(name, name) for name in NAMES], initial="transformer")
    regime = forms.ChoiceField(choices=REGIMES.items(), required=False, label="Learn from")
    follows = forms.BooleanField(required=False, label="Retrain it after each gold batch")
    epochs = forms.IntegerField(required=False, label="Most epochs", widget=_usual())
    learning_rate = forms.FloatField(required=False, widget=_usual())
    batch_size = forms.IntegerField(required=False, widget=_usual())
    base = forms.CharField(
        required=False,
        max_length=300,
        label="Encoder to build on",
        help_text="A Hugging Face name, such as FacebookAI/roberta-base. Left empty: the project's.",
    )
    layer = forms.ChoiceField(
        choices=[(name, name) for name in GRAPH_LAYERS], required=False, label="Graph layer"
    )
    history = forms.ChoiceField(
        choices=[(name, name) for name in HISTORIES], required=False, label="Earlier posts weighed by"
    )
    seeds = forms.TypedChoiceField(
        choices=[(1, "One run"), (3, "Three runs, to compare over seeds")],
        coerce=int,
        required=False,
        label="Seeds",
    )
    study = forms.BooleanField(required=False, label="Use the published study's settings")

    def settings(self) -> Settings:
        """Leaves out the fields that the page hides for the chosen model."""
        model = self.cleaned_data["model"]
        names = ["regime", "epochs", "learning_rate", "batch_size", "study"] if model in NEURAL else []
        names += {"transformer": ["base"], "multitask": ["base"], "graph": ["layer", "history"]}.get(
            model, []
        )
        return Settings(
            **{name: self.cleaned_data[name] for name in names if self.cleaned_data[name] not in ("", None)}
        )
