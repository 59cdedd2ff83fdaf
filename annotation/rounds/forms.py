from typing import Any

from django import forms
from django.http import QueryDict

from annotation.access import LABELLERS
from annotation.codebooks.queries import codebook_of
from annotation.corpus.forms import FilterFields
from annotation.forms import PercentField
from annotation.models import Project, Role, Round
from annotation.rounds.actions import LARGEST_ROUND, MOST_OVERLAP, Plan

Kind, Selection = Round.Kind, Round.Selection
FILTERS = ("search", "column", "value", "since", "until")

# Key -> title, what it is, and the form's starting values.
PROTOCOLS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "": ("Active learning", "The model picks the items that it can learn most from.", {}),
    "ads": (
        "Ads study",
        "A random sample. Two people label a fifth of it and one the rest; disagreements go to review.",
        {"selection": Selection.RANDOM, "size": 500, "overlap": 2, "overlap_share": 20},
    ),
    "french": (
        "French study",
        "A random sample, labelled once. Items on which someone raises doubt go to review for discussion.",
        {"selection": Selection.RANDOM, "size": 500, "overlap": 1},
    ),
    "attitudes-1": (
        "Attitudes 1: train",
        "Everyone labels 200 items that have gold, with feedback after each. Import that gold first.",
        {"kind": Kind.QUALIFICATION, "size": 200},
    ),
    "attitudes-2": (
        "Attitudes 2: label",
        "One person labels the most shared items, until they cover every author. Tick that person below.",
        {"selection": Selection.COVERAGE, "size": 1000, "overlap": 1},
    ),
    "attitudes-3": (
        "Attitudes 3: validate",
        "The others each check a random part, with the earlier label in view. Quotas split it evenly.",
        {"kind": Kind.VALIDATION, "size": 1000, "overlap": 1},
    ),
    "attitudes-4": (
        "Attitudes 4: final pass",
        "You pass over everything, and your answer becomes the gold.",
        {"kind": Kind.FINAL},
    ),
}


class RoundForm(FilterFields):
    kind = forms.ChoiceField(choices=Kind.choices, initial=Kind.LABEL, label="Kind of round")
    size = forms.IntegerField(min_value=1, max_value=LARGEST_ROUND, initial=100, label="Items")
    selection = forms.ChoiceField(choices=Selection.choices, initial=Selection.AUTO, label="Choose items by")
    labels = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple, label="Items whose gold is"
    )
    overlap = forms.IntegerField(min_value=1, max_value=MOST_OVERLAP, label="People per item")
    overlap_share = PercentField(initial=100, label="On this share (%)", help_text="The rest get one answer.")
    extra_opinion = forms.BooleanField(required=False, label="Ask one more person when answers differ")
    suggestions = forms.BooleanField(
        required=False,
        label="Show the model's suggestion",
        help_text="Quicker, but those answers stay out of agreement. Items kept for testing stay blind.",
    )
    quota = forms.IntegerField(
        min_value=1, max_value=LARGEST_ROUND, required=False, label="Most items per person"
    )
    check_share = PercentField(
        most=50,
        initial=0,
        label="Hidden check items (%)",
        help_text="Items with gold, mixed in to spot drift.",
    )
    pass_mark = PercentField(
        initial=80, label="Pass mark (%)", help_text="For qualification and check items."
    )
    requires = forms.TypedChoiceField(
        coerce=int, empty_value=None, required=False, label="Annotators must have passed"
    )

    def __init__(self, project: Project, data: Any, query: QueryDict) -> None:
        self.members = list(project.members.filter(role__in=LABELLERS).order_by("role", "name"))
        qualifications = list(project.rounds.filter(kind=Kind.QUALIFICATION).order_by("-number"))
        super().__init__(project, data, self._initial(project, query, qualifications))
        self.offer("labels", self.label_choices)
        self.offer(
            "requires", [("", "No qualification"), *((round.number, str(round)) for round in qualifications)]
        )
        for member in self.members:
            self.fields[f"person{member.pk}"] = forms.BooleanField(required=False, label=member.name)
            self.fields[f"quota{member.pk}"] = forms.IntegerField(
                min_value=1, max_value=LARGEST_ROUND, required=False
            )
            self.fields[f"quota{member.pk}"].widget.attrs |= {
                "aria-label": f"Quota for {member.name}",
                "placeholder": "Quota",
            }

    def _initial(self, project: Project, query: QueryDict, qualifications: list[Round]) -> dict[str, Any]:
        annotators = sum(member.role == Role.ANNOTATOR for member in self.members)
        initial: dict[str, Any] = {
            "overlap": 2 if annotators > 1 else 1,
            "size": min(100, project.group_count or 1),
        }
        # The usual next round is another like the last.
        usual = project.rounds.filter(kind=Kind.LABEL, selection=Selection.AUTO).order_by("number").last()
        if usual:
            initial |= {
                "size": usual.size,
                "overlap": usual.overlap,
                "overlap_share": round(usual.overlap_share * 100),
            }
        if qualifications:
            initial["requires"] = qualifications[0].number
        if protocol := PROTOCOLS.get(query.get("protocol") or "?"):
            initial |= {"overlap_share": 100} | protocol[2]
        if initial.get("kind") == Kind.FINAL:
            initial["size"] = project.group_count
        if filters := {name: query[name] for name in FILTERS if query.get(name)}:
            initial |= filters | {"selection": Selection.SEARCH}
        codebook = codebook_of(project)
        if labels := [int(label) for label in query.getlist("labels") if label in map(str, codebook.labels)]:
            initial |= {
                "selection": Selection.RELABEL,
                "labels": codebook.resolve(labels),
                "size": project.group_count,
            }
        return initial

    def people(self) -> list[tuple[Any, Any, Any]]:
        return [(member, self[f"person{member.pk}"], self[f"quota{member.pk}"]) for member in self.members]

    def plan(self) -> Plan:
        data = self.cleaned_data
        # The form hides the fields that do not apply, and what they still hold must not count.
        applying = {Selection.SEARCH.value: FILTERS, Selection.RELABEL.value: ("labels",)}.get(
            data["selection"], ()
        )
        if data["kind"] != Kind.LABEL:
            applying = () if data["kind"] == Kind.QUALIFICATION else ("round",)
        names = (
            "size",
            "kind",
            "selection",
            "overlap",
            "overlap_share",
            "extra_opinion",
            "quota",
            "check_share",
            "pass_mark",
        )
        return Plan(
            criteria=self.criteria(*applying),
            suggestions=data["suggestions"]
            and data["selection"] not in (Selection.SEARCH, Selection.COVERAGE, Selection.RELABEL),
            requires=None if data["kind"] == Kind.QUALIFICATION else data["requires"],
            people={
                member.name: data[f"quota{member.pk}"]
                for member in self.members
                if data[f"person{member.pk}"] or data[f"quota{member.pk}"]
            },
            **{name: data[name] for name in names},
        )
