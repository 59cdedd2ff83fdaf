"""Erases posts for good, from the database, the files and the releases."""

import json
import shutil
from collections.abc import Collection
from contextlib import ExitStack
from typing import Any

import numpy as np
from django.conf import settings
from django.db import connection
from django.db.models import F
from filelock import FileLock, Timeout

from annotation.access import Actor
from annotation.codebooks.codebook import Codebook
from annotation.codebooks.quotations import without_wording
from annotation.corpus import follows, search
from annotation.database import IS_SQLITE, chunks, writing
from annotation.erasure.queries import Reach, reach_of
from annotation.errors import Refused
from annotation.files import replacing
from annotation.folding import fingerprint, fold
from annotation.jobs.actions import cancel, request_learning
from annotation.loop import results, storage
from annotation.loop.learner import corpus_folder
from annotation.models import (
    Answer,
    Comment,
    Draw,
    Erasure,
    Event,
    Follows,
    Gold,
    Item,
    Job,
    Project,
    Round,
    TrainedModel,
)
from annotation.models.job import ACTIVE
from annotation.models.round import UNDER_WAY
from annotation.releases import archive
from annotation.reports import actions as reports
from annotation.review import gold
from annotation.review.verdicts import NOT_ASKED
from annotation.rounds.settling import finish_full
from learning.arrays import load_arrays
from learning.embeddings import SHARD_ROWS, shard_path

PATIENCE_SECONDS = 30
UNFINISHED = "erasure.unfinished"
POST_FIELDS = ("key", "text", "context", "author", "created_at", "posted_at", "metadata")
LEARN_FROM_ALL_TEXTS = ("cnn", "bilstm", "graph")


def erase(actor: Actor, ids: Collection[str] = (), authors: Collection[str] = ()) -> str:
    project = actor.project
    if not ((reach := reach_of(actor, ids, authors)).rows or reach.authors):
        return "These were erased before."
    stopped = _stop_learning(actor)
    try:
        return _erase(actor, ids, authors) + " Training was stopped; start it again." * stopped
    finally:
        with writing():
            request_learning(project)


def _stop_learning(actor: Actor) -> bool:
    """Says whether that included a deep run which would not start again by itself."""
    kinds = (Job.Kind.LEARN, Job.Kind.TRAIN, Job.Kind.REPORT)
    running = list(actor.project.jobs.filter(status=Job.Status.RUNNING, kind__in=kinds))
    for job in running:
        cancel(actor, job)
    return any(job.kind == Job.Kind.TRAIN and not job.arguments["follows"] for job in running)


def _erase(actor: Actor, ids: Collection[str], authors: Collection[str]) -> str:
    project = actor.project
    with _alone(project):
        _finish(project)
        reach = reach_of(actor, ids, authors)
        with writing():
            project.refresh_from_db()
            plan = _erase_rows(project, reach)
            actor.log(Event.Topic.ERASURE, f"Erased {reach.summary}")
            # Files cannot be part of the transaction. This lets the worker finish with them after a crash.
            with replacing(project.folder / UNFINISHED, 0o600) as file:
                file.write(json.dumps(plan).encode())
        _finish(project)
    return f"Erased {reach.summary}."


def _alone(project: Project) -> ExitStack:
    with ExitStack() as locks:
        for work in ("deep", "import", "release", "learn", "draw"):
            try:
                locks.enter_context(project.lock(work).acquire(timeout=PATIENCE_SECONDS))
            except Timeout:
                raise Refused("An import or a training run is under way. Erase when it has ended.") from None
        locks.enter_context(FileLock(settings.HOME / "backup.lock"))
        return locks.pop_all()


def finish_interrupted() -> None:
    for project in Project.objects.filter(erasures__gt=0):
        if (project.folder / UNFINISHED).exists():
            with _alone(project):
                _finish(project)
            with writing():
                request_learning(project)


