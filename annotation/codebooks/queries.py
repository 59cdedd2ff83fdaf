from functools import lru_cache
from uuid import UUID

from annotation.codebooks.codebook import Codebook
from annotation.errors import Refused
from annotation.models import CodebookVersion, Project


def codebook_of(project: Project, version: int | None = None) -> Codebook:
    return codebook_at(project.uid, version or project.codebook_version, project.erasures)


@lru_cache(maxsize=128)
def codebook_at(project: UUID, version: int, erasures: int) -> Codebook:
    """Safe to keep in every process, since only an erasure changes a version."""
    stored = CodebookVersion.objects.filter(project__uid=project, number=version).first()
    if stored is None:
        raise Refused(f"The codebook has no version {version}.")
    return Codebook.from_json(stored.content)
