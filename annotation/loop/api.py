from functools import partial
from typing import Any

from django.http import Http404, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.access import COORDINATORS, READERS
from annotation.api.files import attachment
from annotation.api.operations import Call, Fields, operation
from annotation.api.paging import Paging, each, paged
from annotation.api.shapes import (
    ESTIMATE,
    FILE,
    FLAG,
    NUMBER,
    OBJECT,
    TEXT,
    TIME,
    WHOLE,
    by_name,
    many,
    or_null,
    page,
    record,
)
from annotation.codebooks.queries import codebook_of
from annotation.exports.dataset import zip_folder
from annotation.exports.formats import through_file
from annotation.jobs import api as jobs
from annotation.loop import actions, comparison, portable, queries, results
from annotation.models import Item, TrainedModel
from annotation.rounds.blindness import note_seen
from learning.models import Settings
from learning.models.names import GRAPH_LAYERS, HISTORIES, NAMES, REGIMES

SCORES = record(method=TEXT, scored_items=WHOLE, test_items=WHOLE, macro_f1=ESTIMATE, accuracy=ESTIMATE)
SUMMARY = record(
    **dict.fromkeys(("number", "trained_on", "codebook_version", "seed"), WHOLE),
    **dict.fromkeys(("name", "encoder", "device"), TEXT),
    **dict.fromkeys(("in_use", "can_be_downloaded"), FLAG),
    seconds=NUMBER,
    settings=OBJECT,
    gold_snapshot=record(newest_row=WHOLE, last_import=WHOLE),
    created_at=TIME,
    questions=by_name(SCORES),
)
MODEL = record(**SUMMARY["properties"], epochs=many(OBJECT), stopped=TEXT)
COMPARISON = record(
    sides=many(record(name=TEXT, numbers=many(WHOLE))),
    questions=by_name(
        record(
            items=WHOLE,
            method=TEXT,
            scores=many(record(macro_f1=ESTIMATE, accuracy=ESTIMATE, difference=or_null(OBJECT))),
        )
    ),
)


def _in_use(call: Call) -> TrainedModel:
    found = results.in_use(call.actor.project)
    if found is None:
        raise Http404("No model has been trained yet.")
    return found


@operation("GET", READERS, gives=MODEL)
def model_in_use(call: Call) -> Any:
    """The model that gives the predictions, as `goldloop train --json` describes one."""
    return results.model_as_json(_in_use(call))


@operation("GET", READERS, Paging, page(SUMMARY))
def models(call: Call) -> Any:
    """All models, newest first."""
    return paged(call, results.models_of(call.actor.project), each(results.model_summary), "-number")


@operation("GET", READERS, gives=MODEL)
def one_model(call: Call, number: int) -> Any:
    """One model, with its losses and error analysis."""
    return results.model_as_json(get_object_or_404(results.models_of(call.actor.project), number=number))


class ModelSettings(Fields):
    regime = serializers.ChoiceField(REGIMES, required=False)
    epochs = serializers.IntegerField(required=False)
    seed = serializers.IntegerField(required=False)
    base = serializers.CharField(required=False, max_length=300, help_text="The encoder to build on.")
    learning_rate = serializers.FloatField(required=False)
    batch_size = serializers.IntegerField(required=False)
    layer = serializers.ChoiceField(GRAPH_LAYERS, required=False)
    history = serializers.ChoiceField(HISTORIES, required=False)
    study = serializers.BooleanField(required=False, help_text="Use the published study's settings.")


class Training(ModelSettings):
    model = serializers.ChoiceField(list(NAMES), default="fast")


@operation("POST", COORDINATORS, Training, jobs.JOB, 202)
def train(call: Call) -> Any:
    """Train a model.
    The job's result has the losses so far and, at the end, the model's number."""
    name = call.given.pop("model")
    return jobs.described(actions.start_training(call.actor, name, Settings(**call.given))[0])


class Follower(ModelSettings):
    model = serializers.ChoiceField(["auto", "none", *list(NAMES)[1:]])


@operation("PUT", COORDINATORS, Follower)
def set_follower(call: Call) -> None:
    """Choose the deep model that is retrained after each gold batch.
    With `auto` it is the transformer, if a worker has a GPU."""
    name = call.given.pop("model")
    actions.set_follower(call.actor, name, Settings(**call.given) if name in NAMES else None)


class ModelList(Fields):
    models = serializers.CharField(max_length=500, help_text="Numbers or names, joined by commas.")


@operation("GET", READERS, ModelList, COMPARISON)
def compare(call: Call) -> Any:
    """Test models against the first, item by item."""
    project = call.actor.project
    return comparison.compare(
        project, [results.model_named(project, name.strip()) for name in call.given["models"].split(",")]
    )


class ModelChoice(Fields):
    model = serializers.CharField(
        default="", max_length=30, help_text="A number or a name. Default: the one in use."
    )


@operation("POST", READERS, ModelChoice, jobs.JOB, 202)
def save(call: Call) -> Any:
    """Get a fast model or a blend ready for download.
    The job's result has the number to download. A deep model is always ready."""
    actions.check_may_download(call.actor)
    return jobs.described(actions.probe(call.actor, "save", model=call.given["model"]))


@operation("GET", READERS, gives=FILE)
def download(call: Call, number: int) -> StreamingHttpResponse:
    """A model's zip file."""
    model = get_object_or_404(results.models_of(call.actor.project), number=number)
    actions.check_may_download(call.actor)
    pieces = through_file(partial(zip_folder, portable.folder_of(model)))
    return attachment(pieces, f"{call.actor.project.slug}-model-{number}-{model.name}.zip", "application/zip")


class Trial(Fields):
    text = serializers.CharField(trim_whitespace=False)


@operation("POST", READERS, Trial, jobs.JOB, 202)
def predict(call: Call) -> Any:
    """Try the model on a text.
    The job's result has the likeliest labels."""
    return jobs.described(actions.try_text(call.actor, call.given["text"]))


class QuestionName(Fields):
    question = serializers.CharField()


@operation(
    "GET",
    READERS,
    QuestionName,
    record(results=many(record(id=TEXT, text=TEXT, gold=many(TEXT), predicted=many(TEXT)))),
)
def doubted(call: Call) -> Any:
    """Training gold that the model finds unlikely."""
    question = codebook_of(call.actor.project).question_named(call.given["question"])
    found = queries.doubted_gold(call.actor, _in_use(call), question.id)
    note_seen(call.actor, [row.item.pk for row in found])
    return {
        "results": [
            {
                "id": row.item.key,
                "text": row.item.text,
                "gold": row.gold_names,
                "predicted": row.predicted_names,
            }
            for row in found
        ]
    }


class DoubtedItems(QuestionName):
    ids = serializers.ListField(child=serializers.CharField(trim_whitespace=False), max_length=1000)


@operation("POST", COORDINATORS, DoubtedItems, record(sent=WHOLE))
def send_doubted(call: Call) -> Any:
    """Send gold that the model doubts back to review."""
    project = call.actor.project
    question = codebook_of(project).question_named(call.given["question"])
    items = set(Item.of(project).filter(key__in=call.given["ids"]).values_list("id", flat=True))
    return {"sent": actions.send_doubted_to_review(call.actor, question.id, items)}
