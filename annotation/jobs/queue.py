"""The queue between web processes, commands and workers. It carries only job ids."""

from django.conf import settings
from huey import SqliteHuey

huey = SqliteHuey("goldloop", filename=str(settings.HOME / "queue.sqlite3"), results=False, immediate=False)


def _run(job: int) -> None:
    # Imported here, so that sending a job does not load all that running one needs.
    from annotation.jobs.runner import run

    run(job)


send = huey.task(name="run_job")(_run)
