"""Who is acting on a project, and what their role allows."""

from dataclasses import dataclass
from typing import Any, Self

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.text import slugify

from annotation.database import columns_of, instance, select
from annotation.errors import Refused
from annotation.models import Event, Member, Project, Role
from annotation.wording import listing, quote

COORDINATORS = (Role.COORDINATOR,)
READERS = (Role.COORDINATOR, Role.RESEARCHER)
LABELLERS = (Role.COORDINATOR, Role.ANNOTATOR)
EVERYONE = tuple(Role)

# Every request of a project starts here, and the ORM takes ten times as long to build this as to run it.
_MEMBER = f"""
    SELECT {columns_of(Member, "m")}, {columns_of(Project, "p")}
    FROM annotation_member m JOIN annotation_project p ON p.id = m.project_id
    WHERE m.user_id = %(user)s AND p.slug = %(slug)s AND m.role <> ''
"""


def require_administrator(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied("Only an administrator can do this.")


def slug_of(name: str) -> str:
    return slugify(name, allow_unicode=True)


@dataclass(frozen=True)
class Actor:
    project: Project
    role: str
    member: Member | None
    """None for the operator: whoever runs commands on the data folder, and can read it all anyway."""

    @classmethod
    def of_user(cls, user_id: int | None, name: str) -> Self:
        rows = select(_MEMBER, {"user": user_id, "slug": slug_of(name)})
        if not rows:
            # An outsider does not learn that the project exists.
            raise Http404("There is no such project, or you have no role in it.")
        row = iter(rows[0])
        member = instance(Member, row)
        member.project = instance(Project, row)
        return cls.of_member(member)

    @classmethod
    def of_member(cls, member: Member) -> Self:
        return cls(member.project, member.role, member)

    @classmethod
    def operator(cls, project: Project) -> Self:
        return cls(project, Role.COORDINATOR, None)

    @classmethod
    def operator_of(cls, name: str) -> Self:
        project = Project.objects.filter(slug=slug_of(name)).first()
        if project is None:
            known = listing(
                Project.objects.filter(deleted_at=None).order_by("slug").values_list("slug", flat=True)
            )
            hint = f"The projects are: {known}." if known else "Make one with `goldloop create`."
            raise Refused(f"There is no project {quote(name)}. {hint}")
        return cls.operator(project)

    @property
    def coordinates(self) -> bool:
        return self.role == Role.COORDINATOR

    @property
    def reads(self) -> bool:
        return self.role in READERS

    @property
    def labels(self) -> bool:
        return self.role in LABELLERS

    def require(self, roles: tuple[Role, ...]) -> None:
        if self.role not in roles:
            raise PermissionDenied(f"This needs the role of {' or '.join(roles)}.")

    def person(self, roles: tuple[Role, ...]) -> Member:
        """For work that must carry someone's name."""
        self.require(roles)
        if self.member is None:
            raise PermissionDenied("This needs a person who is signed in.")
        return self.member

    def log(self, topic: Event.Topic, text: str, **details: Any) -> Event:
        return Event.objects.create(
            project=self.project, member=self.member, topic=topic, text=text, **details
        )
