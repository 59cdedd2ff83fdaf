from annotation.models import label_studio, report
from annotation.models.answer import Answer
from annotation.models.assignment import Assignment
from annotation.models.comment import Comment
from annotation.models.credentials import ApiToken, Link
from annotation.models.draw import Draw
from annotation.models.event import Event
from annotation.models.follows import Follows
from annotation.models.gold import Gold
from annotation.models.item import Item
from annotation.models.job import Job
from annotation.models.member import Member, Role
from annotation.models.project import CodebookVersion, Project
from annotation.models.round import Participant, Round
from annotation.models.run import TrainedModel, WeakLabelling
from annotation.models.series import Series
from annotation.models.weak_source import WeakSource

__all__ = [
    "Answer",
    "ApiToken",
    "Assignment",
    "CodebookVersion",
    "Comment",
    "Draw",
    "Event",
    "Follows",
    "Gold",
    "Item",
    "Job",
    "Link",
    "Member",
    "Participant",
    "Project",
    "Role",
    "Round",
    "Series",
    "TrainedModel",
    "WeakLabelling",
    "WeakSource",
    "label_studio",
    "report",
]
