"""Stores the answers that a round got in Label Studio as that round's own, under the same rules."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from annotation.access import READERS
from annotation.codebooks.choices import pack
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.queries import codebook_of
from annotation.corpus.label_rows import LONGEST_NAME
from annotation.corpus.readers.cells import as_object, as_objects, cell_text
from annotation.corpus.readers.reading import Record
from annotation.database import chunks, writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.labelstudio import config
from annotation.labelstudio.annotations import latest_by_person, read_results, saw_labels
from annotation.labelstudio.vocabulary import Vocabulary
from annotation.models import Answer, Assignment, Draw, Member, Round
from annotation.models.label_studio import StudioProject
from annotation.models.round import UNDER_WAY
from annotation.progress import Report
from annotation.review import gold
from annotation.rounds.answering import LONGEST_COMMENT, given_on
from annotation.rounds.settling import Drawn, Given, counted, finish_full, settle
from annotation.wording import count, listing

State = Assignment.State
DRAWS_AT_ONCE = 5  # in one transaction, which annotators here wait for


class Pulled(NamedTuple):
    begun_at: datetime
    changed_at: datetime
    annotator: str
    labels: str
    skipped: bool
    doubt: bool
    comment: str
    seconds: float | None
    informed: bool


class RoundAnswers:
    def __init__(self, link: StudioProject, round: Round, users: Mapping[str, str]) -> None:
        self.round, self.project, self.users = round, round.project, users
        self.version = link.codebook_version
        self.asked: Codebook = codebook_of(self.project, self.version)
        self.vocabulary = Vocabulary(self.asked, config.parse(link.config))
        self.draws: dict[str, int] = dict(round.draws.values_list("item__key", "id"))
        self.pulled: dict[int, list[Pulled]] = defaultdict(list)
        self.unusable: dict[str, list[str]] = defaultdict(list)
        self.stored: Counter[str] = Counter()

    def read(self, task: Record) -> None:
        draw = self.draws.get(cell_text(as_object(task.get("data")).get(config.ITEM_KEY)))
        for annotator, annotation in latest_by_person(
            as_objects(task.get("annotations")), self.users
        ).items():
            try:
                if draw is None:
                    raise Refused("the task is not one of this round's.")
                pulled = self._read(annotator, annotation)
            except Refused as fault:
                self.unusable[str(fault)].append(cell_text(task.get("id")))
            else:
                self.pulled[draw].append(pulled)

    def _read(self, annotator: str, annotation: Record) -> Pulled:
        if not 0 < len(annotator) <= LONGEST_NAME:
            raise Refused("its annotator is not named.")
        results, skipped = read_results(annotation, self.vocabulary), bool(annotation.get("was_cancelled"))
        # Label Studio's API takes any labels at all.
        labels = pack({} if skipped else self.asked.read_choices(results.labels))
        begun_at, changed_at = (
            parse_datetime(cell_text(annotation.get(name))) or timezone.now()
            for name in ("created_at", "updated_at")
        )
        seconds = annotation.get("lead_time")
        seconds = seconds if isinstance(seconds, int | float) and 0 <= seconds < 10**9 else None
        remarks = (results.doubt, results.comment[:LONGEST_COMMENT], seconds)
        return Pulled(begun_at, changed_at, annotator, labels, skipped, *remarks, saw_labels(annotation))

    def store(self, report: Report) -> list[str]:
        for done, some in enumerate(chunks(self._with_news(), DRAWS_AT_ONCE)):
            report("Saving answers", done * DRAWS_AT_ONCE, len(self.pulled))
            with writing():
                self.project.refresh_from_db()
                members = {fold(member.name): member for member in self.project.members.all()}
                erased = self.project.erased.values("item_id")
                for draw in Draw.objects.filter(id__in=some).exclude(item_id__in=erased):
                    self._store_draw(draw, members)
                self.round.refresh_from_db(fields=["status"])
                if self.round.status in UNDER_WAY and not self.round.draws.filter(waiting=True).exists():
                    finish_full(self.round)
        return self._notes()

    def _with_news(self) -> list[int]:
        """Leaves out the draws whose answers were all pulled before, so that a repeat writes nothing."""
        answers = Answer.objects.filter(assignment__round=self.round)
        newest = answers.values_list("assignment__draw_id", "member__name").annotate(Max("created_at"))
        known = {(draw, fold(name)): moment for draw, name, moment in newest}
        for draw, pulled in self.pulled.items():
            turns = ((each, known.get((draw, fold(each.annotator)))) for each in pulled)
            pulled[:] = [each for each, moment in turns if moment is None or moment < each.changed_at]
        return [draw for draw, pulled in self.pulled.items() if pulled]

    def _store_draw(self, draw: Draw, members: dict[str, Member]) -> None:
        answers = given_on([draw.pk])[draw.pk]
        before = dict(answers)
        # Label Studio may give an item to too many. The places go to those who answered first.
        for pulled in sorted(self.pulled[draw.pk], key=lambda each: each.begun_at):
            name = fold(pulled.annotator)
            if name not in members:
                members[name] = Member.objects.create(project=self.project, name=pulled.annotator)
            self._append(draw, members[name], pulled, answers)
        if answers == before or (draw.waiting and len(counted(answers.values())) < draw.wanted):
            return
        Draw.objects.filter(pk=draw.pk).update(waiting=False)
        round, item = self.round, draw.item_id
        drawn = Drawn(draw.pk, draw.wanted, False, draw.strategy, draw.reference, round.kind, round.gold_mark)
        standing = gold.standing(self.project, [item])[item]
        verdicts = settle(codebook_of(self.project), drawn, list(answers.values()), standing)
        gold.append(self.project, [(item, verdicts)])

    def _append(self, draw: Draw, member: Member, pulled: Pulled, answers: dict[int, Given]) -> None:
        turn, _ = Assignment.objects.get_or_create(
            draw=draw, member=member, defaults={"round": self.round, "leased_until": 0}
        )
        if pulled.skipped:
            state = State.SKIPPED.value
        elif turn.state in (State.ANSWERED, State.EXTRA):
            state = turn.state
        else:
            state = (State.EXTRA if len(counted(answers.values())) >= draw.wanted else State.ANSWERED).value
        given, before = Given(state, pulled.labels, pulled.doubt, pulled.comment), answers.get(turn.pk)
        if before and given[:4] == before[:4]:
            return
        # Nothing here hides the round from someone who can read the project.
        informed = pulled.informed or bool(draw.reference) or member.role in READERS
        seen = Assignment.objects.filter(draw__item_id=draw.item_id, member=member, informed=True)
        turn.state, turn.informed = state, informed or seen.exists()
        turn.save(update_fields=["state", "informed"])
        revision = before.revision + 1 if before else 1
        answers[turn.pk] = given._replace(revision=revision, independent=not turn.informed)
        Answer.objects.create(
            project=self.project,
            item_id=draw.item_id,
            member=member,
            assignment=turn,
            revision=revision,
            codebook_version=self.version,
            independent=not turn.informed,
            extra=state == State.EXTRA,
            created_at=pulled.changed_at,
            **{name: getattr(pulled, name) for name in ("labels", "skipped", "doubt", "comment", "seconds")},
        )
        self.stored["changed" if before and before.state == state else state] += 1

    def _notes(self) -> list[str]:
        nouns = {
            State.ANSWERED.value: "answer",
            "changed": "changed answer",
            State.EXTRA.value: "extra answer",
            State.SKIPPED.value: "skip",
        }
        stored = listing(count(self.stored[kind], noun) for kind, noun in nouns.items() if self.stored[kind])
        waiting = self.round.draws.filter(waiting=True).count()
        state = f"Items still waiting: {waiting:,}." if waiting else "It is closed."
        return [
            f"{self.round}: {stored or 'nothing new'}. {state}",
            *(
                f"Left out an annotation on task {listing(tasks, 5)}: {cause}"
                for cause, tasks in list(self.unusable.items())[:10]
            ),
        ]
