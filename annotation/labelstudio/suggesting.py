"""Chooses the predictions that annotators in Label Studio may be shown."""

from collections import Counter
from collections.abc import Iterable, Iterator

from annotation.codebooks.choices import Choices, pack, unpack
from annotation.corpus.readers.cells import as_object, as_objects, cell_text
from annotation.corpus.readers.reading import Record
from annotation.database import chunks, writing
from annotation.errors import Refused
from annotation.labelstudio.config import ITEM_KEY
from annotation.labelstudio.vocabulary import Vocabulary
from annotation.loop import results
from annotation.models import Draw, Item, Project, Round
from annotation.review import gold
from annotation.wording import count

VERSION = "goldloop"


def latest_model(project: Project) -> results.Predictions:
    found = results.predictions(project)
    if found is None:
        raise Refused("There is no model yet. It is trained once there is gold.")
    return found


def version_of(model: results.Predictions | None) -> str:
    return f"{VERSION}-{model.run.pk}" if model else VERSION


def is_ours(prediction: Record) -> bool:
    return cell_text(prediction.get("model_version")).partition("-")[0] == VERSION


def prediction_details(model: results.Predictions | None, choices: Choices, group: int) -> Record:
    """The score is the probability of the least certain label."""
    labels = [label for labels in choices.values() for label in labels]
    each = [model.probability(label, group) or 0 for label in labels] if model else []
    return {"model_version": version_of(model)} | ({"score": round(min(each), 4)} if each else {})


def turn_on_suggestions(round: Round) -> None:
    """Recorded before anyone can see them, so that no later answer passes for independent."""
    model, tests = latest_model(round.project), gold.test_items(round.project)
    # Gold for the reserve must owe nothing to the model that it will score.
    draws = round.draws.filter(waiting=True, reference="", item__reserved=False).exclude(item_id__in=tests)
    for some in chunks(list(draws.values_list("id", "item__group")), 200):
        with writing():
            Round.objects.filter(pk=round.pk).update(suggestions=True)
            for draw, group in some:
                if choices := model.choices(group):
                    Draw.objects.filter(pk=draw, waiting=True).update(reference=pack(choices))


class Suggestions:
    """For a round, what its draws record. For the project that this one came from, the latest model's."""

    def __init__(self, project: Project, round: Round | None, vocabulary: Vocabulary) -> None:
        self.project, self.round, self.vocabulary = project, round, vocabulary
        self.model = None if round else latest_model(project)
        self.version = version_of(self.model)
        self.there = 0
        self.tests = set(gold.test_items(project).values_list("item__group", flat=True))
        blind = Draw.objects.filter(round__project=project, round__kind=Round.Kind.LABEL, waiting=True)
        self.blind = set(blind.filter(reference="").values_list("item__group", flat=True))
        self.left_out: Counter[str] = Counter()

    def for_tasks(self, tasks: Iterable[Record]) -> Iterator[Record]:
        erased = self.project.erased.values("item_id")
        for some in chunks(tasks, 500):
            keys = {task["id"]: _key(task) for task in some if not self._has_it(task)}
            self.there += len(some) - len(keys)
            items = Item.of(self.project).filter(key__in=keys.values()).exclude(id__in=erased)
            known = {key: rest for key, *rest in items.values_list("key", "id", "group", "reserved")}
            draws = (
                self.round.draws.filter(item__in=items.values("id")) if self.round else Draw.objects.none()
            )
            recorded = dict(draws.values_list("item_id", "reference"))
            for task, key in keys.items():
                if key not in known:
                    self.left_out["with no item here"] += 1
                    continue
                item, group, reserved = known[key]
                choices = self.model.choices(group) if self.model else unpack(recorded.get(item, ""))
                if why := self._why_not(choices, group, bool(reserved)):
                    self.left_out[why] += 1
                    continue
                prediction = {"task": task, "result": self.vocabulary.results(choices)}
                yield prediction | prediction_details(self.model, choices, group)

    def _has_it(self, task: Record) -> bool:
        return any(each.get("model_version") == self.version for each in as_objects(task.get("predictions")))

    def _why_not(self, choices: Choices, group: int, reserved: bool) -> str:
        if reserved or group in self.tests:
            return "kept for testing"
        if not choices:
            return "with no prediction to show"
        if self.model and group in self.blind:
            return "in an open round that is blind"
        resolved = self.vocabulary.codebook.resolve_choices(choices)
        return "" if self.vocabulary.knows(resolved) else "whose label the interface there lacks"

    @property
    def notes(self) -> list[str]:
        return [f"Left out {count(number, 'task')} {why}." for why, number in self.left_out.items()]


def _key(task: Record) -> str:
    return cell_text(as_object(task.get("data")).get(ITEM_KEY) or task["id"])
