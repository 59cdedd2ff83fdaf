from annotation.models import Job
from annotation.progress import Report
from annotation.reports.actions import fill


def work(job: Job, report: Report) -> str:
    if stored := job.project.reports.filter(pk=job.arguments["report"]).first():
        fill(stored, report)
    return ""