def _erase_rows(project: Project, reach: Reach) -> dict[str, Any]:
    """Returns what `_finish` needs."""
    plan: dict[str, Any] = {
        "erasures": project.erasures + 1,
        "keys": [item.key for item in reach.rows],
        "contexts": [item.context for item in reach.quoting],
        "authors": sorted(reach.authors),
    }
    touched = [item.pk for item in (*reach.rows, *reach.quoting)]
    for some in chunks(touched):
        search.remove(project, some)
    rows, plan["heirs"] = _hand_on_leads(project, reach.rows)
    for item in rows:
        if item.leads and fold(item.text) not in reach.texts:
            # It was another person's text, which may yet be imported as theirs.
            Item.objects.filter(pk=item.pk).update(fingerprint=fingerprint("", item.key))
    for some in chunks(item.pk for item in reach.quoting):
        Item.objects.filter(id__in=some).update(context="")
    for some in chunks(item.pk for item in rows):
        Item.objects.filter(id__in=some).update(
            text="", context="", author="", created_at="", posted_at=None, metadata={}
        )
        Erasure.objects.bulk_create(Erasure(project=project, item_id=item) for item in some)
        _withdraw(project, some)
    for some in chunks(touched):
        search.restore(project, some)
    for round in project.rounds.filter(status__in=UNDER_WAY).exclude(kind=Round.Kind.QUALIFICATION):
        if not round.draws.filter(waiting=True).exists():
            finish_full(round)
    plan["versions"] = _unquote(project, reach.texts)
    _forget_names(project, reach.authors)
    project.jobs.filter(kind=Job.Kind.PROBE).delete()
    reading = (Job.Kind.IMPORT, Job.Kind.EXCHANGE)
    project.jobs.filter(kind__in=reading, status=Job.Status.FAILED).update(message="")  # it may quote a row
    Project.objects.filter(pk=project.pk).update(erasures=F("erasures") + 1)
    return plan | {"groups": sorted({item.group for item in rows if item.leads})}


def _hand_on_leads(project: Project, rows: list[Item]) -> tuple[list[Item], dict[str, str]]:
    """Labels belong to a group's first row. Where the group lives on, another post moves into that row.

    Returns the rows to empty, and for each leading id the one that took its place.
    """
    heirs = {}
    going, emptied = {item.pk for item in rows}, []
    for item in rows:
        others = (
            Item.of(project).filter(group=item.group).exclude(text="").order_by("id") if item.leads else []
        )
        heir = next((other for other in others if other.pk not in going), None)
        if heir:
            heirs[item.key] = heir.key
            Item.objects.filter(pk=heir.pk).update(key="")  # ids are unique, and no item has this one
            Item.objects.filter(pk=item.pk).update(**{name: getattr(heir, name) for name in POST_FIELDS})
            Item.objects.filter(pk=heir.pk).update(key=item.key)
        emptied.append(heir or item)
    return emptied, heirs


def _withdraw(project: Project, items: list[int]) -> None:
    """Takes the items out of rounds and gold, and removes what people wrote about them. Labels stay."""
    draws = Draw.objects.filter(item_id__in=items)
    draws.filter(waiting=True).update(waiting=False)
    draws.filter(strategy=Draw.Strategy.KNOWN).update(strategy=Draw.Strategy.ERASED)
    standing = gold.standing(project, items)
    gold.append(project, ((item, dict.fromkeys(verdicts, NOT_ASKED)) for item, verdicts in standing.items()))
    Gold.objects.filter(item_id__in=items).exclude(source=Gold.Source.AGGREGATED).update(reason="")
    Answer.objects.filter(item_id__in=items).update(comment="")
    Comment.objects.filter(item_id__in=items).delete()
    project.events.filter(item_id__in=items).update(text="Ruled on an item that has since been erased")


