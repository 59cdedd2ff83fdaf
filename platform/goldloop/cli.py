"""The `goldloop` command. Each subcommand imports what it needs only when it runs."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence

from annotation.errors import Refused
from goldloop import home
from goldloop.commands import (
    agreement,
    data,
    exports,
    labelstudio,
    learning,
    models,
    operations,
    projects,
    releases,
    reports,
    serving,
)
from learning.errors import LearningError

DJANGO_COMMANDS = ("check", "makemigrations", "migrate", "showmigrations", "shell", "dbshell")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="goldloop",
        description="Annotation and active learning for research teams.",
        epilog="All data lives in GOLDLOOP_HOME. `goldloop COMMAND --help` lists a command's options.",
    )
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (
        serving,
        projects,
        data,
        agreement,
        models,
        learning,
        exports,
        releases,
        reports,
        labelstudio,
        operations,
    ):
        module.add_commands(commands)
    return top


def run(arguments: Sequence[str]) -> None:
    if arguments[:1] and arguments[0] in DJANGO_COMMANDS:
        from django.core.management import execute_from_command_line

        os.environ["DJANGO_SETTINGS_MODULE"] = "goldloop.settings"
        if arguments[0] == "migrate":
            home.start_django()  # which makes a backup first
        execute_from_command_line(["goldloop", *arguments])
        return
    options = parser().parse_args(arguments or ["--help"])
    if options.needs_database:
        home.start_django()
    options.run(options)


def main() -> None:
    # Idle numeric threads spin by default. Beside a busy web server that made training three times slower.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # Starting up and importing make millions of objects that all stay, so frequent collections find nothing.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results are data: the same bytes on every system, whatever the console's code page.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        run(sys.argv[1:])
        sys.stdout.flush()
    except (Refused, LearningError) as refusal:
        sys.exit(f"goldloop: {refusal}")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it closes stdout.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"goldloop: {error.filename}: {error.strerror}." if error.filename else f"goldloop: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from django.db import DatabaseError  # only now, since `--help` should not wait for Django

        if not isinstance(error, DatabaseError):
            raise
        sys.exit(f"goldloop: The database cannot be used: {' '.join(str(error).split())}")
