from dataclasses import replace
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.access import COORDINATORS, EVERYONE, READERS
from annotation.api.operations import Call, Fields, operation
from annotation.api.paging import Paging, each, paged
from annotation.api.shapes import LABELS, OBJECT, TEXT, TIME, WHOLE, many, or_null, page, record
from annotation.codebooks import actions, edits, yaml_format
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.models import CodebookVersion, Project
from annotation.wording import count

LABEL = record(id=WHOLE, name=TEXT, definition=TEXT, examples=many(TEXT))
QUESTION = record(id=WHOLE, name=TEXT, prompt=TEXT, kind=TEXT, when=LABELS, labels=many(LABEL))
VERSION = record(version=WHOLE, changes=many(TEXT), by=or_null(TEXT), at=TIME)
SAVED = record(version=WHOLE, changes=many(TEXT))


def for_labelling(project: Project) -> dict[str, Any]:
    """Without phrases and keywords, from which an annotator could work out the weak labels."""
    current = codebook_of(project)
    questions = [
        {
            "id": question.id,
            "name": question.name,
            "prompt": question.prompt,
            "kind": question.kind,
            "when": {
                current.by_id[parent].name: current.names(labels) for parent, labels in question.when.items()
            },
            "labels": [
                {
                    "id": label.id,
                    "name": label.name,
                    "definition": label.definition,
                    "examples": label.examples,
                }
                for label in question.labels
            ],
        }
        for question in current.asked
    ]
    return {"version": project.codebook_version, "guidelines": current.guidelines, "questions": questions}


@operation("GET", EVERYONE, gives=record(version=WHOLE, guidelines=TEXT, questions=many(QUESTION)))
def codebook(call: Call) -> Any:
    """The questions and labels on offer, with their definitions and examples."""
    return for_labelling(call.actor.project)


def _version(stored: CodebookVersion) -> dict[str, Any]:
    changes = [change["text"] for change in stored.changes]
    return {
        "version": stored.number,
        "changes": changes,
        "by": stored.author and stored.author.name,
        "at": stored.created_at,
    }


@operation("GET", READERS, Paging, page(VERSION))
def versions(call: Call) -> Any:
    """The codebook's history, newest first."""
    stored = call.actor.project.codebook_versions.select_related("author").defer("content")
    return paged(call, stored, each(_version), "-number")


@operation("GET", READERS, gives=record(**VERSION["properties"], yaml=TEXT, content=OBJECT))
def one_version(call: Call, number: int) -> Any:
    """One version in full, with phrases, keywords and retired labels."""
    stored = get_object_or_404(call.actor.project.codebook_versions, number=number)
    return _version(stored) | {
        "yaml": yaml_format.dump(codebook_of(call.actor.project, number)),
        "content": stored.content,
    }


class CodebookEdit(Fields):
    version = serializers.IntegerField(
        required=False, help_text="Refuses the edit if this is no longer the newest."
    )
    confirm = serializers.BooleanField(default=False, help_text="Needed to merge or retire what is in use.")


def _save(call: Call, edited: Codebook) -> dict[str, Any]:
    actor = call.actor
    impacts = [] if call.given["confirm"] else actions.impacts(actor, edited)
    if touched := [impact for impact in impacts if impact.answers or impact.gold]:
        told = (
            f"{it.change.text}: {count(it.answers, 'answer')} and {count(it.gold, 'gold label')}."
            for it in touched
        )
        raise Refused(f'This would touch earlier work. {" ".join(told)} Send "confirm": true to go on.')
    changes = actions.save(actor, edited, call.given.get("version", actor.project.codebook_version))
    return {"version": actor.project.codebook_version, "changes": [change.text for change in changes]}


def _changed(call: Call) -> dict[str, Any]:
    own = {name: value for name, value in call.given.items() if name not in ("version", "confirm")}
    return {name: tuple(value) if isinstance(value, list) else value for name, value in own.items()}


class WholeCodebook(CodebookEdit):
    yaml = serializers.CharField(trim_whitespace=False, max_length=yaml_format.LARGEST_FILE)


@operation("PUT", COORDINATORS, WholeCodebook, SAVED)
def rewrite(call: Call) -> Any:
    """Replace the codebook. What it leaves out is retired."""
    return _save(call, yaml_format.parse(call.given["yaml"], codebook_of(call.actor.project)))


class QuestionChange(CodebookEdit):
    name = serializers.CharField(required=False)
    prompt = serializers.CharField(required=False, allow_blank=True)
    retired = serializers.BooleanField(required=False)


@operation("PATCH", COORDINATORS, QuestionChange, SAVED)
def change_question(call: Call, question: int) -> Any:
    """Rename, reword or retire a question."""
    current = codebook_of(call.actor.project)
    if question not in current.by_id:
        raise Http404("There is no such question.")
    return _save(call, current.with_question(replace(current.by_id[question], **_changed(call))))


class LabelChange(CodebookEdit):
    name = serializers.CharField(required=False)
    definition = serializers.CharField(required=False, allow_blank=True)
    examples = serializers.ListField(child=serializers.CharField(), required=False)
    retired = serializers.BooleanField(required=False)
    merge_into = serializers.IntegerField(
        required=False, help_text="The id of another label of its question."
    )


@operation("PATCH", COORDINATORS, LabelChange, SAVED)
def change_label(call: Call, label: int) -> Any:
    """Rename, redefine, retire or merge a label."""
    current, fields = codebook_of(call.actor.project), _changed(call)
    if label not in current.labels or current.labels[label].merged_into:
        raise Http404("There is no such label.")
    into = fields.pop("merge_into", None)
    edited = edits.change_label(current, label, **fields)
    if into is not None:
        if into not in {
            other.id for other in edits.question_of(current, label).labels if not other.retired
        } - {label}:
            raise Refused("A label can be merged only into another that its question offers.")
        edited = edits.merge_label(edited, label, into)
    return _save(call, edited)
