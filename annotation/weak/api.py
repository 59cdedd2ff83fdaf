from typing import Any

from django.http import Http404
from rest_framework import serializers

from annotation.access import COORDINATORS, READERS
from annotation.api.operations import Call, Fields, operation
from annotation.api.shapes import NUMBER, OBJECT, TEXT, WHOLE, many, or_null, record
from annotation.codebooks.queries import codebook_of
from annotation.jobs import api as jobs
from annotation.loop.actions import probe
from annotation.weak import actions, dictionaries, queries
from annotation.weak.sources import sources_of
from learning.codebook import Label, Question


def _label(call: Call, label: int) -> tuple[Question, Label]:
    for question in codebook_of(call.actor.project).asked:
        for each in question.labels:
            if each.id == label:
                return question, each
    raise Http404("No label on offer has this id.")


@operation(
    "GET",
    READERS,
    gives=record(
        **dict.fromkeys(("phrases", "keywords", "suggested_phrases", "suggested_keywords"), many(TEXT)),
        threshold=NUMBER,
        summary=or_null(OBJECT),
    ),
)
def rules(call: Call, label: int) -> Any:
    """A label's phrases and keywords, what they cover, and suggestions.
    The summary is null while the worker is behind."""
    question, found = _label(call, label)
    state = queries.saved_state(call.actor, question, found)
    summary = state.get("summary")
    return {
        "phrases": found.phrases,
        "keywords": found.keywords,
        "threshold": call.actor.project.weak_threshold,
        "summary": summary and {name: value for name, value in summary.items() if name != "samples"},
        "suggested_phrases": state.get("suggested_phrases", []),
        "suggested_keywords": [each[0] for each in state.get("suggested_keywords", [])],
    }


class Rules(Fields):
    phrases = serializers.ListField(child=serializers.CharField(), required=False)
    keywords = serializers.ListField(child=serializers.CharField(), required=False)
    threshold = serializers.FloatField(
        required=False, min_value=0.1, max_value=0.9, help_text="For the whole project."
    )


def _rules(call: Call, label: int) -> dict[str, Any]:
    _, found = _label(call, label)
    texts = {name: tuple(call.given.get(name, getattr(found, name))) for name in ("phrases", "keywords")}
    return texts | {
        "label": label,
        "threshold": call.given.get("threshold", call.actor.project.weak_threshold),
    }


@operation("PATCH", COORDINATORS, Rules)
def save_rules(call: Call, label: int) -> None:
    """Change a label's phrases and keywords."""
    actions.save_rules(call.actor, based_on=call.actor.project.codebook_version, **_rules(call, label))


@operation("POST", READERS, Rules, jobs.JOB, 202)
def preview(call: Call, label: int) -> Any:
    """Try phrases and keywords without saving them.
    The job's result has the coverage and precision."""
    return jobs.described(probe(call.actor, "preview", **_rules(call, label)))


@operation("POST", READERS, gives=jobs.JOB, status=202)
def draw_map(call: Call, label: int) -> Any:
    """Map the weak labels of this label's question, and count them at each threshold."""
    return jobs.described(probe(call.actor, "map", label=_label(call, label)[1].id))


class Dictionary(Fields):
    dictionary = serializers.CharField(
        trim_whitespace=False, max_length=dictionaries.LARGEST_FILE, help_text="A .dic file's text."
    )
    labels = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="By category. Default: by their names."
    )


@operation("POST", COORDINATORS, Dictionary, record(added=WHOLE))
def add_dictionary(call: Call) -> Any:
    """Add a LIWC dictionary's terms to the keywords of labels."""
    codebook, terms = codebook_of(call.actor.project), dictionaries.terms_of(call.given["dictionary"])
    labels = dictionaries.named_labels(codebook, terms, call.given["labels"])
    return {
        "added": actions.add_dictionary(
            call.actor, terms, labels or dictionaries.proposed_labels(codebook, terms)
        )
    }


@operation("GET", READERS, gives=record(results=many(record(name=TEXT, items=WHOLE))))
def sources(call: Call) -> Any:
    """The imported sources of weak labels."""
    return {"results": [{"name": each.name, "items": each.items} for each in sources_of(call.actor.project)]}


class SourceName(Fields):
    name = serializers.CharField()


@operation("DELETE", COORDINATORS, SourceName)
def remove_source(call: Call) -> None:
    """Remove an imported source of weak labels."""
    actions.remove_source(call.actor, call.given["name"])
