"""Names for people that say nothing about them, and are the same in every export of a project."""

import hashlib
import re
from collections.abc import Callable

from annotation.models import Project

SHORTEST_NAME_REPLACED = 3


def pseudonym(project: Project, member: int) -> str:
    return "person-" + hashlib.blake2b(str(member).encode(), key=project.uid.bytes, digest_size=5).hexdigest()


def pseudonyms(project: Project) -> dict[str, str]:
    """By name."""
    return {name: pseudonym(project, member) for member, name in project.members.values_list("id", "name")}


def name_remover(project: Project) -> Callable[[str], str]:
    """For comments and reasons, in which people mention each other."""
    by_name = {name.casefold(): alias for name, alias in pseudonyms(project).items()}
    by_name = {name.partition("@")[0]: alias for name, alias in by_name.items()} | by_name
    names = sorted((name for name in by_name if len(name) >= SHORTEST_NAME_REPLACED), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: by_name.get(found[0].casefold(), "someone"), text)
