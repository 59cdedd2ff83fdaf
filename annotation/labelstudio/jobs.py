from annotation.access import Actor
from annotation.labelstudio.actions import EXCHANGES
from annotation.models import Job
from annotation.progress import Report


def work(job: Job, report: Report) -> str:
    actor = Actor.of_member(job.member) if job.member else Actor.operator(job.project)
    return EXCHANGES[job.arguments["what"]](actor, job.arguments["round"], report)
