import re
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Max

from annotation.access import COORDINATORS, Actor, require_administrator, slug_of
from annotation.accounts import actions as accounts
from annotation.codebooks.checks import check
from annotation.codebooks.codebook import Codebook
from annotation.database import writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.jobs.actions import request_learning
from annotation.models import Assignment, CodebookVersion, Event, Link, Member, Project, Role, WeakLabelling
from annotation.wording import listing, quote
from learning.encoders import default_encoder

LONGEST_TITLE = 100


@dataclass(frozen=True)
class Setup:
    title: str
    codebook: Codebook
    language: str = ""
    encoder: str = ""
    test_share: float = 0.2
    groups_duplicates: bool = True


def may_create_projects(user: User) -> bool:
    return user.is_superuser or user.members.filter(role=Role.COORDINATOR).exists()


def create_project_as(user: User, setup: Setup) -> Project:
    if not may_create_projects(user):
        raise PermissionDenied("Administrators and coordinators create projects.")
    with writing():
        project = create_project(setup)
        Member.objects.create(project=project, user=user, name=user.username, role=Role.COORDINATOR)
    return project


def create_project(setup: Setup) -> Project:
    """For the operator, who needs no role."""
    title, slug = setup.title.strip(), slug_of(setup.title)
    if not slug or len(title) > LONGEST_TITLE:
        raise Refused(
            f"A project needs a name with letters or digits, of at most {LONGEST_TITLE} characters."
        )
    language = (setup.language or setup.codebook.language or "en").strip().lower()
    if not re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{2,8})?", language):
        raise Refused(f"The language must be a code such as en, fr or pt-br, not {quote(language)}.")
    if not 0 <= setup.test_share <= 0.5:
        raise Refused("The test share must be from 0 to 0.5.")
    check(setup.codebook)
    with writing():
        if Project.objects.filter(slug=slug).exists():
            raise Refused(f"There is already a project named {quote(slug)}.")
        project = Project.objects.create(
            slug=slug,
            title=title,
            language=language,
            encoder=setup.encoder.strip() or default_encoder(language),
            test_share=setup.test_share,
            groups_duplicates=setup.groups_duplicates,
            codebook_version=1,
        )
        CodebookVersion.objects.create(project=project, number=1, content=setup.codebook.as_json())
        Actor.operator(project).log(Event.Topic.PROJECT, "Created the project")
    return project


def change_settings(actor: Actor, **settings: object) -> None:
    actor.require(COORDINATORS)
    project = actor.project
    with project.lock("import"), writing():
        project.refresh_from_db()
        changed = [name for name, value in settings.items() if getattr(project, name) != value]
        if project.item_count and {"test_share", "groups_duplicates"} & set(changed):
            raise Refused("The test share and grouping are fixed once there are items.")
        if "encoder" in changed and WeakLabelling.objects.filter(project=project).exists():
            raise Refused("The encoder is fixed once it has encoded the items.")
        if changed:
            Project.objects.filter(pk=project.pk).update(**settings)
            project.refresh_from_db()
            actor.log(
                Event.Topic.PROJECT, "Set " + listing(f"{name} to {settings[name]}" for name in changed)
            )
            if "encoder" in changed:
                request_learning(project)


def invite(actor: Actor, name: str, role: str) -> Member:
    """Gives a role to an account, which is made if it is new."""
    actor.require(COORDINATORS)
    with writing():
        user = accounts.find_user(name) or accounts.create_user(name)
        members = list(actor.project.members.all())
        # Answers imported under this name become the account's own.
        namesakes = (member for member in members if fold(member.name) == fold(user.username))
        member = next(namesakes, None) or Member(project=actor.project, name=user.username)
        member.user = user
        set_role(actor, member, role)
    return member


def password_link(actor: Actor, member: Member) -> str:
    actor.require(COORDINATORS)
    if member.user is None or not member.role:
        raise Refused(f"{member.name} has no access to this project. Invite them first.")
    with writing():
        path = accounts.issue_link(
            Link.Purpose.PASSWORD, member.user, actor.member.user if actor.member else None
        )
        actor.log(Event.Topic.PEOPLE, f"Made a password link for {member.name}")
    return path


def set_role(actor: Actor, member: Member, role: str) -> None:
    """With an empty role, access ends. The person's answers stay, and their open work is offered again."""
    actor.require(COORDINATORS)
    if role not in ("", *Role.values):
        raise Refused(f"The role must be one of: {listing(Role.values)}.")
    if member.user is None:
        raise Refused(f"{member.name} has no account. Invite them first.")
    with writing():
        before = Member.objects.filter(pk=member.pk).values_list("role", flat=True).first() or ""
        if before == role:
            return
        others = actor.project.members.filter(role=Role.COORDINATOR).exclude(pk=member.pk)
        if before == Role.COORDINATOR and actor.member and not others.exists():
            raise Refused("A project needs a coordinator. Make someone else one first.")
        if before == Role.RESEARCHER:
            member.sighted_through = actor.project.rounds.aggregate(last=Max("number"))["last"] or 0
        member.role = role
        member.save()
        if role in ("", Role.RESEARCHER):
            member.assignments.filter(state=Assignment.State.OPEN).update(leased_until=0)
        if role == Role.RESEARCHER:
            member.assignments.update(informed=True)
        actor.log(
            Event.Topic.PEOPLE, f"Gave {member.name} the role of {role}" if role else f"Removed {member.name}"
        )


def join_as_administrator(user: User, project: Project) -> None:
    """An administrator sees nothing of a project without a role, but may take one, on the record."""
    require_administrator(user)
    with writing():
        member = invite(Actor.operator(project), user.username, Role.COORDINATOR)
        Actor.of_member(member).log(Event.Topic.PEOPLE, "Joined as an administrator")