def _forget_names(project: Project, authors: Collection[str]) -> None:
    for round in project.rounds.all():
        if follows.user_key(round.criteria.get("value", "")) in authors:
            project.rounds.filter(pk=round.pk).update(criteria=round.criteria | {"value": "(erased)"})
    for names in project.report_lists.all():
        entries = [entry for entry in names.entries if follows.user_key(entry[0]) not in authors]
        project.report_lists.filter(pk=names.pk).update(entries=entries)


def _unquote(project: Project, texts: Collection[str]) -> list[int]:
    """Returns the versions of the codebook that had one of the texts."""
    changed = []
    for version in project.codebook_versions.all():
        codebook = Codebook.from_json(version.content)
        if (cleaned := without_wording(codebook, texts)) != codebook:
            version.content = cleaned.as_json()
            version.save(update_fields=["content"])
            changed.append(version.number)
    return changed


def _finish(project: Project) -> None:
    marker = project.folder / UNFINISHED
    if not marker.exists():
        return
    plan = json.loads(marker.read_bytes())
    project.refresh_from_db()
    if plan["erasures"] == project.erasures:  # or else its transaction failed
        _rewrite_releases(project, plan)
        _forget_follows(project, set(plan["authors"]))
        _forget_learning(project, plan["groups"], bool(plan["versions"]))
        reports.forget(project)
        for backup in settings.HOME.glob("backups/before-*.zip"):
            backup.unlink()
        for upload in project.folder.glob("upload-*"):
            if not project.jobs.filter(status__in=ACTIVE, arguments__file=upload.name).exists():
                upload.unlink(missing_ok=True)  # a preview, which may be of the file that the post came in
        search.compact()
        if IS_SQLITE and not connection.in_atomic_block:
            # The log has earlier copies of the pages.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    marker.unlink()


def _rewrite_releases(project: Project, plan: dict[str, Any]) -> None:
    for release in project.releases.all():
        if release.path.exists() and archive.erase(
            release,
            plan["keys"],
            plan["heirs"],
            plan["contexts"],
            release.codebook_version in plan["versions"],
        ):
            with writing():
                release.save()
    kept = {release.path for release in project.releases.all()}
    for path in {*project.folder.glob("releases/*"), *project.folder.glob("release-*")} - kept:
        storage.remove(path)


def _forget_follows(project: Project, authors: set[str]) -> None:
    graph = follows.follows_of(project)
    if graph and not authors.isdisjoint(graph.users):
        stays = np.array([name not in authors for name in graph.users])
        pairs = (np.cumsum(stays) - 1)[graph.pairs[stays[graph.pairs].all(axis=1)]]
        users = [name for name in graph.users if name not in authors]
        file = follows.store(project, follows.FollowGraph(users, pairs))
        with writing():
            Follows.objects.filter(project=project).update(file=file, users=len(users), pairs=len(pairs))
    kept = {
        project.folder / file
        for file in Follows.objects.filter(project=project).values_list("file", flat=True)
    }
    for path in set(project.folder.glob("follows/*")) - kept:
        path.unlink()


def _forget_learning(project: Project, groups: list[int], was_in_codebook: bool) -> None:
    """Removes the embeddings of the texts, and every stored model that read them."""
    for shard in {group // SHARD_ROWS for group in groups}:
        shard_path(corpus_folder(project) / "embeddings", shard).unlink(missing_ok=True)
    for path in corpus_folder(project).glob("*.np[yz]") if groups else ():
        path.unlink()
    for model in results.models_of(project).exclude(saved=""):
        is_clean = (
            model.is_deep
            and model.has_arrays
            and model.name not in LEARN_FROM_ALL_TEXTS
            and not was_in_codebook
        )
        if (
            not is_clean
            or load_arrays(model.path)["known"][[each for each in groups if each < model.group_count]].any()
        ):
            storage.remove(project.folder / model.saved)
            with writing():
                TrainedModel.objects.filter(pk=model.pk).update(saved="")
    if (project.folder / "training").exists():
        shutil.rmtree(project.folder / "training")
