from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from annotation.codebooks.queries import codebook_of
from annotation.errors import Refused
from annotation.labelstudio import config
from annotation.labelstudio.server import Remote
from annotation.labelstudio.vocabulary import Vocabulary
from annotation.models import Answer, Project, Round
from annotation.models.label_studio import StudioProject, StudioServer
from annotation.models.round import UNDER_WAY
from annotation.wording import listing

_parsed = lru_cache(maxsize=16)(config.parse)


def address() -> str:
    return StudioServer.objects.values_list("address", flat=True).first() or ""


def server() -> StudioServer:
    found = StudioServer.objects.first()
    if found is None:
        raise Refused(
            "No Label Studio server is set. An administrator sets one on the Label Studio page,"
            " or with `goldloop label-studio connect`."
        )
    return found


def origin_of(project: Project) -> StudioProject | None:
    return project.studio_projects.filter(round=None).first()


def linked(project: Project) -> list[StudioProject]:
    """The projects there that answers can be pulled from."""
    return list(project.studio_projects.exclude(number=None).select_related("round").order_by("id"))


def links_in_use() -> QuerySet[StudioProject]:
    return StudioProject.objects.filter(project__deleted_at=None)


def not_linked(remotes: list[Remote]) -> list[Remote]:
    known = set(links_in_use().values_list("number", "made_at"))
    return [remote for remote in remotes if (remote.number, remote.made_at) not in known]


def is_sent(round: Round) -> bool:
    return StudioProject.objects.filter(round=round).exists()


def config_of(project: Project) -> str:
    """The labelling interface that the project's export fits."""
    origin = origin_of(project)
    return origin.config if origin else config.write(codebook_of(project))


def vocabulary_for(project: Project, xml: str, version: int) -> Vocabulary:
    return Vocabulary(codebook_of(project), _parsed(xml), codebook_of(project, version))


def vocabulary_of(project: Project) -> Vocabulary:
    origin = origin_of(project)
    if origin is None:
        return Vocabulary(codebook_of(project))
    return vocabulary_for(project, origin.config, origin.codebook_version)


def why_not_send(round: Round) -> str:
    if round.status not in UNDER_WAY:
        return f"{round} is not under way."
    if round.kind != Round.Kind.LABEL:
        return "Only labelling rounds can be sent."
    needs = {
        "overlap on only some items": round.overlap > 1 and round.overlap_share < 1,
        "an extra opinion": round.extra_opinion,
        "quotas": round.quota is not None or round.participants.filter(quota__gt=0).exists(),
        "named people": not round.everyone,
        "check items": round.check_share > 0,
        "a qualification": round.requires_id is not None,
    }
    if lacking := [what for what, is_needed in needs.items() if is_needed]:
        return f"Label Studio cannot keep to this round's rules: {listing(lacking)}."
    if Answer.objects.filter(assignment__round=round).exists():
        # One person could otherwise fill two places on an item, under a name here and an email there.
        return "People have begun this round here. Draw a new one to send."
    return ""


def overview(project: Project) -> dict[str, Any]:
    unsent = project.rounds.filter(status__in=UNDER_WAY, kind=Round.Kind.LABEL, studio_project=None)
    return {
        "address": address(),
        "linked": linked(project),
        "unsent": [(round, why_not_send(round)) for round in unsent.order_by("number")],
    }
