"""Every exchange is safe to repeat: it looks at what the other side has, and adds the rest."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from html import unescape
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.html import strip_tags

from annotation.access import COORDINATORS, Actor
from annotation.corpus import uploads
from annotation.corpus.actions import import_file
from annotation.corpus.import_options import Options
from annotation.corpus.readers.cells import as_object, as_objects, cell_text
from annotation.database import chunks, writing
from annotation.errors import Refused
from annotation.jobs.actions import enqueue
from annotation.labelstudio import config, queries, sending, suggesting
from annotation.labelstudio.round_answers import RoundAnswers
from annotation.labelstudio.server import SECONDS_IN_A_JOB, SECONDS_ON_A_PAGE, Remote, Server, connected
from annotation.models import Assignment, Event, Job, Project, Round
from annotation.models.label_studio import StudioProject, StudioServer
from annotation.progress import Report, silent
from annotation.projects.actions import Setup, create_project, create_project_as
from annotation.wording import count, listing, quote

TASKS_AT_ONCE = 1000
Create = Callable[[Setup], Project]
"""Makes the project, and checks who may."""


def require_administrator(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied(
            "Only an administrator can do this, since the token opens every project there."
        )


def set_server(address: str, token: str) -> None:
    """For the operator. The token is always asked for again, so that it never goes to a new address."""
    address, token = address.strip().rstrip("/"), token.strip()
    if not re.fullmatch(r"https?://[^\s@?#/\x00]+(/[^\s@?#\x00]*)?", address) or len(address) > 500:
        raise Refused("The address is that of Label Studio's front page, such as https://label.example.org.")
    if not re.fullmatch(r"[\w.=-]{8,4000}", token, re.ASCII):
        raise Refused("That is not a token of Label Studio's. Copy one from Account & Settings there.")
    try:
        urlsplit(address).port  # noqa: B018
    except ValueError as error:
        raise Refused(f"The address is not valid: {error}.") from error
    with connected(address, token, SECONDS_ON_A_PAGE) as server:
        server.users()
    with writing():
        StudioServer.objects.update_or_create(pk=1, defaults={"address": address, "token": token})


def set_server_as(user: User, address: str, token: str) -> None:
    require_administrator(user)
    set_server(address, token)


def forget_server() -> None:
    """For the operator."""
    with writing():
        StudioServer.objects.all().delete()


def forget_server_as(user: User) -> None:
    require_administrator(user)
    forget_server()


@contextmanager
def _server(seconds: float = SECONDS_IN_A_JOB) -> Iterator[Server]:
    stored = queries.server()
    with connected(stored.address, stored.token, seconds) as server:
        yield server


def projects_there() -> list[Remote]:
    """For the operator."""
    with _server(SECONDS_ON_A_PAGE) as server:
        return server.projects()


def projects_there_as(user: User) -> list[Remote]:
    require_administrator(user)
    return projects_there()


def create_with_config(create: Create, setup: Setup, xml: str, remote: Remote | None = None) -> Project:
    """Keeps any interface that the codebook was made from. Only it tells which label an alias stands for."""
    there = {"number": remote.number, "made_at": remote.made_at, "title": remote.title} if remote else {}
    with writing():
        project = create(setup)
        if xml:
            StudioProject.objects.create(project=project, config=xml, codebook_version=1, **there)
    return project


def adopt(
    number: int, title: str = "", language: str = "", create: Create = create_project
) -> tuple[Project, list[str]]:
    """For the operator. Makes a project with the codebook of one there, which `pull` then fills."""
    with _server(SECONDS_ON_A_PAGE) as server:
        remote = server.project(number)
    earlier = queries.links_in_use().filter(number=number, made_at=remote.made_at).first()
    if earlier:
        raise Refused(f"{quote(remote.title)} belongs to the project {earlier.project.slug}. Pull it there.")
    found = config.parse(remote.config)
    guidelines = unescape(strip_tags(re.sub(r"(?i)<(br|/p|/li|/h\d)[^>]*>", "\n", remote.instructions)))
    codebook = replace(found.codebook, guidelines=guidelines.strip(), description=remote.description)
    setup = Setup(title or remote.title, codebook, language)
    return create_with_config(create, setup, remote.config, remote), found.notes


def move_in_as(user: User, number: int, title: str = "", language: str = "") -> tuple[Job, list[str]]:
    require_administrator(user)
    project, notes = adopt(number, title, language, partial(create_project_as, user))
    return request(Actor.of_user(user.pk, project.slug), "pull", None), notes


def request(actor: Actor, what: str, number: int | None) -> Job:
    """Has the worker send, pull or push. What can be refused at once is."""
    actor.require(COORDINATORS)
    if what not in EXCHANGES:
        raise Refused(f"The exchange must be one of: {listing(EXCHANGES)}.")
    queries.server()
    if what == "send":
        _round_to_send(actor, number)
    else:
        _links(actor, number, of_origin=what == "push")
    if what == "push":
        suggesting.latest_model(actor.project)
    with writing():
        return enqueue(actor.project, Job.Kind.EXCHANGE, actor.member, what=what, round=number)


def _round_to_send(actor: Actor, number: int | None) -> Round:
    round = actor.project.rounds.filter(number=number).first() if number else None
    if round is None:
        raise Refused(f"There is no round {number}." if number else "Say which round to send.")
    if not queries.is_sent(round) and (why := queries.why_not_send(round)):
        raise Refused(why)
    return round


def _links(actor: Actor, number: int | None, *, of_origin: bool = False) -> list[StudioProject]:
    """Of one round. With no number: all, or only the project that this one came from."""
    links = queries.linked(actor.project)
    if number or of_origin:
        links = [link for link in links if (link.round.number if link.round else None) == number]
    if not links and number:
        raise Refused(f"Round {number} was not sent to Label Studio.")
    if not links:
        rest = "Name a round that was sent there." if of_origin else "Nor was a round sent there."
        raise Refused(f"This project was not moved in from Label Studio. {rest}")
    return links


def _remote(server: Server, link: StudioProject) -> Remote:
    remote = server.project(link.number or 0)
    if remote.made_at != link.made_at:
        raise Refused(f"The server's project {link.number} is not {quote(link.title)}. Is it another server?")
    return remote


def send(actor: Actor, number: int | None, report: Report = silent) -> str:
    """From then on the round is labelled there, and offered to nobody here."""
    actor.require(COORDINATORS)
    with actor.project.lock("exchange"), _server() as server:
        round = _round_to_send(actor, number)
        link = StudioProject.objects.filter(round=round).first() or _hand_over(actor, round, server)
        remote = _remote(server, link)
        tasks = server.tasks(remote.number, report)
        already = {cell_text(as_object(task.get("data")).get(config.ITEM_KEY)) for task in tasks}
        sent = 0
        for some in chunks(list(sending.tasks_of(round, link.config, already)), TASKS_AT_ONCE):
            report("Sending items", sent, round.size - len(already))
            server.add_tasks(remote.number, some)
            sent += len(some)
        with writing():
            StudioProject.objects.filter(pk=link.pk).update(is_filled=True)
        notes = [f"Sent {count(sent, 'item')} to {quote(remote.title)}." if sent else "All items were there."]
        if round.suggestions:
            notes += _push(actor, server, link, report)
    return " ".join(notes)


def _hand_over(actor: Actor, round: Round, server: Server) -> StudioProject:
    version, settings = round.project.codebook_version, sending.project_settings(round)
    made = (each for each in server.projects() if each.description == settings["description"])
    remote = next(made, None)
    if remote is None or remote.config.split() != settings["label_config"].split():
        remote = server.create_project(**settings)
    with writing():
        round.refresh_from_db()
        if why := queries.why_not_send(round):
            raise Refused(why)
        note = f"{round.note} It is labelled in Label Studio, as {quote(remote.title)}.".strip()
        Round.objects.filter(pk=round.pk).update(everyone=False, note=note)
        round.assignments.filter(state=Assignment.State.OPEN).update(leased_until=0)
        actor.log(Event.Topic.ROUND, f"Sent round {round.number} to Label Studio")
        return StudioProject.objects.create(
            project=actor.project,
            round=round,
            config=settings["label_config"],
            codebook_version=version,
            number=remote.number,
            made_at=remote.made_at,
            title=remote.title,
        )


def pull(actor: Actor, number: int | None = None, report: Report = silent) -> str:
    actor.require(COORDINATORS)
    links = _links(actor, number)
    notes = []
    with actor.project.lock("exchange"), _server() as server:
        for link in links:
            try:
                notes += _pull(actor, server, link, report)
            except Refused as refusal:
                raise Refused(" ".join([*notes, str(refusal)])) from None
    return " ".join(notes)


def _pull(actor: Actor, server: Server, link: StudioProject, report: Report) -> list[str]:
    remote = _remote(server, link)
    if link.round:
        answers = RoundAnswers(link, link.round, server.users())
        for task in server.tasks(remote.number, report):
            answers.read(task)
        notes = answers.store(report)
    else:
        config.parse(remote.config)
        with writing():
            StudioProject.objects.filter(pk=link.pk).update(config=remote.config)
        notes = _import_tasks(actor, server, remote, report)
    with writing():
        StudioProject.objects.filter(pk=link.pk).update(pulled_at=timezone.now())
    return notes


def _import_tasks(actor: Actor, server: Server, remote: Remote, report: Report) -> list[str]:
    """As its export file would be: answers, then ground truth as gold, then predictions as weak labels."""
    path, kinds = uploads.new_path(actor.project), {"answers"}
    try:
        with path.open("w", encoding="ascii") as file:
            file.write("[")
            for index, task in enumerate(server.tasks(remote.number, report)):
                predictions = [
                    each for each in as_objects(task.get("predictions")) if not suggesting.is_ours(each)
                ]
                annotations = as_objects(task.get("annotations"))
                kinds |= {"weak"} if predictions else set()
                kinds |= {"gold"} if any(each.get("ground_truth") for each in annotations) else set()
                file.write("," * bool(index) + json.dumps(task | {"predictions": predictions}))
            file.write("]")
        base = Options(format="json", encoding="utf-8", platform="label-studio", source="label-studio")
        steps = {
            "answers": ("", replace(base, kind="answers", users=server.users())),
            "gold": ("Ground truth: ", replace(base, kind="gold")),
            "weak": ("Predictions: ", replace(base, kind="weak")),
        }
        name = f"{quote(remote.title)} in Label Studio"
        return [
            heading + import_file(actor, path, options, name, report).replace(" in this file", "")
            for kind, (heading, options) in steps.items()
            if kind in kinds
        ]
    finally:
        path.unlink(missing_ok=True)


def push(actor: Actor, number: int | None = None, report: Report = silent) -> str:
    """Shows predictions to the annotators there. Their answers from then on are not independent."""
    actor.require(COORDINATORS)
    [link] = _links(actor, number, of_origin=True)
    suggesting.latest_model(actor.project)
    with actor.project.lock("exchange"), _server() as server:
        # First, so that answers given before now keep their independence.
        notes = _pull(actor, server, link, report)
        link.refresh_from_db()
        if link.round:
            suggesting.turn_on_suggestions(link.round)
        return " ".join(notes + _push(actor, server, link, report))


def _push(actor: Actor, server: Server, link: StudioProject, report: Report) -> list[str]:
    project, number = actor.project, link.number or 0
    project.refresh_from_db()
    vocabulary = queries.vocabulary_for(project, link.config, link.codebook_version)
    chosen = suggesting.Suggestions(project, link.round, vocabulary)
    predictions = list(chosen.for_tasks(server.tasks(number, report)))
    for done, some in enumerate(chunks(predictions, TASKS_AT_ONCE)):
        report("Sending predictions", done * TASKS_AT_ONCE, len(predictions))
        server.add_predictions(number, some)
    if predictions or chosen.there:
        server.show_predictions(number, chosen.version)
    summary = f"Pushed {count(len(predictions), 'prediction')} to {quote(link.title)}."
    if predictions:
        with writing():
            actor.log(Event.Topic.ROUND if link.round else Event.Topic.PROJECT, summary)
    return [summary, *chosen.notes]


EXCHANGES: dict[str, Callable[[Actor, int | None, Report], str]] = {"send": send, "pull": pull, "push": push}
