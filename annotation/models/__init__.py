from annotation.models.answer import Answer
from annotation.models.assignment import Assignment
from annotation.models.comment import Comment
from annotation.models.credentials import ApiToken, Link
from annotation.models.draw import Draw
from annotation.models.erasure import Erasure
from annotation.models.event import Event
from annotation.models.follows import Follows
from annotation.models.gold import Gold
from annotation.models.item import Item
from annotation.models.job import Job
from annotation.models.label_studio import StudioProject, StudioServer
from annotation.models.member import Member, Role
from annotation.models.project import CodebookVersion, Project
from annotation.models.release import Release
from annotation.models.report import ReportList, StoredReport
from annotation.models.round import Participant, Round
from annotation.models.run import TrainedModel, WeakLabelling
from annotation.models.series import Series
from annotation.models.weak_source import WeakSource
from annotation.models.worker import Worker

__all__ = [
    "Answer",
    "ApiToken",
    "Assignment",
    "CodebookVersion",
    "Comment",
    "Draw",
    "Erasure",
    "Event",
    "Follows",
    "Gold",
    "Item",
    "Job",
    "Link",
    "Member",
    "Participant",
    "Project",
    "Release",
    "ReportList",
    "Role",
    "Round",
    "Series",
    "StoredReport",
    "StudioProject",
    "StudioServer",
    "TrainedModel",
    "WeakLabelling",
    "WeakSource",
    "Worker",
]
