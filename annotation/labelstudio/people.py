"""Label Studio's files name a person by number or by email. They must not become two annotators."""

from collections.abc import Collection, Mapping

from annotation.database import writing
from annotation.errors import Refused
from annotation.folding import fold
from annotation.models import Answer, Project


def unify_annotators(
    project: Project, users: Mapping[str, str], answers: Collection[tuple[int, str]]
) -> None:
    """Gives those known by number their emails. `answers` are a file's, as (item, folded name)."""
    members = {fold(member.name): member for member in project.members.all()}
    renamed = {
        number: email for number, email in users.items() if number in members and fold(email) not in members
    }
    earlier = Answer.of(project).filter(assignment=None).values_list("item_id", "member__name")
    stored = {(item, fold(renamed.get(name, name))) for item, name in earlier.iterator(5000)}
    by_number = {item for item, name in stored if name.isdecimal()}
    by_email = {item for item, name in stored if "@" in name}
    for item, name in set(answers) - stored:
        # A number that `users` lacks is nobody with an email, such as someone who has left.
        if not users and item in (by_email if name.isdecimal() else by_number if "@" in name else ()):
            raise Refused(
                "This file names annotators by number and an earlier one by email, or the other way round,"
                " so their answers would count twice. Add a file of users (--users, or on the import page)."
            )
    with writing():
        for number, email in renamed.items():
            project.members.filter(pk=members[number].pk, user=None).update(name=email)
