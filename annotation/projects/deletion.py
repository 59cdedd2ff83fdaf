"""A deleted project is out of everyone's reach at once, and gone for good after a month."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from graphlib import TopologicalSorter

from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.utils import timezone

from annotation.access import COORDINATORS, Actor
from annotation.corpus import search
from annotation.database import delete_rows, writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.jobs.actions import cancel
from annotation.models import Event, Item, Project, Role
from annotation.models.job import ACTIVE
from annotation.wording import quote

KEPT = timedelta(days=30)
ROWS_AT_ONCE = 500


def delete_project(actor: Actor, confirmation: str) -> None:
    actor.require(COORDINATORS)
    project = actor.project
    if fold(confirmation) not in (fold(project.title), project.slug):
        raise Refused(f"To delete the project, give its name: {project.title}")
    with writing():
        for job in project.jobs.filter(status__in=ACTIVE):
            cancel(actor, job)
        # No name gives a slug with a tilde, so this one is out of reach and the old one is free.
        Project.objects.filter(pk=project.pk).update(
            slug=f"~{project.uid.hex}", former_slug=project.slug, deleted_at=timezone.now()
        )
        actor.log(Event.Topic.PROJECT, "Deleted the project")


def restorable(user: User | None) -> QuerySet[Project]:
    """With no user, the operator is asking."""
    deleted = Project.objects.filter(deleted_at__gt=timezone.now() - KEPT).order_by("-deleted_at")
    if user is None or user.is_superuser:
        return deleted
    return deleted.filter(members__user=user, members__role=Role.COORDINATOR)


def restore_project(user: User | None, project: Project) -> Project:
    with writing():
        if not restorable(user).filter(pk=project.pk).exists():
            raise PermissionDenied("Only a coordinator of a deleted project can bring it back.")
        slug = project.former_slug
        while Project.objects.filter(slug=slug).exists():
            slug = f"{slug[:85]}-restored"
        Project.objects.filter(pk=project.pk).update(slug=slug, former_slug="", deleted_at=None)
        project.refresh_from_db()
        member = project.members.filter(user=user).first() if user else None
        Actor(project, Role.COORDINATOR, member).log(Event.Topic.PROJECT, "Brought the project back")
    return project


def deleted_named(user: User | None, slug: str) -> Project:
    project = restorable(user).filter(former_slug=slug).first()
    if project is None:
        raise Refused(f"No project {quote(slug)} was deleted in the last {KEPT.days} days.")
    return project


def purge_expired() -> None:
    """In short transactions, and safe to repeat if it is cut short."""
    for project in Project.objects.filter(deleted_at__lte=timezone.now() - KEPT):
        for rows in _rows_of(project):
            # Newest first, since a row may refer to an older one of its own table.
            while ids := list(rows.order_by("-pk").values_list("pk", flat=True)[:ROWS_AT_ONCE]):
                with writing():
                    if rows.model is Item:
                        search.remove(project, ids)
                    delete_rows(rows.model, ids)
        shutil.rmtree(project.folder)
        with writing():
            delete_rows(Project, [project.pk])


def _rows_of(project: Project) -> Iterator[QuerySet[Model]]:
    """Every table's rows that belong to the project, with those that refer to others first."""
    parents = {
        model: {
            field.name: field.related_model
            for field in model._meta.concrete_fields
            if field.is_relation and field.related_model is not model
        }
        for model in apps.get_app_config("annotation").get_models()
    }
    paths: dict[object, list[str]] = {Project: []}
    for model in TopologicalSorter({model: each.values() for model, each in parents.items()}).static_order():
        ways = [
            [name, *paths[parent]]
            for name, parent in parents.get(model, {}).items()  # type: ignore[arg-type]
            if parent in paths and not model._meta.get_field(name).null  # type: ignore[union-attr]
        ]
        if ways:
            paths[model] = min(ways, key=len)
    for model in sorted(parents.keys() & paths.keys() - {Project}, key=list(paths).index, reverse=True):
        yield model._default_manager.filter(**{"__".join(paths[model]): project})
